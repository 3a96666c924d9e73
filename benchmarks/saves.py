"""What the plugin adds to the host's saves."""

import time
from functools import partial

from benchmarks.filling import Figures
from benchmarks.lists import Learners, medians, milliseconds
from lms_site import models as lms


def time_saves() -> Figures:
    """The same row is written with and without signals."""
    course, users = lms.Course.objects.create(key=f"saved-{time.time()}", title="Saved"), Learners().users

    def one_round() -> Figures:
        course.title = f"Saved at {time.time()}"
        quietly = partial(lms.Enrolment.objects.bulk_create, [lms.Enrolment(user=users.pop(), course=course)])
        return {
            "save_enrolment": milliseconds(lms.Enrolment(user=users.pop(), course=course).save)
            - milliseconds(quietly),
            "save_course": milliseconds(course.save)
            - milliseconds(partial(lms.Course.objects.filter(pk=course.pk).update, title="Saved")),
        }

    try:
        return medians(one_round, 100, 10)
    finally:
        course.delete()
