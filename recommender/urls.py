from django.urls import URLPattern, URLResolver, path

from recommender.api import xapi

app_name = "recommender"
urlpatterns: list[URLPattern | URLResolver] = [
    path("xapi/about", xapi.about, name="xapi-about"),
    path("xapi/statements", xapi.statements, name="xapi-statements"),
]
