"""The model as sentence-transformers runs it, in float32."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from recommender.encoders.encoder import EncoderError, Recipe, Runner

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

WINDOW = 256
HUB_SECONDS = 20
E5 = re.compile(r"e5[-_](small|base|large)(?![-_]instruct)|[-_/]e5$", re.IGNORECASE)


def open_model(name: str, *, download: bool = False) -> SentenceTransformer:
    online = download and not Path(name).is_dir() and _hub_answers(name)
    from sentence_transformers import SentenceTransformer

    # Many models are stored as bfloat16, which most processors run ten times slower.
    return SentenceTransformer(name, device="cpu", local_files_only=not online).float().eval()


def _hub_answers(name: str) -> bool:
    """Asks once, where the libraries would retry each file for minutes. Raises if no copy is at hand."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    repository = name if "/" in name else f"sentence-transformers/{name}"
    url = hf_hub_url(repository, "config.json")
    try:
        get_hf_file_metadata(url, timeout=HUB_SECONDS)
    except Exception as error:
        if not isinstance(try_to_load_from_cache(repository, "config.json"), str):
            raise EncoderError(f"It is no folder, and cannot be downloaded: {error}") from error
        return False
    return True


def recipe_for(name: str, model: SentenceTransformer) -> Recipe:
    prompts = model.prompts
    default = prompts.get(model.default_prompt_name or "") or ""
    course = next(filter(None, map(prompts.get, ["document", "passage", "corpus"])), default)
    query = prompts.get("query") or default
    if not (course or query) and _is_e5(name):
        course, query = "passage: ", "query: "
    return Recipe(min(model.max_seq_length or WINDOW, WINDOW), course, query)


def _is_e5(name: str) -> bool:
    """The E5 family asks for its prefixes only in its model card, which a renamed folder still holds."""
    card = ""
    with suppress(OSError):
        card = Path(name, "README.md").read_text("utf-8", "replace")
    return bool(E5.search(name)) or ('"query: "' in card and '"passage: "' in card)


def reference_runner(model: SentenceTransformer, window: int) -> Runner:
    if model.max_seq_length != window:
        with suppress(AttributeError):  # a static model has no window
            model.max_seq_length = window
    return lambda prefix, texts: model.encode(
        list(texts), prompt=prefix, batch_size=8, show_progress_bar=False
    )
