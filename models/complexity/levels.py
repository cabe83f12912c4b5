"""The three levels of complexity. In arrays, a level is its position in `LEVELS`."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

Level = Literal["low", "medium", "high"]
LEVELS: tuple[Level, ...] = ("low", "medium", "high")

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

NETWORKS = ("cnn", "resnet", "lstm")
MEMBERS = (*NETWORKS, "logistic", "trees")

Method = Literal["cnn", "resnet", "lstm", "logistic", "trees", "hybrid", "fusion"]
METHODS: dict[str, tuple[str, ...]] = {name: (name,) for name in MEMBERS} | {
    "hybrid": NETWORKS,
    "fusion": MEMBERS,
}
"""The members whose opinions each method blends. `hybrid` is the paper's; `fusion` the default."""
