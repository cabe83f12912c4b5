"""The part of a score that comes from what the student has asked for and said of themselves."""

from collections.abc import Iterator

import numpy as np

from models.opportunities.signals import Signal
from models.ranking.histories import Array
from models.ranking.scoring import Scoring
from models.search.courses import course_shelf
from models.search.topics import Match

WISHES = "Stated wishes"

_ASKED, _LIKE = 4.0, 7.0
"""For the best match. Likeness is a narrower question, which a required course must not swamp."""
_NO_MATCH = 0.4
"""How far below the best match a course earns next to nothing."""
_OPPOSITE = {"low": "high", "high": "low"}


def _rising(values: Array, start: float, full: float) -> Array:
    return np.asarray(((values - start) / (full - start)).clip(0, 1))


def _pulls(scoring: Scoring) -> Iterator[tuple[Array, str]]:
    profile, space = scoring.record.profile, scoring.models.space
    for weight, texts, sentence in (
        (2.5, profile.interests + profile.goals, 'It fits what you told me: "{}".'),
        (-1.5, profile.dislikes, 'You told me that you dislike "{}".'),
    ):
        for text in texts:
            scores = course_shelf(space).match(text).scores[scoring.rows]
            yield weight * _rising(scores, 0.25, 0.65), sentence.format(text)
    for weight, codes, verb in (
        (2.0, profile.liked, "liked"),
        (-1.5, profile.dismissed, "turned down"),
    ):
        for code in filter(space.courses.row.__contains__, codes):
            near = _rising(scoring.vectors @ space.courses.of([code])[0], 0.4, 0.8)
            yield weight * near, f"It is like {code}, which you {verb}."


def stated_wishes(scoring: Scoring, match: Match | None, like: str) -> Signal:
    """`match` is to what this request names: a course to be `like`, or else a topic."""
    pulls = list(_pulls(scoring))
    values = np.zeros(len(scoring.codes))
    if pulls:
        stacked = np.stack([pull for pull, _ in pulls])
        values += stacked.max(axis=0).clip(min=0) + stacked.min(axis=0).clip(max=0)
    if wanted := scoring.record.profile.difficulty_preference:
        levels = np.array([scoring.models.rater.level(code) for code in scoring.codes])
        for weight, level, verb in (
            (0.5, wanted, "matches"),
            (-0.5, _OPPOSITE.get(wanted), "is against"),
        ):
            pulls.append(
                (weight * (levels == level), f"Its {level} complexity {verb} your preference.")
            )
            values += pulls[-1][0]
    required = np.array([scoring.needs.of[code].required for code in scoring.codes])
    values[required] = values[required].clip(min=0)
    if match:
        scores = match.scores[scoring.rows]
        span = _NO_MATCH / 2 if like else _NO_MATCH
        best = float(scores.max())
        values += (_LIKE if like else _ASKED) * _rising(scores, best - span, best)
        values += 0.1

    def evidence(at: int) -> str:
        if match and values[at] > 0:
            row = scoring.rows[at]
            alike = f"It is {'like' if match.plainly[row] else 'a little like'} {like}."
            return alike if like else match.sentence(row)
        agreeing = [(abs(pull[at]), text) for pull, text in pulls if pull[at] * values[at] > 0.02]
        return max(agreeing, default=(0, ""))[1]

    return Signal(WISHES, values, evidence)
