"""Pro-CaRE's hybrid: what a student would get from a placement, on six rated outcomes.

Each view below estimates a rating's distance from the outcome's mean. A non-negative ridge
regression, fitted on views of ratings that they had not seen, adds them up.
"""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from data.frames import OUTCOMES
from models.embedder import Vectors, unit

CONTENT_VIEWS = ("placement features", "coursework", "content profile", "own ratings")
COLLABORATIVE_VIEWS = ("nearest students", "nearest placements", "truncated SVD")
VIEWS = CONTENT_VIEWS + COLLABORATIVE_VIEWS
TOPICS = 16
"""The first columns of student and placement features alike: a direction among the courses."""

_RANK = 8
_RIDGE = 8.0
_NEARLY_THE_SAME = 0.1
_FOLDS = 5
_MOST_BLEND_ROWS = 1500


@dataclass(frozen=True, eq=False)
class Ratings:
    """One row for each placement that a student rated. An outcome left blank is NaN."""

    student: NDArray[np.intp]
    placement: NDArray[np.intp]
    student_features: Vectors
    placement_features: Vectors
    values: Vectors

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: NDArray[Any]) -> Ratings:
        return Ratings(*(getattr(self, field.name)[rows] for field in fields(self)))


def _ridge(features: Vectors, targets: Vectors) -> Vectors:
    gram = features.T @ features + _RIDGE * np.eye(features.shape[1], dtype=np.float32)
    return np.asarray(np.linalg.solve(gram, features.T @ targets), np.float32)


def _group_means(groups: NDArray[np.intp], values: Vectors, prior: float = 0) -> Vectors:
    """By group, the mean of the known values and of `prior` zeros."""
    sums, counts = np.zeros((2, groups.max() + 1, values.shape[1]), np.float32)
    np.add.at(sums, groups, np.nan_to_num(values))
    np.add.at(counts, groups, ~np.isnan(values))
    return np.asarray(sums / np.maximum(counts + prior, 1), np.float32)


def _nearest_mean(points: Vectors, among: Vectors, values: Vectors, count: int) -> Vectors:
    """The values of each point's nearest by Euclidean distance, the nearer counting for more."""
    squares = (points**2).sum(axis=1)[:, None] + (among**2).sum(axis=1) - 2 * points @ among.T
    count = min(count, len(among))
    nearest = np.argpartition(squares, count - 1, axis=1)[:, :count]
    weights = 1 / (np.take_along_axis(squares, nearest, axis=1) + _NEARLY_THE_SAME)
    weights /= weights.sum(axis=1, keepdims=True)
    theirs = values[nearest]
    means = np.einsum("pn,pnv->pv", weights, theirs)
    return np.asarray(means, np.float32)


