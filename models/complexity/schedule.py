"""How the networks are trained."""

from dataclasses import dataclass
from typing import Literal

Optimiser = Literal["adam", "rmsprop", "sgd"]


@dataclass(frozen=True)
class Schedule:
    """The default is short: longer training learns to recognise courses, not to rate new ones."""

    optimiser: Optimiser = "adam"
    epochs: int = 20
    most_rows: int = 10_000
    """Training stops after the epoch in which a network has seen this many rows."""

    def epochs_for(self, rows: int) -> int:
        return min(self.epochs, -(-self.most_rows // rows))


BY_ROW = Schedule(epochs=50, most_rows=230_000)
"""For the paper's protocol, where recognising the course is what scores."""
