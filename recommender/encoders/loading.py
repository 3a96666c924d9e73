from collections.abc import Sequence
from functools import cache

import numpy as np

from recommender.encoders.text import course_text
from recommender.records import CourseRecord


class Encoder:
    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        self.model = SentenceTransformer(name, device="cpu").float()
        self.model.max_seq_length = 256

    def encode_courses(self, courses: Sequence[CourseRecord]) -> np.ndarray:
        return self.model.encode([course_text(c) for c in courses], batch_size=8, normalize_embeddings=True)


load = cache(Encoder)
