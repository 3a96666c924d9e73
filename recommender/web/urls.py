from django.contrib.auth.decorators import login_not_required
from django.urls import path

from recommender.web import preferences, views
from recommender.web.doors import by_session, by_token

urlpatterns = [
    path("preferences/", by_session(preferences.view, "GET", "POST"), name="widget-preferences"),
    path("widget/list/", by_session(views.fragment, "GET"), name="widget-list"),
    path("widget/page/", by_session(views.whole_page, "GET"), name="widget-page"),
    path("widget/dismiss/", by_session(views.dismiss, "POST"), name="widget-dismiss"),
    # A receipt is signed for its viewer, so it is its own CSRF token, and visitors need no cookie.
    path("widget/track/", by_session(views.track, "POST", csrf=False), name="widget-track"),
    path("embed/widget.js", login_not_required(views.script), name="embed-script"),
    path("embed/list/", by_token(views.fragment, "GET"), name="embed-list"),
    path("embed/dismiss/", by_token(views.dismiss, "POST"), name="embed-dismiss"),
    path("embed/track/", by_token(views.track, "POST"), name="embed-track"),
    path("embed/preferences/", by_token(preferences.view, "GET", "POST"), name="embed-preferences"),
]
