"""The parts of a score that listings of every kind share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from data.codes import with_title
from data.grading import Status
from data.recommendations import Part
from data.records import Attempt, StudentRecord
from models.embedder import Vectors
from models.grades.history import Array
from models.opportunities.openings import past_season
from models.search.topics import Match, Shelf
from models.space import Space

TOPIC, STATED, COURSES, PROGRAM = "Topic", "Stated interests", "Your courses", "Your program"
LIKED, DISLIKES, TIMING = "What you liked", "Dislikes", "Timing"

_USUAL_SPREAD = 0.1
_CLEARLY_RELATED = 0.4
_OUT_OF_SEASON = -0.5


@dataclass(frozen=True)
class Signal:
    name: str
    values: Array
    """For every item that is scored."""
    evidence: Callable[[int], str]


def weighed(cosines: Array, weight: float) -> Array:
    return np.asarray(weight * (cosines - cosines.mean()) / _USUAL_SPREAD)


class Signals:
    """Most parts are a likeness, less its mean over the shelf, times a weight."""

    def __init__(self, space: Space, shelf: Shelf, record: StudentRecord) -> None:
        self.space, self.shelf, self.record = space, shelf, record
        self.signals: list[Signal] = []
        self.total: Array = np.zeros(len(shelf.points.ids))

    def add(self, signals: Iterable[Signal | None]) -> None:
        for signal in filter(None, signals):
            self.signals.append(signal)
            self.total = self.total + signal.values

    def parts(self, row: int) -> list[Part]:
        """A likeness that is below average is no evidence, for or against."""
        return [
            Part(name=each.name, value=value, evidence=each.evidence(row) if telling else "")
            for each in self.signals
            for value in [float(each.values[row])]
            for telling in [value < 0 if each.name in (DISLIKES, TIMING) else value > 0]
        ]

    def _topic(self, match: Match | None, weight: float) -> Signal | None:
        return Signal(TOPIC, weighed(match.scores, weight), match.sentence) if match else None

    def _said(self, name: str, weight: float, texts: Sequence[str], sentence: str) -> Signal | None:
        if not texts:
            return None
        matches = [self.shelf.match(text) for text in texts]
        scores = np.stack([each.scores for each in matches])

        def evidence(row: int) -> str:
            best = matches[scores[:, row].argmax()]
            telling = best.about[row] or best.scores[row] >= self.shelf.close
            return sentence.format(best.part[row]) if telling else ""

        return Signal(name, weighed(scores.max(axis=0), weight), evidence)

    def _stated(self, weight: float) -> Signal | None:
        profile = self.record.profile
        texts = list(dict.fromkeys(profile.interests + profile.goals))
        return self._said(STATED, weight, texts, 'It fits what you told me: "{}".')

    def _dislikes(self) -> Signal | None:
        """Only resemblance counts: to be unlike a dislike is no merit."""
        found = self._said(DISLIKES, 3.0, self.record.profile.dislikes, 'You dislike "{}".')
        return found and Signal(found.name, -np.maximum(found.values - 3, 0), found.evidence)

    def _nearest(self, name: str, weight: float, known: dict[str, Vectors]) -> Signal | None:
        """`known` has a sentence for each vector."""
        if not known:
            return None
        cosines = self.shelf.points.vectors @ np.array([*known.values()]).T

        def evidence(row: int) -> str:
            return [*known][cosines[row].argmax()] if cosines[row].max() >= _CLEARLY_RELATED else ""

        return Signal(name, weighed(cosines.max(axis=1), weight), evidence)

    def _program(self, weight: float) -> Signal | None:
        programs = filter(None, map(self.space.catalog.find_program, self.record.programs))
        names = [each.name for each in programs]
        sentences = (f"It is in the field of your program, {name}." for name in names)
        vectors = self.space.programs.of(names) if names else ()
        return self._nearest(PROGRAM, weight, dict(zip(sentences, vectors, strict=True)))

    def _liked(self) -> Signal | None:
        catalog, record = self.space.catalog, self.record
        verbs = {each.opportunity: "took part in" for each in record.participations}
        verbs |= dict.fromkeys(record.profile.liked, "liked")
        known = {
            f"It is like {things[item].title or item}, which you {verb}.": points.of([item])[0]
            for points, things in (
                (self.shelf.points, catalog.opportunities),
                (self.space.courses, catalog.courses),
            )
            for item, verb in verbs.items()
            if item in points.row
        }
        return self._nearest(LIKED, 0.7, known)

    def _timing(self, today: date) -> Signal | None:
        """Only the `deadline` column closes a listing, since a title may be left from last year."""
        over = past_season(self.space.catalog, today)
        ids = self.shelf.points.ids
        marked = self.shelf.mask(filter(self.shelf.points.row.__contains__, over))
        signal = Signal(TIMING, _OUT_OF_SEASON * marked, lambda row: over.get(ids[row], ""))
        return signal if marked.any() else None

    def course_in_words(self, attempt: Attempt) -> str:
        how = {
            Status.PASSED: f"where you got {attempt.grade}",
            Status.CREDIT: "for which you have credit",
            Status.IN_PROGRESS: "which you are taking",
            Status.PLANNED: "for which you are registered",
        }.get(attempt.status, "which you say you have taken")
        title = self.space.catalog.courses[attempt.course].title
        return f"{with_title(attempt.course, title)}, {how}"
