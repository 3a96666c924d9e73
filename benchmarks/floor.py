"""The floor: a DRF view with one query."""

from django.contrib.auth.models import User
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response


@api_view()
def floor(request: Request) -> Response:
    return Response(User.objects.filter(username=request.user.get_username()).values("id", "email").get())


urlpatterns = [path("floor/", floor)]
