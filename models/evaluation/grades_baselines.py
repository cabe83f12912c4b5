"""The simple predictors and the outside library that the default has to beat."""

from importlib.util import find_spec
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from models.evaluation.splits import first_held_out_term
from models.grades.history import Array

_SHRINKAGE, _SWEEPS = 3.0, 15
_TUNING_GRADES = 100_000


def simple_baselines(
    known: pl.DataFrame, held_out: pl.DataFrame, overall: float
) -> dict[str, Array]:
    """`overall` is the prediction for a student or course that `known` lacks."""
    both = pl.concat([frame.select("student", "course") for frame in (known, held_out)])
    students, courses = (both[name].rank("dense").to_numpy().astype(int) for name in both.columns)
    count, excess = known.height, known["points"].to_numpy() - overall

    def mean(group: Array, values: Array, shrinkage: float = 1e-9) -> Array:
        """For every row, the mean of its group's known values."""
        size = group.max() + 1
        sums, sizes = (
            np.bincount(group[:count], values, size),
            np.bincount(group[:count], None, size),
        )
        means: Array = (sums / (sizes + shrinkage))[group]
        return means

    ability = ease = np.zeros(both.height)
    for _ in range(_SWEEPS):
        ease = mean(courses, excess - ability[:count], _SHRINKAGE)
        ability = mean(students, excess - ease[:count], _SHRINKAGE)
    return {
        "Course mean": overall + mean(courses, excess)[count:],
        "Student mean": overall + mean(students, excess)[count:],
        "Bias model": overall + (ability + ease)[count:],
    }


class Factorisation:
    """Surprise's biased SVD, tuned on a validation part of the first round's training grades."""

    name = "Matrix factorisation (Surprise)"

    @staticmethod
    def installed() -> bool:
        return find_spec("surprise") is not None

    def __init__(self, known: pl.DataFrame, seed: int) -> None:
        self._seed = seed
        share = _TUNING_GRADES / known.height
        students = known["student"].unique().sort().sample(fraction=min(share, 1), seed=seed)
        sample = known.filter(pl.col("student").is_in(students.implode()))
        first = first_held_out_term(sample)
        later = (
            pl.Series(np.random.default_rng(seed).random(sample.height) < 0.2)
            if first is None
            else (sample["term"] >= first).fill_null(False)
        )
        training, validation = sample.filter(~later), sample.filter(later)

        def error(options: dict[str, Any]) -> float:
            predicted = self._predict(training, validation, options)
            return float(np.sum((predicted - validation["points"].to_numpy()) ** 2))

        grid = [
            {"n_factors": factors, "reg_pu": penalty, "reg_qi": penalty, "n_epochs": epochs}
            for factors, penalty, epochs in product((2, 8, 32), (0.03, 0.08, 0.2), (20, 60))
        ]
        self._options = min(grid, key=error)

    def predict(self, known: pl.DataFrame, held_out: pl.DataFrame) -> Array:
        return self._predict(known, held_out, self._options)

    def _predict(
        self, known: pl.DataFrame, held_out: pl.DataFrame, options: dict[str, Any]
    ) -> Array:
        from surprise import SVD, Dataset, Reader

        # Its step size suits ratings with a spread of about one, whatever the grade scale.
        spread = float(known["points"].to_numpy().std()) or 1.0
        rows = known.select(
            "student", "course", pl.col("points") / spread, time=pl.lit(None)
        ).rows()
        ratings = Dataset(Reader()).construct_trainset(rows)
        model = SVD(init_std_dev=0.03, random_state=self._seed, **options).fit(ratings)
        pairs = held_out.select("student", "course").iter_rows()
        return np.array([spread * model.predict(*pair, clip=False).est for pair in pairs])
