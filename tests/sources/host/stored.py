"""What the plugin holds, in forms that are easy to compare."""

from io import StringIO

from django.core.management import call_command

from recommender.models import Course, Event


def events():
    return sorted(Event.objects.values_list("learner", "course", "kind"))


def kinds():
    return sorted(Event.objects.values_list("kind", flat=True))


def course(key):
    return Course.objects.get(key=key)


def sync(*arguments):
    output = StringIO()
    call_command("recommender_sync", *arguments, stdout=output)
    return output.getvalue()


NOTHING = "Nothing has changed.\n"
