"""The part of a score that comes from what the student has asked for and said of themselves."""

from collections.abc import Iterator, Mapping

import numpy as np

from models.opportunities.interest import Signal
from models.ranking.histories import Array
from models.ranking.scoring import Scoring

WISHES = "Stated wishes"

_ASKED = 4.0
_FOR_EACH_COSINE = 10.0
_OPPOSITE = {"low": "high", "high": "low"}


def _likeness(scoring: Scoring, vector: Array, start: float, full: float) -> Array:
    """0 up to the cosine `start`, rising to 1 at `full`."""
    return np.asarray(((scoring.vectors @ vector - start) / (full - start)).clip(0, 1))


def _pulls(scoring: Scoring) -> Iterator[tuple[Array, str]]:
    profile, space = scoring.record.profile, scoring.models.space
    for text in (*profile.interests, *profile.goals):
        near = _likeness(scoring, space.embedder.embed_query(text), 0.25, 0.55)
        yield 2.5 * near, f'It fits what you told me: "{text}".'
    for text in profile.dislikes:
        near = _likeness(scoring, space.embedder.embed_query(text), 0.25, 0.55)
        yield -1.5 * near, f'You told me that you dislike "{text}".'
    for weight, codes, verb in (
        (2.0, profile.liked, "liked"),
        (-1.5, profile.dismissed, "turned down"),
    ):
        for code in filter(space.courses.row.__contains__, codes):
            near = _likeness(scoring, space.courses.of([code])[0], 0.4, 0.8)
            yield weight * near, f"It is like {code}, which you {verb}."


def stated_wishes(
    scoring: Scoring, relevance: Mapping[str, float] | None, topic: str, like: str
) -> Signal:
    """`relevance` is to what this request names: a course to be `like`, or else a `topic`."""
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
    if relevance:
        match = np.array([relevance[code] for code in scoring.codes])
        asked = (_ASKED + _FOR_EACH_COSINE * (match - match.max())).clip(min=0.1)
        sentences = (
            (f"It is like {like}.",) * 2
            if like
            else (f'It is about "{topic}".', f'It touches on "{topic}".')
        )
        central = asked >= _ASKED / 2
        pulls += zip((asked * central, asked * ~central), sentences, strict=True)
        values += asked

    def evidence(at: int) -> str:
        agreeing = [(abs(pull[at]), text) for pull, text in pulls if pull[at] * values[at] > 0.02]
        return max(agreeing, default=(0, ""))[1]

    return Signal(WISHES, values, evidence)
