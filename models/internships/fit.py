"""Scores every posting for one student as a sum of named parts."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from data.codes import with_title
from data.frames import OUTCOMES
from data.grading import Status
from data.prose.wording import listed
from data.recommendations import Part, Scored
from data.records import StudentRecord
from models.grades.history import Array
from models.internships.features import merit, studied
from models.internships.matcher import InternshipMatcher
from models.internships.vocabulary import skills_in
from models.opportunities.interest import Signal

Outcome = Literal["technical", "professional", "confidence", "leadership", "identity", "commitment"]
OUTCOME_NAMES = dict(zip(OUTCOMES, (
    "technical learning", "professional learning", "confidence", "leadership",
    "professional identity", "commitment to the field",
), strict=True))  # fmt: skip

ON_TOPIC = 0.39
"""The closeness below which a posting is not said to be about something."""
_OUTCOMES = "Predicted outcomes"
_SQUARELY = 0.47
_CLOSE_COURSE = 0.3
_SKILL_BONUS = 0.18
_USUAL_SPREAD = 0.1
_SUPPORTING_COURSES = 3


def _part(values: Array, weight: float) -> Array:
    return np.asarray(weight * (values - values.mean()) / _USUAL_SPREAD)


class Fit:
    """With `outcomes_only`, the score is the hybrid's predicted rating and nothing else."""

    def __init__(
        self,
        matcher: InternshipMatcher,
        record: StudentRecord,
        topic: str | None = None,
        avoid: Sequence[str] = (),
        outcome: Outcome | None = None,
        outcomes_only: bool = False,
    ) -> None:
        self.matcher, self.record = matcher, record
        self._board, self._space, self._outcome = matcher.board, matcher.space, outcome
        self.courses = studied(matcher.space, record)
        self.predicted = matcher.outcomes(record)
        profile = record.profile
        self.on_topic = self._about(topic) if topic else None
        self.topic_met = not topic or self._closeness(topic).max() >= _SQUARELY
        self.avoided = {text: self._about(text) for text in avoid}
        signals = [self._outcomes()]
        if not (outcomes_only and signals[0]):
            stated = list(dict.fromkeys(profile.goals + profile.interests))
            signals += [
                self._wishes("Topic", 3.0, [topic] if topic else [], 'It is about "{}".'),
                self._wishes(
                    "Your goals", 0.5 if topic else 2.0, stated, 'It fits "{}", as you asked.'
                ),
                self._coursework(),
                self._skills(),
                self._program(),
                self._liked(),
                self._dislikes(),
            ]
        self.signals = [signal for signal in signals if signal]
        self.personal = any(each.name != _OUTCOMES for each in self.signals) or bool(
            self.courses or record.participations
        )
        """False where nothing is known of the student."""
        empty = np.zeros(len(self._board.postings))
        self.total: Array = sum((signal.values for signal in self.signals), empty)

    def _closeness(self, text: str) -> Array:
        """Likeness in meaning, and more where the posting asks for skills that the text implies."""
        board, vector = self._board, self._space.embedder.embed_query(text)
        implied = {
            skill: min(max((float(meaning @ vector) - 0.3) / 0.3, 0), 1)
            for skill, meaning in self.matcher.course_skills.meanings.items()
        }
        marked = board.marked(implied | dict.fromkeys(skills_in(text), 1.0))
        return np.asarray(
            board.vectors @ vector + _SKILL_BONUS * np.minimum(board.demands @ marked, 1)
        )

    def _about(self, text: str) -> NDArray[np.bool_]:
        closeness = self._closeness(text)
        return np.asarray(closeness >= max(ON_TOPIC, 0.55 * closeness.max()))

    def _wishes(self, name: str, weight: float, texts: list[str], sentence: str) -> Signal | None:
        if not texts:
            return None
        closeness = np.column_stack([self._closeness(text) for text in texts])

        def evidence(row: int) -> str:
            best = closeness[row].argmax()
            return sentence.format(texts[best]) if closeness[row, best] >= ON_TOPIC else ""

        return Signal(name, _part(closeness.max(axis=1) - self._board.vagueness, weight), evidence)

    def _dislikes(self) -> Signal | None:
        found = self._wishes("Dislikes", 3.0, self.record.profile.dislikes, 'You dislike "{}".')
        return found and Signal(found.name, -np.maximum(found.values - 3, 0), found.evidence)

    @cached_property
    def _course_likeness(self) -> Array:
        return np.asarray(self._board.vectors @ self._space.courses.of(self.courses).T)

    @cached_property
    def _course_support(self) -> Array:
        """A good grade and a higher level say more about where a student is heading."""
        catalog = self._space.catalog
        weights = [
            (0.7 + 0.3 * merit(self._space, attempt))
            * (0.68 + 0.08 * min((catalog.courses[code].level or 200) // 100, 4))
            for code, attempt in self.courses.items()
        ]
        # A course that resembles every posting a little cannot tell them apart.
        likeness = self._course_likeness
        return np.asarray((likeness - likeness.mean(axis=0) / 2) * weights)

    def closest_courses(self, row: int) -> list[str]:
        codes, order = list(self.courses), np.argsort(-self._course_support[row])
        close = [
            codes[place] for place in order if self._course_likeness[row, place] >= _CLOSE_COURSE
        ]
        return close[:_SUPPORTING_COURSES]

    def _course_in_words(self, code: str) -> str:
        attempt, title = self.courses[code], self._space.catalog.courses[code].title
        how = {
            Status.PASSED: f"where you got {attempt.grade}",
            Status.CREDIT: "for which you have credit",
            Status.IN_PROGRESS: "which you are taking",
        }.get(attempt.status, "which you say you have taken")
        return f"{with_title(code, title)}, {how}"

    def _coursework(self) -> Signal | None:
        if not self.courses:
            return None

        def evidence(row: int) -> str:
            close = self.closest_courses(row)
            return f"It builds on {self._course_in_words(close[0])}." if close else ""

        best = np.sort(self._course_support, axis=1)[:, -_SUPPORTING_COURSES:]
        return Signal(
            "Your courses", _part(best.mean(axis=1) - self._board.vagueness, 1.6), evidence
        )

    @cached_property
    def skills(self) -> dict[str, str]:
        """Each skill that the student's courses teach, with the course that shows it best."""
        taught = self.matcher.course_skills.taught_in
        ranked = sorted(
            (attempt.status != Status.IN_PROGRESS, strength, skill, code)
            for code, attempt in self.courses.items()
            for skill, strength in taught[code].items()
        )
        return {skill: code for _, _, skill, code in ranked}

    def _skills(self) -> Signal | None:
        held = self._board.marked(dict.fromkeys(self.skills, 1.0))
        if not held.any():
            return None

        def evidence(row: int) -> str:
            met = [skill for skill in self._board.postings[row].skills if skill in self.skills]
            return f"It asks for {listed(met[:3])}, which your courses cover." if met else ""

        demands, rarity = self._board.demands, self._board.rarity
        share = demands @ (held * rarity) / (demands @ rarity + 2 * rarity.mean())
        return Signal("Your skills", _part(share, 0.5), evidence)

    def _nearest(self, name: str, weight: float, vectors: Array, sentences: list[str]) -> Signal:
        cosines = self._board.vectors @ vectors.T

        def evidence(row: int) -> str:
            return sentences[cosines[row].argmax()] if cosines[row].max() >= ON_TOPIC else ""

        return Signal(name, _part(cosines.max(axis=1), weight), evidence)

    def _program(self) -> Signal | None:
        names = [
            each.name
            for each in map(self._space.catalog.find_program, self.record.programs)
            if each
        ]
        sentences = [f"It is in the field of your program, {name}." for name in names]
        vectors = self._space.programs.of(names) if names else None
        return None if vectors is None else self._nearest("Your program", 0.4, vectors, sentences)

    def _liked(self) -> Signal | None:
        board = self._board
        rows = [board.row[each] for each in self.record.profile.liked if each in board.row]
        sentences = [
            f"It is like {board.opportunities[row].title}, which you liked." for row in rows
        ]
        return (
            self._nearest("What you liked", 0.7, board.vectors[rows], sentences) if rows else None
        )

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

        return Signal(_OUTCOMES, _part(values, 1.0 if outcome else 0.15), evidence)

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
        parts = [
            Part(name=each.name, value=float(each.values[row]), evidence=each.evidence(row))
            for each in self.signals
        ]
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
