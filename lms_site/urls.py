from django.contrib import admin
from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path
from django.views.defaults import page_not_found
from rest_framework.authtoken.views import obtain_auth_token

from lms_site import views
from lms_site.security import page

urlpatterns = [
    path("", page(views.home), name="home"),
    path("courses/", page(views.catalog), name="catalog"),
    path("courses/<int:pk>/", page(views.course), name="course"),
    path("courses/<int:pk>/enrol/", views.enrol, name="enrol"),
    path("courses/<int:pk>/complete/", views.complete, name="complete"),
    path("courses/<int:pk>/leave/", views.leave, name="leave"),
    path("accounts/signup/", page(views.signup), name="signup"),
    path("accounts/login/", page(LoginView.as_view()), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("api/token/", obtain_auth_token, name="token"),
    path("admin/", admin.site.urls),
    path("recommender/", include("recommender.urls")),
]
handler404 = page(page_not_found)
