import pytest

from benchmarks.embedding import compare
from recommender.encoders.export import PROBES


@pytest.mark.faults
def test_both_sides_embed_the_same_texts():
    result = compare(PROBES)
    assert result.cosine > 0.98
    assert min(*result.product, *result.plain) > 0