@dataclass(frozen=True, eq=False)
class Views:
    neighbours: int
    mean: Vectors
    centre: Vectors
    feature_weights: Vectors
    students: Vectors
    student_effects: Vectors
    student_factors: Vectors
    placements: Vectors
    placement_effects: Vectors
    factor_weights: Vectors
    """From a placement's features to its factors, so that an unrated posting has some."""

    @classmethod
    def fit(cls, ratings: Ratings, neighbours: int, seed: int) -> Self:
        from scipy.sparse import coo_array
        from sklearn.utils.extmath import randomized_svd

        student = np.unique(ratings.student, return_inverse=True)[1]
        placement = np.unique(ratings.placement, return_inverse=True)[1]
        mean = _group_means(np.zeros_like(student), ratings.values)[0]
        residuals = ratings.values - mean
        centre = ratings.placement_features.mean(axis=0)
        features = ratings.placement_features - centre
        placements = _group_means(placement, features)
        # An unrated cell is imputed with the outcome's mean, which makes it a sparse zero here.
        imputed, outcomes = np.nan_to_num(residuals), len(OUTCOMES)
        columns = placement[:, None] * outcomes + np.arange(outcomes)
        matrix = coo_array((imputed.ravel(), (student.repeat(outcomes), columns.ravel()))).tocsr()
        left, strengths, right = randomized_svd(
            matrix, min(_RANK, *matrix.shape), random_state=seed
        )
        factor_weights = _ridge(placements, right.T.reshape(len(placements), -1))
        return cls(
            neighbours,
            mean,
            centre,
            _ridge(features, imputed),
            _group_means(student, ratings.student_features),
            _group_means(student, residuals, prior=1),
            left * strengths,
            placements,
            _group_means(placement, residuals, prior=2),
            factor_weights.reshape(len(centre), outcomes, -1),
        )

    def near_placements(self, features: Vectors) -> Vectors:
        """The one costly view. It is the same for every student, so callers keep it."""
        return _nearest_mean(
            features - self.centre, self.placements, self.placement_effects, self.neighbours
        )

    def of(
        self, student: Vectors, own: Vectors, rated: Vectors, features: Vectors, near: Vectors
    ) -> Vectors:
        """Placement by outcome by view, given the features of `own` placements, so `rated`."""
        features, own = features - self.centre, own - self.centre
        residuals = np.nan_to_num(rated - self.mean)
        effects, factors = (
            _nearest_mean(student[None], self.students, values, self.neighbours)[0]
            for values in (self.student_effects, self.student_factors)
        )
        factors = factors + np.einsum("pf,fok,po->k", own, self.factor_weights, residuals)
        views = (
            features @ self.feature_weights,
            (features[:, :TOPICS] @ student[:TOPICS])[:, None],
            unit(features) @ (unit(own).T @ residuals) / (len(own) + 1),
            residuals.sum(axis=0) / (len(own) + 1),
            effects,
            near,
            features @ (self.factor_weights @ factors),
        )
        return np.stack(np.broadcast_arrays(*views), axis=-1).astype(np.float32)

    def of_rows(self, known: Ratings, wanted: Ratings) -> Vectors:
        """The views of each row of `wanted`, given the same student's rows of `known`."""
        near = self.near_placements(wanted.placement_features)
        views = []
        for row, student in enumerate(wanted.student):
            own = known[known.student == student]
            views.append(
                self.of(
                    wanted.student_features[row],
                    own.placement_features,
                    own.values,
                    wanted.placement_features[row : row + 1],
                    near[row : row + 1],
                )
            )
        return np.concatenate(views)


def cross_validated_views(ratings: Ratings, neighbours: int, seed: int) -> tuple[Vectors, Vectors]:
    """Views of a sample of the ratings, each from the other folds, and those ratings."""
    order = np.random.default_rng(seed).permutation(len(ratings))
    views, values = [], []
    for fold in np.array_split(order, _FOLDS):
        known, wanted = (
            ratings[np.setdiff1d(order, fold)],
            ratings[fold[: _MOST_BLEND_ROWS // _FOLDS]],
        )
        views.append(Views.fit(known, neighbours, seed).of_rows(known, wanted))
        values.append(wanted.values)
    return np.concatenate(views), np.concatenate(values)


@dataclass(frozen=True, eq=False)
class Blend:
    base: Vectors
    """By outcome; NaN for one that too few have rated."""
    weights: Vectors
    bounds: Vectors

    @classmethod
    def fit(
        cls, views: Vectors, values: Vectors, fewest: int, using: tuple[str, ...] = VIEWS
    ) -> Self:
        from sklearn.linear_model import Ridge

        base = np.full(len(OUTCOMES), np.nan, np.float32)
        weights = np.zeros(views.shape[1:], np.float32)
        used = np.array([view in using for view in VIEWS])
        for outcome, rated in enumerate(~np.isnan(values.T)):
            if rated.sum() >= fewest:
                model = Ridge(alpha=2.0, positive=True)
                model.fit((views[rated, outcome] * used).astype(float), values[rated, outcome])
                base[outcome], weights[outcome] = model.intercept_, model.coef_
        return cls(base, weights, np.array([np.nanmin(values), np.nanmax(values)]))

    def predict(self, views: Vectors) -> Vectors:
        predicted = self.base + np.einsum("pov,ov->po", views, self.weights)
        return np.asarray(predicted.clip(*self.bounds), np.float32)
