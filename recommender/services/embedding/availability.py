"""Loads encoders, and tells other processes why one cannot be used."""

import logging
import time

import numpy as np

from recommender.conf import cache_dir
from recommender.encoders.encoder import Encoder
from recommender.encoders.loading import load
from recommender.models import Status

logger = logging.getLogger(__name__)

RETRY_SECONDS = 300
NOTES = "encoder:"
PROBE = "An introduction to statistics, with exercises"
SAME_MODEL = 0.95  # the least cosine between two machines' vectors of PROBE

# Kept by process, so that a restart tries at once and one broken machine does not stop the others.
_failures: dict[str, tuple[float, str]] = {}


def usable_encoder(model: str) -> Encoder | None:
    """With None, `model_error` says why."""
    if not model:
        return None
    retry_at, reason = _failures.get(model, (0.0, ""))
    if time.monotonic() >= retry_at:
        try:
            encoder = load(model, cache_dir())
            probe = encoder.encode_query(PROBE)
        except Exception as error:
            reason = " ".join(str(error).split())[:500] or type(error).__name__
        else:
            if _made_the_stored_vectors(model, probe):
                Status.clear(f"{NOTES}error:{model}")
                return encoder
            reason = "It is not the model that made the stored vectors. Give it a folder or name of its own."
        logger.warning("The encoder %s cannot be used: %s", model, reason)
        _failures[model] = time.monotonic() + RETRY_SECONDS, reason
    Status.put(f"{NOTES}error:{model}", reason=reason)
    return None


def model_error(model: str) -> str:
    note = Status.read(f"{NOTES}error:{model}")
    return f"The encoder {model} cannot be used. {note.value['reason']}" if note else ""


def forget_models_except(models: set[str]) -> None:
    kept = [f"{NOTES}{note}:{model}" for note in ("error", "probe") for model in models]
    Status.objects.filter(key__startswith=NOTES).exclude(key__in=kept).delete()


def _made_the_stored_vectors(model: str, probe: np.ndarray) -> bool:
    """A folder's content can be replaced under the same name."""
    note, _ = Status.objects.get_or_create(key=f"{NOTES}probe:{model}", defaults={"value": probe.tolist()})
    return len(note.value) == len(probe) and probe @ note.value >= SAME_MODEL
