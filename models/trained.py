"""What every trained model does. The folder holds no pickle and no student's id."""

from pathlib import Path
from typing import ClassVar, Protocol, Self

from data.dataset import Dataset
from models.space import Space


class Trained(Protocol):
    name: ClassVar[str]

    @classmethod
    def fit(cls, dataset: Dataset, space: Space, seed: int) -> Self:
        """Succeeds on any data, with no cohort and even no course, by falling back."""

    @classmethod
    def load(cls, folder: Path, space: Space) -> Self:
        """`space.catalog` is the live one, and may have grown since `fit`."""

    def save(self, folder: Path) -> None: ...

    def describe(self) -> str:
        """One sentence on what the model was fitted to, or why it falls back."""
