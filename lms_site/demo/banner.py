"""What the demo prints once it is up."""

from pathlib import Path

from django.contrib.auth.models import User

from lms_site.demo.accounts import Login
from lms_site.models import Course
from recommender.services.embedding import embedding_status


def banner(address: str, admin: Login, learner: Login, logs: Path) -> str:
    courses = Course.objects.published()
    kind = "courses" if courses.filter(is_sample=False).exists() else "sample courses"
    lines = [
        "",
        f"Lantern is running at {address}",
        f"It has {courses.count():,} {kind} and {User.objects.count():,} accounts.",
        matching(),
        "",
        "Logins",
        login_line(learner, f"{address}accounts/login/"),
        login_line(admin, f"{address}admin/"),
    ]
    if learner.token:
        endpoint = f"{address}recommender/api/v1/recommendations/"
        lines += [
            "",
            "The learner's list, by API token",
            f"  curl -H 'Authorization: Token {learner.token}' {endpoint}",
        ]
    if admin.token:
        lines += ["", "The admin's API token, which has the service permission", f"  {admin.token}"]
    return "\n".join([*lines, "", f"Logs are in {logs}. Press Ctrl-C to stop."])


def login_line(login: Login, address: str) -> str:
    password = login.password or f"(unknown; set one with manage.py changepassword {login.username})"
    return f"  {login.username:<8} password {password}  {address}"


def matching() -> str:
    status = embedding_status()
    if status.serving_model != status.configured_model:
        change = status.model_error or f"It changes to {status.configured_model} in the background."
        return f"Topics are matched by {status.serving_model} and TF-IDF. {change}"
    if status.model_error:
        return f"{status.model_error}\nTF-IDF serves alone for courses that have no embedding."
    if status.waiting:
        return f"TF-IDF serves alone for {status.waiting:,} courses, until the worker has embedded them."
    return f"Topics are matched by {status.serving_model} and TF-IDF."
