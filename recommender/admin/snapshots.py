"""The trained snapshots: what each says of itself, and which one serves."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from recommender.admin.pages import Pages, Routes, require
from recommender.models import Snapshot, State, Status
from recommender.services import schedule, snapshots
from recommender.services.dispatch import host_app

SHOWN = 20
BLENDS = {
    "learned": _("Learned from this site’s events"),
    "kept": _("Kept, as the new one was worse"),
    "default": _("The default, as there are few events"),
}


class SnapshotAdmin(Pages):
    def routes(self) -> Routes:
        return super().routes() | {
            "hold": ("<int:pk>/hold/", require_POST(self.hold)),
            "release": ("release/", require_POST(self.release)),
            "train": ("train/", require_POST(self.train)),
        }

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(self.has_view_permission(request))
        running = Status.read(schedule.RUNNING)
        return self.page(
            request,
            "snapshots",
            gettext("Snapshots"),
            snapshots=[(one, BLENDS.get(one.report.get("blend"))) for one in Snapshot.objects.all()[:SHOWN]],
            state=State.current(),
            requested=Status.read(schedule.REQUESTED),
            running=running,
            is_alive=schedule.is_alive(running),
        )

    def hold(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(self.has_change_permission(request))
        if not (snapshot := Snapshot.objects.filter(pk=pk, damage="").first()):
            return self.done(request, gettext("That snapshot is damaged or gone."), messages.ERROR)
        snapshots.hold(snapshot)
        self.log_change(request, snapshot, gettext("Held."))
        return self.done(
            request, gettext("Snapshot %(number)s serves until you release it.") % {"number": pk}
        )

    def release(self, request: HttpRequest) -> HttpResponse:
        require(self.has_change_permission(request))
        snapshots.release()
        return self.done(request, gettext("The newest snapshot serves."))

    def train(self, request: HttpRequest) -> HttpResponse:
        require(self.has_change_permission(request))
        if host_app() is None:
            message = gettext("This site has no Celery worker. Run the command recommender_train.")
            return self.done(request, message, messages.WARNING)
        schedule.request_training()
        return self.done(request, gettext("The worker was asked to train."))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
