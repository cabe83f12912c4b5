"""The three graders, given what was known at one moment. Training and serving both ask here."""

from dataclasses import dataclass

import numpy as np

from models.grades.cf import CfGrader, CfGrades
from models.grades.classes import ClassEffects
from models.grades.covariance import Covariance
from models.grades.curriculum import Curriculum, Likeness
from models.grades.history import Array, Histories
from models.grades.holistic import Interests, Solver, fit_interests
from models.grades.profiles import CourseProfiles
from models.grades.scale import StandardScale


@dataclass(frozen=True, eq=False)
class Assessment:
    """In standard units. Arrays run over students, then target courses, then past attempts."""

    histories: Histories
    targets: Array
    likeness: Likeness
    residuals: Array
    """Each past grade less its class's effect."""
    weights: Array
    typical: Array
    """What an average student would get."""
    personal: Array
    """The weighted sum of the residuals."""
    variance: Array
    """What is left of the variance between students."""
    cf: CfGrades
    holistic: Array
    """NaN for a student with no grades."""

    @property
    def linear(self) -> Array:
        linear: Array = self.typical + self.personal
        return linear


@dataclass(frozen=True, eq=False)
class Graders:
    curriculum: Curriculum
    scale: StandardScale
    step: float
    """The time from one term to the next, which is zero in undated data."""
    effects: ClassEffects
    profiles: CourseProfiles
    covariance: Covariance
    cf: CfGrader

    def typical(self, course: Array, time: Array) -> Array:
        tail = self.profiles.course_tail[course] + self.profiles.tail
        typical: Array = self.effects.at(course, time) + tail
        return typical

    def residuals(self, histories: Histories) -> Array:
        expected = self.effects.at(histories.course, histories.time)
        residuals = (self.scale.tempered(histories.points) - expected) * histories.graded
        # A point above the mean says more in a class whose grades were bunched together.
        stretch = self.profiles.class_stretch(histories.course, histories.time)
        evened: Array = residuals / stretch**0.6
        return evened

    def z_scores(self, histories: Histories) -> Array:
        standard = self.scale.standard(histories.points)
        return self.profiles.z_scores(histories.course, histories.time, standard)

    def interests(
        self, histories: Histories, vectors: Array, solver: Solver = "ridge"
    ) -> Interests:
        scores = self.z_scores(histories)
        return fit_interests(vectors, histories.course, scores, histories.latest, solver)

    def holistic(
        self, histories: Histories, targets: Array, vectors: Array, solver: Solver = "ridge"
    ) -> Array:
        scores = self.interests(histories, vectors, solver).predict(vectors[targets])
        standard = self.profiles.from_z_scores(targets, scores)
        return np.where(histories.graded.any(1, keepdims=True), standard, np.nan)

    def holistic_parts(self, histories: Histories, target: int) -> tuple[Array, Array]:
        """For one student: the course's mean, and what each past attempt adds to it.

        The regressor is linear in the z-scores, so each one's part is the fit to it alone.
        """
        count, vectors = histories.course.shape[1], self.curriculum.vectors
        courses, taken = histories.course.repeat(count, 0), histories.latest.repeat(count, 0)
        alone = fit_interests(vectors, courses, np.diag(self.z_scores(histories)[0]), taken)
        scores = alone.weights @ vectors[target] + alone.intercept
        spread = np.exp(self.profiles.course_log_spread[target])
        return self.profiles.course_mean[target], scores * spread

    def assess(self, histories: Histories, targets: Array, time: float) -> Assessment:
        """The classes are those of `time`, and each student is as they stand after their record."""
        taken, graded, covariance = histories.course, histories.graded, self.covariance
        # Where few courses have known grades, the institution's own mean is in doubt too, and
        # the student's grades are the best guide to it.
        doubt = 0.5 / (1 + np.count_nonzero(self.profiles.course_count))
        gaps = np.abs(histories.time[:, :, None] - histories.time[:, None, :])
        among = covariance.between(taken, taken, gaps, self.curriculum.likeness(taken, taken))
        among = (among + doubt) * (graded[:, :, None] & graded[:, None, :])
        unknown_class = self.effects.variance(taken) / (1 + self.profiles.course_count[taken] / 10)
        np.einsum("sii->si", among)[:] += covariance.noise(taken) + unknown_class

        likeness = self.curriculum.likeness(targets, taken)
        ahead = np.abs(histories.last_time + self.step - histories.time)[:, None, :]
        across = (covariance.between(targets, taken, ahead, likeness) + doubt) * graded[:, None, :]
        weights, residuals = across @ np.linalg.inv(among), self.residuals(histories)
        return Assessment(
            histories=histories,
            targets=targets,
            likeness=likeness,
            residuals=residuals,
            weights=weights,
            typical=self.typical(targets, np.full((1, 1), time)),
            personal=(weights @ residuals[:, :, None])[:, :, 0],
            variance=covariance.signal(targets) + doubt - (weights * across).sum(2),
            cf=self.cf.predict(histories, targets),
            holistic=self.holistic(histories, targets, self.curriculum.vectors),
        )
