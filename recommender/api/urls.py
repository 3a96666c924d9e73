from django.urls import include, path, re_path

from recommender.api import courses, events, health, impressions, learners, lists, preferences, xapi
from recommender.api.endpoint import Nowhere
from recommender.api.schema import Schema

ENDPOINTS = (
    path("recommendations/", lists.Recommendations.as_view(), name="api-recommendations"),
    path("similar/", lists.Similar.as_view(), name="api-similar"),
    path("next/", lists.Next.as_view(), name="api-next"),
    path("bundle/", lists.Bundle.as_view(), name="api-bundle"),
    path("events/", events.Events.as_view(), name="api-events"),
    path("impressions/", impressions.Impressions.as_view(), name="api-impressions"),
    path("topics/", preferences.Topics.as_view(), name="api-topics"),
    path("preferences/", preferences.Preferences.as_view(), name="api-preferences"),
    path("preferences/left-out/", preferences.LeftOut.as_view(), name="api-left-out"),
    path("courses/", courses.Courses.as_view(), name="api-courses"),
    path("courses/retire/", courses.RetiredCourses.as_view(), name="api-retire"),
    path("learner-data/", learners.LearnerData.as_view(), name="api-learner-data"),
    path("health/", health.Health.as_view(), name="api-health"),
    path("health/report/", health.HealthReport.as_view(), name="api-health-report"),
)
V1 = [
    *ENDPOINTS,
    path("schema/", Schema.as_view(endpoints=ENDPOINTS), name="api-schema"),
    re_path("", Nowhere.as_view(), name="api-nowhere"),
]
urlpatterns = [
    path("api/v1/", include(V1)),
    path("xapi/about", xapi.about, name="xapi-about"),
    path("xapi/statements", xapi.statements, name="xapi-statements"),
]
