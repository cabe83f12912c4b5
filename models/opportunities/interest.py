"""Scores opportunities for one student as a sum of named parts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from data.codes import with_title
from data.grading import Status
from data.recommendations import Part, Scored
from data.records import Attempt, StudentRecord
from models.embedder import Vectors, unit
from models.grades.history import Array
from models.grades.predictor import GradePredictor
from models.space import Space

_GRADES, _PROGRAM = "Interest shown by grades", "Your program"
RELATED = 0.25
"""The cosine below which two texts are not said to be about the same thing."""

_CLEARLY_RELATED = 0.4
_USUAL_SPREAD = 0.1
_POOR = -1.0
"""The z-score from which a course is no reason to do more of the same."""
_FEW_GRADES = 4
_RELATES = "It relates to "


@dataclass(frozen=True)
class Signal:
    name: str
    values: Array
    """For every opportunity in the space."""
    evidence: Callable[[int], str]


def _joined(sentences: list[str]) -> str:
    if len(sentences) == 2 and all(each.startswith(_RELATES) for each in sentences):
        return f"{sentences[0][:-1]}, and to {sentences[1].removeprefix(_RELATES)}"
    return " ".join(sentences)


class InterestScores:
    """Each part is a cosine, less its mean over all opportunities, times a weight."""

    def __init__(
        self,
        space: Space,
        predictor: GradePredictor,
        record: StudentRecord,
        topic: str | None = None,
        avoid: Sequence[str] = (),
        grades_only: bool = False,
    ) -> None:
        self._space, self._record = space, record
        self._vectors = space.opportunities.vectors
        self._standings = predictor.standings(record)
        studied = (Status.PASSED, Status.CREDIT, Status.IN_PROGRESS, Status.PLANNED)
        self._courses = {
            each.course: each
            for each in record.attempts
            if each.status in studied and each.course in space.courses.row
        }
        self._interests = predictor.interests(record)
        self.on_topic = np.ones(len(self._vectors), bool)
        signals = [self._grades()]
        if topic:
            self.on_topic = self._vectors @ space.embedder.embed_query(topic) >= RELATED
            signals.append(self._words("Topic", 4.0, [topic], 'It is about "{}".'))
        for text in avoid:
            self.on_topic &= self._vectors @ space.embedder.embed_query(text) < RELATED
        if not grades_only:
            profile = record.profile
            stated = [*profile.interests, *profile.goals]
            signals += [
                self._coursework(),
                self._program(),
                self._words(
                    "Stated interests", 2.0, stated, 'You said you are interested in "{}".'
                ),
                self._liked(),
                self._dislikes(),
            ]
        self.signals = [signal for signal in signals if signal]
        self.total: Array = sum(
            (each.values for each in self.signals), np.zeros(len(self._vectors))
        )

    def _part(self, cosines: Array, weight: float) -> Array:
        part: Array = weight * (cosines - cosines.mean()) / _USUAL_SPREAD
        return part

    def _nearest(
        self,
        name: str,
        weight: float,
        vectors: Vectors,
        sentences: Sequence[str],
        least: float = RELATED,
    ) -> Signal | None:
        if not sentences:
            return None
        cosines = self._vectors @ vectors.T

        def evidence(item: int) -> str:
            return sentences[cosines[item].argmax()] if cosines[item].max() >= least else ""

        return Signal(name, self._part(cosines.max(1), weight), evidence)

    def _words(self, name: str, weight: float, texts: list[str], sentence: str) -> Signal | None:
        vectors = np.array([self._space.embedder.embed_query(text) for text in texts])
        return self._nearest(name, weight, vectors, [sentence.format(text) for text in texts])

    def _dislikes(self) -> Signal | None:
        """Only resemblance counts: to be unlike a dislike is no merit."""
        texts = self._record.profile.dislikes
        found = self._words("Dislikes", 3.0, texts, 'You said you dislike "{}".')
        return found and Signal(found.name, -np.maximum(found.values - 3, 0), found.evidence)

    def _liked(self) -> Signal | None:
        space, record = self._space, self._record
        sentences = {
            each.opportunity: "It is like {}, which you took part in."
            for each in record.participations
        }
        sentences |= dict.fromkeys(record.profile.liked, "It is like {}, which you liked.")
        found = [
            (points.vectors[points.row[item]], sentence.format(things[item].title or item))
            for points, things in (
                (space.opportunities, space.catalog.opportunities),
                (space.courses, space.catalog.courses),
            )
            for item, sentence in sentences.items()
            if item in things
        ]
        vectors = np.array([vector for vector, _ in found])
        return self._nearest("What you liked", 0.7, vectors, [text for _, text in found])

    def _program(self) -> Signal | None:
        found = map(self._space.catalog.find_program, self._record.programs)
        names = [program.name for program in found if program]
        if not names:
            return None
        sentences = [f"It is in the field of your program, {name}." for name in names]
        vectors = self._space.programs.of(names)
        return self._nearest(_PROGRAM, 0.6, vectors, sentences, _CLEARLY_RELATED)

    def _coursework(self) -> Signal | None:
        """What a student chose to study, the courses in which they did well counting most."""
        if not self._courses:
            return None
        catalog, codes = self._space.catalog, list(self._courses)
        # A course that went badly counts a little against its topic.
        merit = np.clip(self._merits(codes) - _POOR, -0.3, None)
        weights = merit * np.clip([catalog.credits(code) for code in codes], 0.5, 3)
        if weights.sum() <= 0:
            return None
        # What all course descriptions have in common says nothing about this student.
        common = self._space.courses.vectors.mean(0) / 2
        centre = unit(weights @ (self._space.courses.of(codes) - common))
        values = self._part(self._vectors @ centre, 1.0)
        return Signal("Your courses", values, lambda item: self._course_sentence(item, codes))

    def _grades(self) -> Signal | None:
        """The holistic regressor's predicted grade for the opportunity, read as interest."""
        if self._interests is None:
            return None
        count, usual = len(self._standings), np.mean(list(self._standings.values()))
        strong = [code for code in self._courses if self._standings.get(code, -np.inf) > usual]
        values = self._part(self._vectors @ self._interests, count / (count + _FEW_GRADES))
        return Signal(_GRADES, values, lambda item: self._course_sentence(item, strong))

    def _closest(self, item: int, codes: list[str]) -> list[Attempt]:
        cosines = self._space.courses.of(codes) @ self._vectors[item]
        merits = self._merits(codes)
        order = np.argsort(-(cosines + 0.05 * merits))
        supports = (cosines >= RELATED) & (merits > _POOR)
        return [self._courses[codes[place]] for place in order[supports[order]][:2]]

    def _merits(self, codes: list[str]) -> Array:
        """The z-scores, where a course with no grade counts as a little below average."""
        return np.clip([self._standings.get(code, -0.3) for code in codes], -2.5, 1.5)

    def _course_sentence(self, item: int, codes: list[str]) -> str:
        for attempt in self._closest(item, codes):
            title = self._space.catalog.courses[attempt.course].title
            how = {
                Status.PASSED: f"where you got {attempt.grade}",
                Status.CREDIT: "for which you have credit",
                Status.IN_PROGRESS: "which you are taking",
                Status.PLANNED: "for which you are registered",
            }[attempt.status]
            named = with_title(attempt.course, title)
            return f"{_RELATES}{named}, {how}."
        return ""

    def scored(self, item: int) -> Scored:
        opportunity = self._space.catalog.opportunities[self._space.opportunities.ids[item]]
        parts = [
            Part(name=each.name, value=float(each.values[item]), evidence=each.evidence(item))
            for each in self.signals
        ]
        support = sorted((part for part in parts if part.value > 0), key=lambda part: -part.value)
        # The student's own grades make the better reason, so the program is named last.
        support.sort(key=lambda part: part.name == _PROGRAM)
        reasons = list(dict.fromkeys(part.evidence for part in support if part.evidence))
        views = {}
        if by_grades := next((part for part in parts if part.name == _GRADES), None):
            side = "Above" if by_grades.value > 0 else "Below"
            views["holistic"] = f"{side} average interest, going by your grades"
        fallback = (
            "It is a loose match to your record as a whole." if support else "It adds variety."
        )
        return Scored(
            id=opportunity.id,
            title=opportunity.title,
            score=sum(part.value for part in parts),
            parts=parts,
            reason=_joined(reasons[:2]) or fallback,
            examples=[each.course for each in self._closest(item, list(self._courses))],
            views=views,
        )
