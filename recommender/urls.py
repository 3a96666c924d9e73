from django.urls import URLPattern, URLResolver, include, path

app_name = "recommender"
urlpatterns: list[URLPattern | URLResolver] = [
    path("", include("recommender.api.urls")),
    path("", include("recommender.web.urls")),
]
