from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from rest_framework.decorators import api_view
from rest_framework.request import Request

from benchmarks import floor
from benchmarks.plain import plain
from lms_site import urls

PAGE = Template("{% load recommender %}{% recommended_for_you k=10 %}")


@api_view()
def widget(request: Request) -> HttpResponse:
    """Behind the same authentication as the others."""
    return HttpResponse(PAGE.render(RequestContext(request._request)))


urlpatterns = [*floor.urlpatterns, path("plain/", plain), path("widget/", widget), *urls.urlpatterns]
