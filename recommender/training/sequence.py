"""Fits `engine.sequence` by sampled softmax."""

import numpy as np
from scipy.sparse import csr_array

from recommender.engine.arrays import Array, Arrays, best_first
from recommender.engine.sequence import PARAMETERS, WINDOW, mixes, think
from recommender.training.descent import Adam, softmax_errors
from recommender.training.log import Contacts
from recommender.training.matrices import matrix

HEAD = 5_000
FEWEST_LEARNERS = 3
FEWEST_EXAMPLES = 20_000
WIDTH, HIDDEN = 64, 192
BATCH, NEGATIVES = 1024, 384
EPOCHS, MOST_STEPS = 16, 3_000
RATE, DROPOUT = 0.004, 0.3  # at TYPICAL examples; more bear a higher rate, and need less dropout
TYPICAL = 100_000
MEMORY_EPOCHS = 2.2  # weight decay forgets over this long, so that less data means a simpler model
HEAVY = 0.5


def fit_sequence(contacts: Contacts, courses: int, ordered: bool, start: Arrays | None = None) -> Arrays:
    """`start` was fitted to most of the same contacts: going on from it saves most of the work."""
    counts = np.bincount(contacts.rows, minlength=courses)
    head = np.sort(best_first(counts)[: min(HEAD, np.count_nonzero(counts >= FEWEST_LEARNERS))])
    contacts = contacts.where(np.isin(contacts.rows, head))
    answers = ((contacts.earlier if ordered else contacts.lengths - 1) > 0).nonzero()[0]
    if len(answers) < FEWEST_EXAMPLES:
        return {}
    random = np.random.default_rng(0)
    numbers = head.searchsorted(contacts.rows)
    parameters = _initial(counts[head], random)
    steps = min(EPOCHS * len(answers) // BATCH, MOST_STEPS)
    if start:
        _resume(parameters, head, start)
        steps //= 3
    plenty = len(answers) / TYPICAL
    rate, dropout = RATE * plenty**0.3, DROPOUT / max(plenty, 1)
    adam = Adam(parameters, rate, steps)
    decay = BATCH / len(answers) / rate / MEMORY_EPOCHS
    odds = contacts.lengths[answers] ** -HEAVY
    drawn = random.choice(answers, (steps, BATCH), p=odds / odds.sum())
    noise = np.sqrt(counts[head]) / np.sqrt(counts[head]).sum()
    log_noise = np.log(noise * NEGATIVES).astype(np.float32)
    by_length = mixes(np.arange(WINDOW + 1), ordered)
    for batch, negatives in zip(drawn, random.choice(len(head), (steps, NEGATIVES), p=noise), strict=True):
        read, lengths = _histories(contacts, batch, ordered, random)
        weights = by_length[lengths]
        examples, mix, place = weights.nonzero()
        reading = matrix(
            weights[examples, mix, place],
            examples * 3 + mix,
            numbers[read[examples, place]],
            (BATCH * 3, len(head)),
        )
        kept = (random.random((BATCH, 3 * WIDTH), np.float32) > dropout) / np.float32(1 - dropout)
        adam.step(_gradients(parameters, reading, numbers[batch], negatives, log_noise, kept), decay)
    return {"sequence_head": head} | {f"sequence_{name}": parameters[name] for name in PARAMETERS}


def _initial(counts: Array, random: np.random.Generator) -> Arrays:
    def normal(rows: int, columns: int, scale: float) -> Array:
        return random.standard_normal((rows, columns), np.float32) * np.float32(scale)

    return {
        "inputs": normal(len(counts), WIDTH, 0.1),
        "expand": normal(3 * WIDTH, HIDDEN, (3 * WIDTH) ** -0.5),
        "shrink": normal(HIDDEN, WIDTH, HIDDEN**-0.5),
        "direct": normal(3 * WIDTH, WIDTH, (3 * WIDTH) ** -0.5),
        "outputs": normal(len(counts), WIDTH, 0.05),
        "biases": np.log(counts / counts.mean()).astype(np.float32),
    }


def _resume(parameters: Arrays, head: Array, start: Arrays) -> None:
    _, now, before = np.intersect1d(head, start["sequence_head"], return_indices=True)
    for name in PARAMETERS:
        if name in ("inputs", "outputs", "biases"):
            parameters[name][now] = start[f"sequence_{name}"][before]
        else:
            parameters[name][:] = start[f"sequence_{name}"]


def _histories(
    contacts: Contacts, answers: Array, ordered: bool, random: np.random.Generator
) -> tuple[Array, Array]:
    """For each answer, the contacts that lead up to it (or with no order, any others), and how many."""
    back, earlier = np.arange(1, WINDOW + 1), contacts.earlier[answers]
    if ordered:
        return answers[:, None] - back, np.minimum(earlier, WINDOW)
    others = contacts.lengths[answers, None] - 1
    turned = (random.integers(others) + back) % others + 1
    read = (answers - earlier)[:, None] + (earlier[:, None] + turned) % (others + 1)
    return read, np.minimum(others[:, 0], WINDOW)


def _gradients(
    parameters: Arrays,
    reading: csr_array,
    answers: Array,
    negatives: Array,
    log_noise: Array,
    kept: Array,
) -> Arrays:
    mixed = (reading @ parameters["inputs"]).reshape(BATCH, -1) * kept
    hidden, thought = think(parameters, mixed)
    right, wrong = parameters["outputs"][answers], parameters["outputs"][negatives]
    logits = np.empty((BATCH, 1 + NEGATIVES), np.float32)
    logits[:, 0] = np.einsum("ij,ij->i", thought, right) + parameters["biases"][answers]
    logits[:, 1:] = thought @ wrong.T + (parameters["biases"] - log_noise)[negatives]
    # Neither the answer nor a course of the history is a wrong answer.
    logits[:, 1:][answers[:, None] == negatives] = -np.inf
    met = reading[::3][:, negatives].tocoo()
    logits[met.row, met.col + 1] = -np.inf
    errors = softmax_errors(logits) / BATCH

    to_thought = errors[:, :1] * right + errors[:, 1:] @ wrong
    to_hidden = to_thought @ parameters["shrink"].T * (hidden > 0)
    to_mixed = (to_thought @ parameters["direct"].T + to_hidden @ parameters["expand"].T) * kept
    scored = np.concatenate([answers, negatives])
    gather = matrix(np.ones(len(scored)), scored, np.arange(len(scored)), (len(log_noise), len(scored)))
    return {
        "inputs": reading.T @ to_mixed.reshape(-1, WIDTH),
        "expand": mixed.T @ to_hidden,
        "shrink": hidden.T @ to_thought,
        "direct": mixed.T @ to_thought,
        "outputs": gather @ np.concatenate([errors[:, :1] * thought, errors[:, 1:].T @ thought]),
        "biases": gather @ np.concatenate([errors[:, 0], errors[:, 1:].sum(0)]),
    }
