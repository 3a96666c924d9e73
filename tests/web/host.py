"""The demo site, and pages that hold whatever template a test puts in their address."""

import html
import re

from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from django.utils.http import urlencode
from django.views.decorators.cache import cache_page

from lms_site import urls
from lms_site.security import page

FRAME = """{%% load recommender cache %%}<!doctype html>
<html lang="en"><title>Host</title><main><h1>Host</h1>%s</main></html>"""


def render(request):
    return HttpResponse(Template(FRAME % request.GET["t"]).render(RequestContext(request)))


def holding(template="{% recommended_for_you %}", at="/host/"):
    return f"{at}?{urlencode({'t': template})}"


def attributes(name, response):
    return [html.unescape(value) for value in re.findall(f' {name}="([^"]*)"', response.text)]


def courses_in(response):
    return attributes("data-course", response)


urlpatterns = [path("host/", page(render)), path("cached/", cache_page(60)(render)), *urls.urlpatterns]
