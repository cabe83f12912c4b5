"""The three networks and two simpler models, each fitted to the same rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from models.complexity.blend import Blend
from models.complexity.levels import LEVELS, MEMBERS, NETWORKS, Floats, Integers
from models.complexity.networks import Network
from models.complexity.schedule import Schedule

_LARGE = 10_000


def folds_of(groups: Integers, count: int, seed: int, labels: Integers | None = None) -> Integers:
    """Each row's fold. A group's rows stay together, and with `labels` each level is spread."""
    distinct, first, group = np.unique(groups, return_index=True, return_inverse=True)
    turn = np.random.default_rng(seed).permutation(len(distinct))
    if labels is not None:
        turn = np.lexsort((turn, labels[first])).argsort()
    folds: Integers = turn[group] % count
    return folds


def fit_member(name: str, rows: Floats, labels: Integers, schedule: Schedule, seed: int) -> Any:
    if len(set(labels.tolist())) < 2:
        return DummyClassifier().fit(rows, labels)
    if name in NETWORKS:
        return Network(name, schedule, seed).fit(rows, labels)
    if name == "logistic":
        return make_pipeline(StandardScaler(), LogisticRegression(max_iter=500)).fit(rows, labels)
    large = len(rows) > _LARGE
    return HistGradientBoostingClassifier(
        max_iter=150 if large else 30,
        max_leaf_nodes=16 if large else 5,
        l2_regularization=1.0,
        early_stopping=False,
        random_state=seed,
    ).fit(rows, labels)


def chances_from(model: Any, rows: Floats) -> Floats:
    """With a column for every level, even one that the model never met."""
    chances = np.zeros((len(rows), len(LEVELS)))
    if len(rows):
        chances[:, model.classes_] = model.predict_proba(rows)
    return chances


class Committee:
    """Each member is fitted three times, without a third of the groups each time.

    The rows left out measure its reliability, and its fits are averaged for new rows. With very
    many groups, one fit without a tenth of them does both.
    """

    def __init__(
        self, rows: Floats, labels: Integers, groups: Integers, schedule: Schedule, seed: int
    ) -> None:
        many = len(np.unique(groups)) > _LARGE
        folds = folds_of(groups, 10 if many else 3, seed, labels)
        self.checked = folds == 0 if many else np.ones(len(rows), bool)
        """The rows for which `unseen` holds a prediction."""
        self.unseen = {name: np.zeros((len(rows), len(LEVELS))) for name in MEMBERS}
        self._fits: dict[str, list[Any]] = {name: [] for name in MEMBERS}
        self._labels, self._groups = labels, groups
        for fold in np.unique(folds[self.checked]).tolist():
            out = folds == fold
            for name in MEMBERS:
                model = fit_member(name, rows[~out], labels[~out], schedule, seed + fold)
                self._fits[name].append(model)
                self.unseen[name][out] = chances_from(model, rows[out])

    def opinions(self, rows: Floats) -> dict[str, Floats]:
        return {
            name: np.mean([chances_from(model, rows) for model in fits], axis=0)
            for name, fits in self._fits.items()
        }

    def blend(self, members: Sequence[str]) -> Blend:
        unseen = {name: self.unseen[name][self.checked] for name in members}
        groups = len(np.unique(self._groups[self.checked]))
        return Blend.fit(unseen, self._labels[self.checked], groups)
