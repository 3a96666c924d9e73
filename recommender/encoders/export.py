"""Downloads a model and exports it as int8 ONNX: `python -m recommender.encoders.export NAME FOLDER`.

It runs once, as a process of its own, so that a worker never holds torch.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import numpy as np

from recommender.encoders.encoder import Encoder, EncoderError
from recommender.encoders.loading import MODEL_FILE, RECIPE_FILE, TOKENIZER_FILE
from recommender.encoders.reference import open_model, recipe_for, reference_runner
from recommender.encoders.runtime import exported_runner

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

LEAST_AGREEMENT = 0.95
PROBES = (
    "Python",
    "Watercolour for Beginners\nart, painting\nbeginner, en",
    "Kubernetes in Production\nDevOps, containers\nadvanced, en\nRun, watch and upgrade a cluster.",
    "Contabilidad básica\nfinanzas\nes\nAprende a leer un balance y a llevar las cuentas de una empresa.",
    "数据结构与算法\n本课程介绍链表、树和图。",
    "First Aid at Work\nRecognise a stroke, stop a bleed and keep a colleague safe until help arrives.",
    "Modern History\n" + "Empires, revolutions and the trade that tied the continents together. " * 30,
    "Music Theory\n" + "Read scales, build chords and write a melody over a simple bass line. " * 6,
)


def prepare(name: str, folder: Path) -> None:
    """A model that exports badly leaves no MODEL_FILE, and runs in torch."""
    model = open_model(name, download=True)
    from tokenizers import Tokenizer

    recipe = recipe_for(name, model)
    tokenizer = Tokenizer.from_str(getattr(model.tokenizer, "backend_tokenizer", model.tokenizer).to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    expected = Encoder(recipe, tokenizer, reference_runner(model, recipe.window)).encode_texts(PROBES)
    try:
        _export(model, folder / MODEL_FILE)
        exported = Encoder(recipe, tokenizer, exported_runner(folder / MODEL_FILE, tokenizer, recipe.window))
        verify(exported.encode_texts(PROBES), expected)
    except Exception as error:
        (folder / MODEL_FILE).unlink(missing_ok=True)
        print(f"{name} runs in float32, as its quicker int8 export failed: {error}")
    (folder / RECIPE_FILE).write_text(json.dumps(asdict(recipe)))


def verify(exported: np.ndarray, expected: np.ndarray) -> None:
    """Compares what sets the texts apart: some models put every text within a narrow cone."""
    ours, theirs = (vectors - vectors.mean(axis=0) for vectors in (exported, expected))
    agreement = np.vdot(ours, theirs) / (np.linalg.norm(ours) * np.linalg.norm(theirs))
    if not agreement >= LEAST_AGREEMENT:
        raise EncoderError(f"its vectors agree with the model's to only {agreement:.3f}")


def _export(model: SentenceTransformer, target: Path) -> None:
    import torch
    from onnxruntime.quantization import quantize_dynamic

    class WholeModel(torch.nn.Module):  # with its pooling and any layers after it
        def __init__(self) -> None:
            super().__init__()
            self.model = model

        def forward(self, ids: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
            return self.model({"input_ids": ids, "attention_mask": mask})["sentence_embedding"]

    example = torch.full((1, 16), 10)
    with TemporaryDirectory(dir=target.parent) as scratch, torch.no_grad():
        full_size = Path(scratch, MODEL_FILE)
        torch.onnx.export(
            WholeModel().eval(),
            (example, torch.ones_like(example)),
            str(full_size),
            input_names=["ids", "mask"],
            dynamic_axes={"ids": {1: "tokens"}, "mask": {1: "tokens"}},
            opset_version=17,
            dynamo=False,
        )
        # Without reduce_range, sums overflow on processors that lack VNNI.
        quantize_dynamic(full_size, target, per_channel=True, reduce_range=True)


if __name__ == "__main__":
    try:
        prepare(sys.argv[1], Path(sys.argv[2]))
    except Exception as error:
        print(error)
        raise
