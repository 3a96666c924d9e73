"""Runs an exported model, with no torch."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from recommender.encoders.encoder import Runner

if TYPE_CHECKING:
    from tokenizers import Tokenizer


MOST_THREADS = 8


def exported_runner(file: Path, tokenizer: Tokenizer, window: int) -> Runner:
    """Each text runs alone, on one core.

    int8 scales its activations by the whole batch, so in company a text's vector would depend on the others.
    Alone it also needs no padding.
    """
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read on import; it is on by default
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    room = window - tokenizer.num_special_tokens_to_add(is_pair=False)

    def run_one(text: str) -> np.ndarray:
        tokens = tokenizer.encode(text, add_special_tokens=False)
        tokens.truncate(room)
        ids = np.array([tokenizer.post_process(tokens).ids], np.int64)
        return session.run(None, {"ids": ids, "mask": np.ones_like(ids)})[0][0]

    def run(prefix: str, texts: Sequence[str]) -> np.ndarray:
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS)) as threads:
            return np.stack(list(threads.map(run_one, [(prefix + text).strip() for text in texts])))

    return run
