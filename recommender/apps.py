from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RecommenderConfig(AppConfig):
    name = "recommender"
    verbose_name = _("Recommendations")
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from recommender import checks
        from recommender.services import steering
        from recommender.sources.host import receivers

        steering.connect()
        receivers.connect()
        checks.register()
