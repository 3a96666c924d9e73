"""From a model's name to an encoder, through a folder of prepared files."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp

from recommender.encoders.encoder import Encoder, EncoderError, Recipe
from recommender.encoders.reference import open_model, reference_runner
from recommender.encoders.runtime import exported_runner

logger = logging.getLogger(__name__)

MODEL_FILE, TOKENIZER_FILE, RECIPE_FILE = "model.onnx", "tokenizer.json", "recipe.json"
FORMAT = 1  # raise it when the same model would be prepared differently
PREPARE_SECONDS = 3600
QUIET = {"HF_HUB_DISABLE_TELEMETRY": "1", "ORT_DISABLE_TELEMETRY": "1", "DISABLE_SAFETENSORS_CONVERSION": "1"}


@lru_cache(maxsize=2)  # a change of encoder has two in use
def load(name: str, cache: Path) -> Encoder:
    """`name` is a hub name or a folder. Only the first use on a machine needs the network."""
    if not all(map(find_spec, ["sentence_transformers", "onnxruntime"])):
        raise EncoderError("Install django-course-recommender[encoder] where the worker runs.")
    if not name or (name.startswith(("/", ".", "~")) and not Path(name).is_dir()):
        raise EncoderError("There is no such folder.")
    from filelock import FileLock

    folder = prepared_folder(name, cache)
    with FileLock(folder.with_suffix(".lock")):
        try:
            return _open(name, folder)
        except Exception:  # not prepared yet, or damaged
            _prepare(name, folder)
            return _open(name, folder)


def prepared_folder(name: str, cache: Path) -> Path:
    files = sorted(file for file in Path(name).rglob("[!.]*") if file.is_file())
    identity = [FORMAT, name, *((str(file), file.stat().st_size, file.stat().st_mtime) for file in files)]
    return cache / "encoders" / hashlib.sha256(json.dumps(identity).encode()).hexdigest()[:16]


def _open(name: str, folder: Path) -> Encoder:
    from tokenizers import Tokenizer

    recipe = Recipe(**json.loads((folder / RECIPE_FILE).read_text()))
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    if (folder / MODEL_FILE).exists():
        return Encoder(recipe, tokenizer, exported_runner(folder / MODEL_FILE, tokenizer, recipe.window))
    return Encoder(recipe, tokenizer, reference_runner(open_model(name), recipe.window))


def _prepare(name: str, folder: Path) -> None:
    logger.info("Downloading and preparing %s. This happens once.", name)
    for leftover in folder.parent.glob(f"{folder.name}*/"):
        shutil.rmtree(leftover, ignore_errors=True)
    draft = mkdtemp(prefix=folder.name, dir=folder.parent)  # a killed worker's export may still be running
    done = subprocess.run(
        [sys.executable, "-m", "recommender.encoders.export", name, draft],
        env=os.environ | QUIET | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        errors="replace",
        timeout=PREPARE_SECONDS,
    )
    if done.returncode:
        logger.debug("Preparing %s failed:\n%s", name, done.stderr)
        raise EncoderError(done.stdout.strip() or f"Preparing it ended with status {done.returncode}.")
    if done.stdout:
        logger.warning(done.stdout.strip())
    Path(draft).rename(folder)
