"""Damaged files are imported or clearly refused, and a refused one stores nothing."""

import os
import random
import zipfile

import pytest

from recommender.models import Course, Event
from recommender.sources.files import BadFile, import_file, read_learners

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
SAMPLES = {
    "courses": "key,title,summary,tags,level,language,duration,price,url,group,prerequisites,"
    "published,active\n"
    '007,Café,"<p>A, b</p>",a|b,Beginner,English,2 hours,$9.99,https://example.org/,g,b,31/01/2024,yes\n'
    "b,Go,Text,\"['x']\",All,fr,1:30,Free,/go,,,2024-01-31,1\n",
    "events": "learner,course,kind,date,time,role,completed\nana,007,viewed,,2024-01-31T09:30:00Z,student,\n"
    "bo,b,enrolled,31/01/2024,9:30 PM,,1706724000\n",
}
PIECES = [
    *"\"',;\t|\n\r\0\\<&[{-.:/²٣\ufeff",
    "9" * 5000,
    "1e99",
    "NaN",
    "0001-01-01T00:00+23:59",
    "<![",
    "&#0;",
]
PIECES += [
    "9999-12-31T23:59-23:59",
    "99:99",
    "['\\ud800', 1]",
    "[[1], {2}]",
    '{"en": [1]}',
    "&#xd800;",
    "+25:00",
]
PIECES += [
    "&#" + "9" * 29 + ";",
    "http://[",
    "2024-01-31T09:30+00:00:01.5",
    "2024-01-31T09:30+17:00",
    "2024-W05",
]


def damaged(text, rng):
    for _ in range(rng.randint(1, 3)):
        if rng.random() < 0.5:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(PIECES) + text[at + rng.randint(0, 4) :]
        else:
            cells = text.split(",")
            cells[rng.randrange(len(cells))] = rng.choice(PIECES) + rng.choice(["", "", *PIECES])
            text = ",".join(cells)
    return text


def refusals(contents, paths):
    count = 0
    for path in paths:
        before = Course.objects.count(), Event.objects.count()
        try:
            import_file(contents, path)
        except BadFile:
            count += 1
            assert (Course.objects.count(), Event.objects.count()) == before
    return count


@pytest.mark.django_db
@pytest.mark.parametrize("contents", SAMPLES)
def test_damaged_csv(file, contents):
    rng = random.Random(1)
    assert 0 < refusals(contents, (file(damaged(SAMPLES[contents], rng)) for _ in range(ROUNDS))) < ROUNDS


@pytest.mark.django_db
def test_damaged_xlsx(xlsx, tmp_path):
    rng, rounds = random.Random(2), ROUNDS // 5
    with zipfile.ZipFile(xlsx(Sheet=[["key", "title", "price"], [1, "A", 2.5]])) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}

    def workbook():
        victim = rng.choice(sorted(parts))
        with zipfile.ZipFile(path := tmp_path / "damaged", "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, damaged(text, rng) if name == victim else text)
        return path

    assert 0 < refusals("courses", (workbook() for _ in range(rounds))) < rounds


def test_random_bytes_as_learners(file):
    rng = random.Random(3)
    for _ in range(ROUNDS):
        try:
            keys = read_learners(file(rng.randbytes(20)), rng.choice(["utf-8", "latin-1", "utf-16", "utf-7"]))
        except BadFile:
            continue
        assert all(key.encode() and "\0" not in key for key in keys)
