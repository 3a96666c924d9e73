import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from recommender.conf import cache_dir, config
from recommender.encoders.encoder import EncoderError
from recommender.encoders.export import PROBES, verify
from recommender.encoders.loading import load, prepared_folder
from tests.support.processes import free_port


def test_a_text_has_one_unit_vector_in_any_batch(encoder):
    together = encoder.encode_texts(PROBES)
    assert together.dtype == np.float32
    assert np.linalg.norm(together, axis=1) == pytest.approx(1)
    assert np.array_equal(together, [encoder.encode_texts([text])[0] for text in PROBES])


def test_a_query_finds_its_subject(encoder):
    assert np.argmax(encoder.encode_texts(PROBES) @ encoder.encode_query("learn to paint")) == 1


@pytest.mark.parametrize("value", [0, np.nan, np.inf])
def test_a_useless_vector_is_refused(encoder, value):
    with pytest.raises(ValueError, match="empty or infinite"):
        replace(encoder, run=lambda prefix, texts: np.full((1, 4), value)).encode_query("art")


def test_an_export_is_not_trusted_for_a_shared_direction():
    expected, unrelated = 10 + np.random.default_rng(0).normal(size=(2, 8, 64))
    verify(expected + 0.01, expected)
    with pytest.raises(EncoderError, match="agree"):
        verify(unrelated, expected)


def test_a_prepared_model_needs_neither_torch_nor_the_network(encoder, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    script = f"""
import pathlib, sys
from recommender.encoders.loading import load
load({config().MODEL!r}, pathlib.Path({str(cache_dir())!r})).encode_query("art")
assert not {{"torch", "sentence_transformers", "huggingface_hub"}} & set(sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_services_import_no_encoder_library():
    script = """
import sys, django
django.setup()
import recommender.services.embedding.relay
assert not {"torch", "sentence_transformers", "onnxruntime", "tokenizers"} & set(sys.modules)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_an_unreachable_hub_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(EncoderError, match="cannot be downloaded"):
        load("nobody/nothing", tmp_path)


def test_a_changed_folder_is_prepared_anew(tmp_path):
    (tmp_path / "weights").write_text("a")
    before = prepared_folder(str(tmp_path), tmp_path)
    assert prepared_folder(str(tmp_path), tmp_path) == before
    (tmp_path / "weights").write_text("bb")
    assert prepared_folder(str(tmp_path), tmp_path) != before
