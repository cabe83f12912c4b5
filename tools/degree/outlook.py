"""What the trained models add to planning: which courses suit a student, and which are hard."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from models.complexity.rater import ComplexityRater
from models.degree.planning.preferences import Preferences
from models.degree.transcript import Transcript
from models.embedder import Vectors, unit
from models.grades.predictor import GradePredictor
from models.ranking.ranker import CourseRanker
from tools.context import Context

Scores = NDArray[np.float64]

_HARDNESS = {"low": 0, "medium": 1, "high": 2}
_INTEREST, _CHOSEN, _GRADE = 0.5, 0.35, 0.15
"""What others choose is the ranker's score, or with no cohort the course's size. The predicted
grade counts least: an easy grade is never the main reason for a course."""
_STATED_WEIGHT = 1.5


def _scaled(values: Scores) -> Scores:
    """From 0 at the lowest tenth to 1 at the very top, where the choices are made."""
    low, high = np.quantile(values, [0.1, 0.998])
    return np.clip((values - low) / (high - low), 0, 1) if high > low else np.full(len(values), 0.5)


def leaning(context: Context, transcript: Transcript, topics: Sequence[str] = ()) -> Vectors | None:
    """The direction of the student's courses, the better grades counting more, and of their
    stated interests. None where there is neither."""
    space, profile = context.campus.space, transcript.record.profile
    bottom, top = context.catalog.institution.grades.bounds
    weights = {
        each.course: 0.6 if points is None else ((points - bottom) / (top - bottom)) ** 2
        for each in transcript.credits
        for points in [each.attempt.points]
    }
    weights |= {code: 2.0 for code in profile.liked if code in context.catalog.courses}
    parts = []
    if any(weights.values()):
        parts.append(unit(np.array(list(weights.values()), np.float32) @ space.courses.of(weights)))
    stated = [*profile.interests, *profile.goals]
    for weight, texts in ((_STATED_WEIGHT, stated), (-1.0, profile.dislikes), (6.0, topics)):
        if texts:
            vectors = [space.embedder.embed_query(text) for text in texts]
            parts.append(weight * unit(np.mean(vectors, axis=0)))
    return unit(np.sum(parts, axis=0)) if parts else None


def preferences(
    context: Context, transcript: Transcript, topics: Sequence[str] = ()
) -> Preferences:
    codes = list(context.catalog.courses)
    rater = context.campus.trained(ComplexityRater)
    hardness = {code: _HARDNESS[rater.level(code)] for code in codes} if rater else {}
    predictor = context.campus.trained(GradePredictor)
    if predictor is None or not codes:
        return Preferences(hardness=hardness)
    forecast = predictor.forecast(transcript.record)
    ranker = context.campus.trained(CourseRanker)
    chosen = ranker.scores(transcript.record) if ranker else None
    suits = _CHOSEN * _scaled(np.log1p(forecast.evidence) if chosen is None else chosen)
    suits += _GRADE * _scaled(forecast.predicted)
    if (direction := leaning(context, transcript, topics)) is not None:
        similarity = context.campus.space.courses.vectors @ direction
        suits += _INTEREST * _scaled(similarity.astype(np.float64))
    return Preferences(dict(zip(codes, suits.tolist(), strict=True)), hardness)
