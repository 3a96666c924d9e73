"""Real exports beside sentence-transformers itself."""

import shutil

import numpy as np
import pytest

from recommender.conf import cache_dir, config
from recommender.encoders import export
from recommender.encoders.export import PROBES
from recommender.encoders.loading import MODEL_FILE, load, prepared_folder
from recommender.encoders.reference import open_model, recipe_for

pytestmark = pytest.mark.faults


def test_e5_gets_its_prefixes():
    name = "intfloat/e5-small-v2"
    encoder, reference = load(name, cache_dir()), open_model(name)
    variants = reference.encode([prefix + "Python" for prefix in ("passage: ", "query: ", "")])
    assert np.argmax(variants @ encoder.encode_texts(["Python"])[0]) == 0
    assert np.argmax(variants @ encoder.encode_query("Python")) == 1
    assert recipe_for("intfloat/multilingual-e5-base", reference).query_prefix == "query: "
    assert recipe_for("intfloat/multilingual-e5-large-instruct", reference).course_prefix == ""


def test_a_bfloat16_folder_with_prompts_and_another_width(encoder, tmp_path):
    from sentence_transformers.sentence_transformer.modules import Dense

    name = str(tmp_path / "my model")
    model = open_model(config().MODEL).append(Dense(384, 32))
    model.prompts = {"query": "find: ", "document": "course: "}
    model.bfloat16().save(name, create_model_card=False)
    ours, reference = load(name, tmp_path), open_model(name)
    assert {str(weights.dtype) for weights in reference.parameters()} == {"torch.float32"}
    assert (ours.recipe.course_prefix, ours.recipe.query_prefix) == ("course: ", "find: ")
    assert (prepared_folder(name, tmp_path) / MODEL_FILE).exists()
    expected = reference.encode_document(list(PROBES), normalize_embeddings=True)
    assert (ours.encode_texts(PROBES) * expected).sum(axis=1).min() > 0.98


def test_a_failed_export_runs_in_float32(encoder, tmp_path, monkeypatch):
    name = config().MODEL
    folder = prepared_folder(name, tmp_path)
    folder.mkdir(parents=True)
    monkeypatch.setattr(export, "_export", lambda model, target: target.write_text("not a model"))
    export.prepare(name, folder)
    assert not (folder / MODEL_FILE).exists()
    expected = open_model(name).encode(list(PROBES))
    assert load(name, tmp_path).encode_texts(PROBES) == pytest.approx(expected, abs=1e-5)


def test_a_damaged_export_is_made_again_offline(encoder, tmp_path, monkeypatch):
    name = config().MODEL
    folder = shutil.copytree(prepared_folder(name, cache_dir()), prepared_folder(name, tmp_path))
    (folder / MODEL_FILE).write_text("cut short")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert load(name, tmp_path).encode_texts(PROBES) == pytest.approx(encoder.encode_texts(PROBES), abs=1e-5)
