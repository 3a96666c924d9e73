from typing import cast

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from lms_site.forms import SearchForm
from lms_site.models import Course, Enrolment, Tag

PAGE_SIZE = 24
TOPICS_SHOWN = 12


def home(request: HttpRequest) -> HttpResponse:
    mine = own_enrolments(request).filter(course__is_published=True).select_related("course")
    topics = Tag.objects.filter(courses__is_published=True).annotate(size=Count("courses"))
    context = {
        "enrolments": mine.order_by("-status", F("enrolled_at").desc(nulls_last=True)),
        "topics": topics.order_by("-size", "name")[:TOPICS_SHOWN],
        "course_count": Course.objects.published().count(),
    }
    return render(request, "lms_site/home.html", context)


def catalog(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET)
    courses = form.narrow(Course.objects.published()).prefetch_related("tags")
    page = Paginator(courses, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "lms_site/catalog.html", {"form": form, "page": page})


def course(request: HttpRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(Course.objects.published(), pk=pk)
    context = {
        "course": course,
        "prerequisites": Course.objects.published().filter(pk__in=course.prerequisites.all()),
        "enrolment": own_enrolments(request).filter(course=course).first(),
    }
    return render(request, "lms_site/course.html", context)


@require_POST
@login_required(redirect_field_name=None)
def enrol(request: HttpRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(Course.objects.published(), pk=pk)
    if not course.enrolment_open:
        messages.error(request, "Enrolment in this course is closed.")
    elif not own_enrolments(request).filter(course=course).exists():
        again = {"status": Enrolment.Status.ENROLLED, "enrolled_at": timezone.now(), "left_at": None}
        Enrolment.objects.update_or_create(user=cast(User, request.user), course=course, defaults=again)
        messages.success(request, f"You are enrolled in {course}.")
    return redirect(course)


@require_POST
@login_required(redirect_field_name=None)
def complete(request: HttpRequest, pk: int) -> HttpResponse:
    enrolment = get_object_or_404(own_enrolments(request), course=pk, course__is_published=True)
    if enrolment.status == Enrolment.Status.ENROLLED:
        enrolment.status, enrolment.completed_at = Enrolment.Status.COMPLETED, timezone.now()
        enrolment.save()
        messages.success(request, f"Well done! You completed {enrolment.course}.")
    return redirect("home")


@require_POST
@login_required(redirect_field_name=None)
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    course = get_object_or_404(Course.objects.published(), pk=pk)
    if enrolment := own_enrolments(request).filter(course=course, status=Enrolment.Status.ENROLLED).first():
        enrolment.status, enrolment.left_at = Enrolment.Status.LEFT, timezone.now()
        enrolment.save()
        messages.success(request, f"You left {course}.")
    return redirect(course)


def signup(request: HttpRequest) -> HttpResponse:
    form: UserCreationForm = UserCreationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        login(request, form.save())
        return redirect("home")
    return render(request, "registration/signup.html", {"form": form})


def own_enrolments(request: HttpRequest) -> QuerySet[Enrolment]:
    if not request.user.is_authenticated:
        return Enrolment.objects.none()
    return Enrolment.objects.filter(user=request.user.pk).exclude(status=Enrolment.Status.LEFT)
