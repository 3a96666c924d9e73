"""A loaded encoder, whatever runs it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recommender.encoders.text import course_text
from recommender.records import CourseRecord

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Runner = Callable[[str, Sequence[str]], np.ndarray]  # a prefix and texts, to one row for each text


class EncoderError(Exception):
    """The model cannot be used. The message says why."""


@dataclass(frozen=True)
class Recipe:
    """How a model wants its input."""

    window: int  # in tokens
    course_prefix: str
    query_prefix: str


@dataclass(frozen=True)
class Encoder:
    recipe: Recipe
    tokenizer: Tokenizer  # it neither pads nor truncates
    run: Runner

    def encode_courses(self, courses: Sequence[CourseRecord]) -> np.ndarray:
        return self.encode_texts([self.text_of(course) for course in courses])

    def text_of(self, course: CourseRecord) -> str:
        room = self.recipe.window - len(self.tokenizer.encode(self.recipe.course_prefix))
        return course_text(course, self.tokenizer, room)

    def encode_texts(self, texts: Sequence[str]) -> np.ndarray:
        return _unit(self.run(self.recipe.course_prefix, texts))

    def encode_query(self, query: str) -> np.ndarray:
        return _unit(self.run(self.recipe.query_prefix, [query]))[0]


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not (np.isfinite(lengths) & (lengths > 0)).all():
        raise ValueError("The model gave an empty or infinite vector.")
    return (vectors / lengths).astype(np.float32)
