"""The network's inputs: what a weighted sum of past grades cannot express."""

import numpy as np

from models.grades.graders import Assessment, Graders
from models.grades.history import FEWEST_PEERS, Array

CF, HOLISTIC = 0, 1
"""The columns that say how far each published grader departs from the linear prediction."""


def _mean(weights: Array, *values: Array) -> list[Array]:
    """Weighted means of each student's past values, drawn towards zero where there are few."""
    sums = weights @ np.stack(values, 2, dtype=float)
    return list(np.moveaxis(sums / (weights.sum(2, keepdims=True) + 0.5), 2, 0))


def signals(graders: Graders, assessment: Assessment) -> Array:
    """Students by target courses by signals."""
    histories, targets, scale = assessment.histories, assessment.targets, graders.scale
    residuals, graded, dropped = assessment.residuals, histories.graded, histories.dropped
    standard = scale.standard(histories.points) * graded
    failed = graded & (histories.points < scale.grades.pass_points)
    age = (histories.last_time - histories.time) * (graded | dropped)
    recency = 0.6**age

    shapes = [
        np.clip(residuals, -0.6, 0.6),
        np.maximum(residuals, 0),
        standard,
        standard - scale.tempered(histories.points),
        graders.z_scores(histories),
        failed,
        standard > 0.75,
        graded,
    ]
    weighted = assessment.weights @ np.stack(shapes, 2, dtype=float)

    count = graded.sum(1, keepdims=True)
    mean, square, level, failures = _mean(
        graded[:, None], residuals, residuals**2, standard, failed
    )
    last_term = graded & (age < 1)
    terms = age.max(1, keepdims=True) + 1
    repeats = assessment.likeness.course * graded[:, None]
    stage = graders.covariance.course_stage
    later = (stage[histories.course][:, None] > stage[targets][:, :, None]) & graded[:, None]
    by_peers = scale.standard(assessment.cf.predicted)
    columns: list[Array] = [
        np.where(assessment.cf.neighbours >= FEWEST_PEERS, by_peers - assessment.linear, 0),
        np.nan_to_num(assessment.holistic - assessment.linear),
        # The course.
        assessment.typical,
        graders.effects.variance(targets),
        graders.covariance.course_noise[targets],
        graders.covariance.course_loading[targets],
        *np.moveaxis(graders.profiles.course_signals[targets], 2, 0),
        # The student's whole record.
        np.log1p(count),
        count == 0,
        mean,
        np.sqrt(np.maximum(square - mean**2, 0)),
        level,
        failures,
        *_mean(graded[:, None], standard - residuals),
        residuals.max(1, keepdims=True),
        residuals.min(1, keepdims=True),
        *_mean(graded[:, None], stage[histories.course]),
        terms,
        np.log1p((count - failed.sum(1, keepdims=True)) / terms),
        # Their recent form.
        *_mean(last_term[:, None], residuals, failed),
        np.log1p(last_term.sum(1, keepdims=True)),
        *_mean((recency * graded)[:, None], residuals, failed, np.abs(residuals)),
        np.log1p((recency * dropped).sum(1, keepdims=True)),
        # The student in this course.
        assessment.personal,
        assessment.personal**2,
        assessment.personal * assessment.typical,
        np.log1p(later.sum(2)),
        assessment.linear,
        assessment.variance,
        *np.moveaxis(weighted, 2, 0),
        repeats.sum(2),
        *_mean(repeats, residuals, standard),
        (assessment.likeness.course & dropped[:, None]).any(2),
        *_mean(assessment.likeness.prerequisite * graded[:, None], residuals),
    ]
    return np.stack(np.broadcast_arrays(*columns), 2, dtype=np.float32)
