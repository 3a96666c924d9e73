from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "lms_site"
    verbose_name = "LMS"
