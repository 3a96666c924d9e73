"""What an admin can turn."""

import math
from dataclasses import dataclass

FAMILIES = ("topic", "together", "next", "popular", "fresh", "fit")
RANGES = dict.fromkeys(FAMILIES, (0.0, 3.0)) | {
    "half_life_days": (1.0, 3650.0),
    "diversity": (0.0, 1.0),
    "exploration": (0.0, 0.5),
}


@dataclass(frozen=True, slots=True)
class Weights:
    """Each family's weight multiplies its share of a score: 1 is as learned, 0 is off."""

    topic: float = 1.0
    together: float = 1.0
    next: float = 1.0
    popular: float = 1.0
    fresh: float = 1.0
    fit: float = 1.0
    half_life_days: float = 180.0
    diversity: float = 0.2
    exploration: float = 0.1  # the share of slots

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if math.isnan(value) or not low <= value <= high:
                raise ValueError(f"{name} must be between {low:g} and {high:g}, not {value}.")
        if not any(self.by_family()):
            raise ValueError("At least one family's weight must be above zero.")

    def by_family(self) -> tuple[float, ...]:
        return self.topic, self.together, self.next, self.popular, self.fresh, self.fit
