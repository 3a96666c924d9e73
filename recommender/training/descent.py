"""What fitting the blend and the sequence model have in common."""

import numpy as np

from recommender.engine.arrays import Array, Arrays

MOMENTUM, MEMORY = 0.9, 0.99


class Adam:
    """Moves the parameters in place, at a rate that falls to nothing by the last step."""

    def __init__(self, parameters: Arrays, rate: float, steps: int) -> None:
        self.parameters, self.rate, self.steps, self.done = parameters, rate, steps, 0
        self.means = {name: np.zeros_like(values) for name, values in parameters.items()}
        self.squares = {name: np.zeros_like(values) for name, values in parameters.items()}

    def step(self, gradients: Arrays, decay: float = 0.0) -> None:
        rate = self.rate * min(1, 2 * (1 - self.done / self.steps))
        self.done += 1
        unbiased = (1 - MEMORY**self.done) ** 0.5 / (1 - MOMENTUM**self.done)
        for name, gradient in gradients.items():
            mean, square = self.means[name], self.squares[name]
            gradient += 1e-15  # or idle moments would decay into denormal numbers, which are slow
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - MEMORY) * (gradient * gradient - square)
            if decay:
                self.parameters[name] *= 1 - rate * decay
            self.parameters[name] -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)


def softmax_errors(logits: Array) -> Array:
    """The gradient of cross-entropy, when each row's first column is right. It overwrites `logits`."""
    logits -= logits.max(1, keepdims=True)
    np.exp(np.maximum(logits, -30, out=logits), out=logits)
    logits /= logits.sum(1, keepdims=True)
    logits[:, 0] -= 1
    return logits
