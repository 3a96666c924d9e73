"""Text as terms, for TF-IDF."""

import re
import unicodedata
import zlib
from collections import Counter
from functools import lru_cache

from stop_words import safe_get_stop_words

from recommender.records import CourseRecord

BUCKETS = 2**16  # terms are hashed, so a new course needs no new vocabulary; bucket 0 is padding
TEXT_WINDOW = 5_000
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"  # Thai to Chinese
MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff"  # \w leaves out the vowel signs of Indic scripts
WORD = re.compile(rf"[^\W\d_{UNSPACED}](?:[^\W_{UNSPACED}]+|[{MARKS}]+)*[+#]*")
CODE = re.compile(r"(?=.*\d)[!-~]+")
RUN = re.compile(f"[{UNSPACED}]+")
# Ready-made English lists hold subjects such as "web", "research" and "computer".
ENGLISH = """a about above after again against all also an and any are as at be because been before being
    below between both but by can could d did do does doing don down during each even few for from further
    get had has have having he her here hers him his how i if in into is it its just ll m many may me more
    most much must my no nor not now of off on once one only or other our out over own re s same she should
    so some such t than that the their them then there these they this those through to too under until up
    us use used using ve very via was we well were what when where which while who whom why will with within
    without would you your course courses learn learner learners lesson lessons student students"""
NO_SUBJECT = """advanced basic basics beginner beginners complete essential essentials foundation
    foundations fundamentals getting guide ii iii intermediate intro introduction introductory level making
    new part practical principles started tools understanding avanzado básico curso fundamentos herramientas
    intermedio introducción introdução bases cours initiation einführung grundlagen kurs"""


@lru_cache(maxsize=128)
def stop_words(language: str) -> frozenset[str]:
    own = safe_get_stop_words(language) if language not in ("", "en") else []
    return frozenset([*ENGLISH.split(), *NO_SUBJECT.split(), *own])


def words(text: str, language: str = "") -> list[str]:
    stopped = stop_words(language)
    return [word for word in WORD.findall(_plain(text)) if word not in stopped]


def terms(text: str, language: str = "") -> list[str]:
    """Words, and pairs of characters where a script has no spaces."""
    runs = [] if text.isascii() else RUN.findall(_plain(text))
    return words(text, language) + [run[at : at + 2] for run in runs for at in range(max(len(run) - 1, 1))]


def real_title(course: CourseRecord) -> str:
    """Empty where a code such as C_1024 stands in for the title."""
    return "" if course.title == course.key and CODE.fullmatch(course.key) else course.title


def course_terms(course: CourseRecord) -> Counter[str]:
    title = real_title(course)
    body = f"{course.description[:TEXT_WINDOW]}\n{course.curriculum[:TEXT_WINDOW]}"
    language = course.language
    return Counter(
        terms(title, language) * 4 + terms("\n".join(course.tags), language) * 2 + terms(body, language)
    )


@lru_cache(maxsize=2**14)
def bucket(term: str) -> int:
    singular = term.removesuffix("s") if len(term) > 3 else term
    return zlib.crc32(singular.encode()) % (BUCKETS - 1) + 1


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()
