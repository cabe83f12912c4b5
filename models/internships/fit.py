"""Scores every posting for one student as a sum of named parts."""

from collections import Counter
from datetime import date
from functools import cached_property
from typing import Literal

import numpy as np

from data.frames import OUTCOMES
from data.prose.wording import listed
from data.recommendations import Scored
from data.records import StudentRecord
from models.grades.history import Array
from models.internships.features import merit, studied
from models.internships.matcher import InternshipMatcher
from models.opportunities.signals import COURSES, Signal, Signals, weighed
from models.search.content import is_orientation

Outcome = Literal["technical", "professional", "confidence", "leadership", "identity", "commitment"]
OUTCOME_NAMES = dict(zip(OUTCOMES, (
    "technical learning", "professional learning", "confidence", "leadership",
    "professional identity", "commitment to the field",
), strict=True))  # fmt: skip

SKILLS, PREDICTED = "Your skills", "Predicted outcomes"
_CLOSE_COURSE = 0.36
_SUPPORTING_COURSES = 3


class Fit(Signals):
    """With `outcomes_only`, the score is the hybrid's predicted rating and nothing else."""

    def __init__(
        self,
        matcher: InternshipMatcher,
        record: StudentRecord,
        today: date,
        topic: str | None = None,
        outcome: Outcome | None = None,
        outcomes_only: bool = False,
    ) -> None:
        super().__init__(matcher.space, matcher.shelf, record)
        self.matcher, self._board, self._outcome = matcher, matcher.board, outcome
        self.courses = {
            code: attempt
            for code, attempt in studied(matcher.space, record).items()
            if not is_orientation(matcher.space.catalog.courses[code].title)
        }
        self.skills = matcher.course_skills.learned(self.courses)
        self.predicted = matcher.outcomes(record)
        self.topic = self.shelf.match(topic) if topic else None
        self.add([self._outcomes()])
        self.personal = bool(self.courses or record.participations)
        """False where nothing is known of the student."""
        if not (outcomes_only and self.signals):
            wishes = [self._topic(self.topic, 3.0), self._stated(0.5 if topic else 2.0)]
            wishes += [self._program(0.35), self._liked()]
            self.personal |= any(wishes)
            self.add([*wishes, self._coursework(), self._skills()])
            self.add([self._dislikes(), self._timing(today)])

    @cached_property
    def _course_likeness(self) -> Array:
        return np.asarray(self._board.vectors @ self.matcher.course_skills.vectors(self.courses).T)

    @cached_property
    def _weights(self) -> dict[str, float]:
        """A good grade, a higher level and more of the subject say where a student is heading."""
        courses = self.space.catalog.courses
        subjects = Counter(courses[code].subject for code in self.courses)
        most = max(subjects.values(), default=1)
        return {
            code: (0.7 + 0.3 * merit(self.space, attempt))
            * (0.44 + 0.14 * min((courses[code].level or 200) // 100, 4))
            * (0.6 + 0.4 * subjects[courses[code].subject] / most)
            for code, attempt in self.courses.items()
        }

    @cached_property
    def _course_support(self) -> Array:
        """A course that resembles every posting a little cannot tell them apart."""
        likeness = self._course_likeness
        return np.asarray((likeness - likeness.mean(axis=0) / 2) * [*self._weights.values()])

    def closest_courses(self, row: int) -> list[str]:
        codes, order = list(self.courses), np.argsort(-self._course_support[row])
        close = [
            codes[place] for place in order if self._course_likeness[row, place] >= _CLOSE_COURSE
        ]
        return close[:_SUPPORTING_COURSES]

    def _coursework(self) -> Signal | None:
        if not self.courses:
            return None

        def evidence(row: int) -> str:
            close = self.closest_courses(row)
            return f"It builds on {self.course_in_words(self.courses[close[0]])}." if close else ""

        best = np.sort(self._course_support, axis=1)[:, -_SUPPORTING_COURSES:]
        return Signal(COURSES, weighed(best.mean(axis=1) - self._board.vagueness, 1.6), evidence)

    def _skills(self) -> Signal | None:
        taught = self.matcher.course_skills.taught_in
        # A skill that a course is about says more than one that it mentions.
        held = self._board.marked(
            {
                skill: max(
                    min(taught[code].get(skill, 0), 1) * x for code, x in self._weights.items()
                )
                for skill in self.skills
            }
        )
        if not held.any():
            return None

        def evidence(row: int) -> str:
            met = [skill for skill in self._board.postings[row].skills if skill in self.skills]
            return f"It asks for {listed(met[:3])}, which your courses cover." if met else ""

        demands, rarity = self._board.demands, self._board.rarity
        share = demands @ (held * rarity) / (demands @ rarity + 2 * rarity.mean())
        return Signal(SKILLS, weighed(share, 0.75), evidence)

    def outcomes_of(self, row: int) -> dict[str, float]:
        """Empty without outcome data."""
        values = () if self.predicted is None else self.predicted[row]
        named = zip(OUTCOMES, values, strict=False)
        return {name: round(float(value), 1) for name, value in named if not np.isnan(value)}

    def _outcomes(self) -> Signal | None:
        if self.predicted is None:
            return None
        outcome = self._outcome if self._outcome in self.outcomes_of(0) else None
        if outcome:
            values = self.predicted[:, OUTCOMES.index(outcome)]
        else:
            values = np.nanmean(self.predicted, axis=1)

        def evidence(row: int) -> str:
            what = OUTCOME_NAMES[outcome] if outcome else "the six outcomes on average"
            return (
                f"From past placements, I expect you would rate it {values[row]:.1f} for {what}, "
                f"against {values.mean():.1f} for a typical posting."
            )

        return Signal(PREDICTED, weighed(values, 1.0 if outcome else 0.15), evidence)

    def _similar_placements(self, row: int) -> list[str]:
        """The student's own placements and well-attended ones that resemble this posting."""
        board, outcome = self._board, self._outcome or "technical"
        sentences = {
            posting: f"rated {ratings[outcome].mean:.1f} for {OUTCOME_NAMES[outcome]} "
            f"by {ratings[outcome].students} students"
            for posting, ratings in self.matcher.peer_ratings.items()
            if outcome in ratings
        }
        sentences |= {each.opportunity: "your own placement" for each in self.record.participations}
        rows = [board.row[posting] for posting in sentences if posting in board.row]
        cosines = board.vectors[rows] @ board.vectors[row]
        alike = [
            board.opportunities[rows[at]] for at in np.argsort(-cosines)[:2] if cosines[at] >= 0.55
        ]
        return [f"{each.title} ({sentences[each.id]})" for each in alike]

    def scored(self, row: int) -> Scored:
        opportunity = self._board.opportunities[row]
        parts = self.parts(row)
        support = [part for part in parts if part.value > 0 and part.evidence]
        reasons = [part.evidence for part in sorted(support, key=lambda part: -part.value)]
        predicted = [f"{OUTCOME_NAMES[name]} {x:.1f}" for name, x in self.outcomes_of(row).items()]
        return Scored(
            id=opportunity.id,
            title=opportunity.title,
            score=sum(part.value for part in parts),
            parts=parts,
            reason=" ".join(reasons[:2]) or "Little in your record points to it, but it is open.",
            examples=self.closest_courses(row) + self._similar_placements(row),
            views={"wil": f"Predicted ratings: {', '.join(predicted)}"} if predicted else {},
        )
