"""Plain statistics of each course's grades."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from models.grades.classes import ClassEffects, Classes
from models.grades.history import FEWEST_PEERS, Array
from models.grades.scale import StandardScale

_PRIOR_GRADES = 5.0
_RECENCY = 0.6
_STAGE = 1
"""Its column in `course_signals`."""
_HISTOGRAM_RECENCY, _HISTOGRAM_PRIOR = 0.9, 15.0


@dataclass(frozen=True, eq=False)
class CourseProfiles:
    """In standard units, with zeros for a course that nothing is known about."""

    periods: Array
    course_count: Array
    course_takers: Array
    """How many of the grades come from transcripts."""
    course_mean: Array
    course_log_spread: Array
    course_tail: Array
    """What tempering takes off the course's mean, less `tail`."""
    tail: Array
    course_class_mean: Array
    course_class_log_spread: Array
    course_class_stretch: Array
    course_histogram: Array
    """Counts by cell of the scale, recent terms counting most."""
    course_signals: Array
    """Further inputs of the network."""

    @classmethod
    def fit(cls, classes: Classes, scale: StandardScale, effects: ClassEffects) -> Self:
        standard, tempered = scale.standard(classes.points), scale.tempered(classes.points)
        course, period = np.divmod(classes.cells, classes.shape[1])
        age = classes.periods[-1] - classes.periods
        counts = classes.sum()

        def by_course(values: Array, recency: float = 1.0) -> tuple[Array, float]:
            """How far each course's mean lies from the mean of all grades, and that mean."""
            overall = float(values @ classes.count / max(classes.count.sum(), 1))
            weights = recency**age
            return classes.sum(values - overall) @ weights / (
                counts @ weights + _PRIOR_GRADES
            ), overall

        def log_spread(squares: Array, recency: float = 1.0) -> Array:
            excess, overall = by_course(squares, recency)
            return np.asarray(np.log(np.maximum(1 + excess / max(overall, 1e-6), 0.1)) / 2)

        mean = by_course(standard)[0]
        squares = (standard - mean[course]) ** 2
        large = counts >= FEWEST_PEERS
        class_mean = np.where(large, classes.sum(standard) / np.maximum(counts, 1), mean[:, None])
        within = classes.sum((standard - class_mean[course, period]) ** 2)
        spread = log_spread(squares)
        usual = np.exp(2 * spread)[:, None]
        class_spread = np.log(np.where(large, (within + usual) / np.maximum(counts, 1), usual)) / 2
        usual_class = (class_spread * counts).sum(1) / np.maximum(counts.sum(1), 1)
        stretch = (class_spread - usual_class[:, None]) * counts / (counts + _PRIOR_GRADES)

        cells = len(scale.levels)
        histogram = np.bincount(
            course * cells + scale.cell(classes.points),
            classes.count * _HISTOGRAM_RECENCY ** age[period],
            classes.shape[0] * cells,
        )
        every = np.arange(classes.shape[0])
        fitted = np.stack([effects.at(every, np.full(len(every), t)) for t in classes.periods], 1)
        surprise = (fitted - fitted[:, -1:])[course, period]
        # How far into their studies students are when they take the course.
        stage = np.log1p(classes.attempts.earlier_and_alongside())
        takers = classes.total(classes.own_cells)
        stage = classes.total(classes.own_cells, stage - stage.sum() / max(len(stage), 1))
        tail, overall_tail = by_course(standard - tempered, _HISTOGRAM_RECENCY)
        signals = [
            tail,
            stage @ _RECENCY**age / (takers @ _RECENCY**age + 1),
            mean,
            by_course(standard, _RECENCY)[0],
            by_course(standard, 0.15)[0],
            by_course(1.0 * (classes.points < scale.grades.pass_points), _RECENCY)[0],
            by_course(1.0 * (standard > 0.75), _RECENCY)[0],
            log_spread((tempered - fitted[course, period]) ** 2, _RECENCY),
            log_spread((standard - class_mean[course, period]) ** 2, 0.2),
            log_spread(surprise**2),
            np.log1p(counts[:, age < 1].sum(1)),
            by_course(surprise)[0],
            by_course(surprise, 0.15)[0],
        ]
        return cls(
            periods=classes.periods,
            course_count=counts.sum(1).round(),
            course_takers=takers.sum(1),
            course_mean=mean,
            course_log_spread=spread,
            course_tail=tail,
            tail=np.array([overall_tail]),
            course_class_mean=class_mean,
            course_class_log_spread=class_spread,
            course_class_stretch=stretch,
            course_histogram=histogram.reshape(-1, cells).astype(float),
            course_signals=np.stack(signals, 1),
        )

    def stages(self) -> Array:
        """How far into their studies each course's takers are, in standard deviations among the
        courses that have any. Without dates, long records mark a late course."""
        stage, taken = self.course_signals[:, _STAGE], self.course_takers > 0
        spread = np.sqrt(stage @ stage / max(taken.sum(), 1))
        return np.asarray(stage / spread if spread > 1e-6 else np.zeros_like(stage))

    def _of_class(self, table: Array, course: Array, time: Array, otherwise: Array) -> Array:
        period = np.minimum(np.searchsorted(self.periods, time), len(self.periods) - 1)
        return np.where(self.periods[period] == time, table[course, period], otherwise)

    def class_stretch(self, course: Array, time: Array) -> Array:
        """The spread of a class's grades against that of the course's usual class."""
        return np.exp(self._of_class(self.course_class_stretch, course, time, np.zeros(1)))

    def z_scores(self, course: Array, time: Array, standard: Array) -> Array:
        """Each grade against its class, or against its course where the class is unknown."""
        mean = self._of_class(self.course_class_mean, course, time, self.course_mean[course])
        usual = self.course_log_spread[course]
        spread = self._of_class(self.course_class_log_spread, course, time, usual)
        scores: Array = (standard - mean) / np.exp(spread)
        return scores

    def from_z_scores(self, course: Array, scores: Array) -> Array:
        standard: Array = self.course_mean[course] + scores * np.exp(self.course_log_spread[course])
        return standard

    def shares(self, course: Array, scale: StandardScale) -> Array:
        """The share of each grade in each course, filled out with that of the whole institution."""
        widths = np.gradient(scale.levels) if len(scale.levels) > 1 else 1.0
        bell = widths / (1 + scale.standard(scale.levels) ** 2 / 5) ** 3
        overall = self.course_histogram.sum(0) + _HISTOGRAM_PRIOR * bell / bell.sum()
        counts = self.course_histogram[course] + _HISTOGRAM_PRIOR * overall / overall.sum()
        shares: Array = counts / counts.sum(-1, keepdims=True)
        return shares
