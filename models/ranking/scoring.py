"""A course's score for one student: a sum of named parts, each with its evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.grading import Status
from data.prose.wording import listed
from data.records import Attempt
from data.rules import courses_named
from models.complexity.next_level import Progression, Step
from models.complexity.rater import ComplexityRater
from models.degree.eligibility import UNKNOWN
from models.embedder import unit
from models.enrichment.schemas import StudentProfile
from models.grades.forecast import Forecast
from models.grades.predictor import GradePredictor
from models.opportunities.signals import Signal
from models.ranking.histories import Array
from models.ranking.need import Needs
from models.ranking.ranker import CourseRanker
from models.ranking.screening import Screen
from models.search.content import is_orientation
from models.space import Space

NEED, RANKER, INTEREST = "Degree need", "Ranker", "Interest"
GRADE, NEXT_LEVEL, READINESS = "Predicted grade", "Next level", "Readiness"

CLOSE, CLOSE_IN_ONE_SUBJECT = 0.6, 0.4
"""The cosines from which two courses are said to be on the same ground."""
MOST_FOR_GRADE = 0.4
_STEPS = {"repeat": 1.5, "advance": 0.9, "consolidate": 0.6}
_BUILDS = 0.4
_CREDITS_A_LEVEL = 30


@dataclass(frozen=True)
class Models:
    space: Space
    ranker: CourseRanker
    predictor: GradePredictor
    rater: ComplexityRater


def standard(values: Array) -> Array:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9))


def on_record(attempt: Attempt) -> str:
    """Such as "CS 128 (your grade: A)"."""
    if attempt.status is Status.IN_PROGRESS:
        return f"{attempt.course} (in progress)"
    grade = "credit" if attempt.points is None else f"your grade: {attempt.grade}"
    return f"{attempt.course} ({grade})" if attempt.grade else attempt.course


class Scoring:
    """Arrays have an entry for each of `codes`, all of which have passed the screen."""

    def __init__(
        self, models: Models, screen: Screen, codes: list[str], profile: StudentProfile
    ) -> None:
        self.models, self.screen, self.codes, self.profile = models, screen, codes, profile
        self.catalog, self.transcript = screen.catalog, screen.transcript
        self.record = screen.transcript.record
        points = models.space.courses
        self.rows = np.array([points.row[code] for code in codes], int)
        self.vectors = points.vectors[self.rows]
        credits = (each.attempt for each in reversed(self.transcript.credits))
        self.studied = {each.course: each for each in credits if each.course in points.row}
        """The courses that are passed or in progress, latest first."""

    @cached_property
    def needs(self) -> Needs:
        return Needs(self.screen, self.codes)

    @cached_property
    def forecast(self) -> Forecast:
        return self.models.predictor.forecast(self.record, self.codes, self.screen.term)

    @cached_property
    def progression(self) -> Progression:
        return Progression(self.catalog, self.record, self.models.rater.streams)

    @cached_property
    def steps(self) -> list[Step]:
        return self.progression.overall()

    @cached_property
    def likelihood(self) -> Array | None:
        scores = self.models.ranker.scores(self.record, "ranker", self.profile)
        return None if scores is None else scores[self.rows]

    @cached_property
    def sorarec(self) -> Array | None:
        scores = self.models.ranker.scores(self.record, "sorarec", self.profile)
        return None if scores is None else scores[self.rows]

    @cached_property
    def holistic(self) -> Array | None:
        interests = self.models.predictor.interests(self.record)
        return None if interests is None else self.vectors @ interests

    def signals(self, wishes: Signal) -> list[Signal]:
        others = [self._need(), self._ranker(), self._interest(), self._next_level(), wishes]
        grade = self._grade(np.max([each.values for each in others], axis=0))
        return [*others[:3], grade, others[3], self._readiness(), wishes]

    def _each(self, name: str, judge: Callable[[str], tuple[float, str]]) -> Signal:
        found = [judge(code) for code in self.codes]
        return Signal(name, np.array([value for value, _ in found]), lambda at: found[at][1])

    def _need(self) -> Signal:
        needs = self.needs.of
        return self._each(NEED, lambda code: (needs[code].value, needs[code].evidence))

    def popularity(self) -> Signal:
        counts = self.forecast.evidence
        largest = self.models.predictor.graders.profiles.course_count.max(initial=1)

        def evidence(at: int) -> str:
            known = counts[at] >= largest / 10
            return f"It is widely taken: {counts[at]:,} grades are on file." if known else ""

        # A course that a major names is not small merely because its grades are unpublished.
        staple = np.array([code in self.needs.majors_naming for code in self.codes]) & (counts == 0)
        share = np.where(staple & counts.any(), 0.3, counts / largest)
        return Signal(RANKER, np.log1p(100 * share) * 0.35, evidence)

    def _ranker(self) -> Signal:
        if self.likelihood is None:
            return self.popularity()
        # Anything e^7 times less likely than the likeliest course is simply unlikely.
        return Signal(
            RANKER, 0.35 * (self.likelihood - self.likelihood.max() + 7).clip(min=0), self.peers
        )

    def peers(self, at: int) -> str:
        ranker = self.models.ranker
        if self.codes[at] not in ranker.columns:
            return "Nobody on file has taken it, so it is ranked as courses with similar text are."
        # Counts from an unrelated course may be true, but they are no reason.
        peers = ranker.peers(self.related(at), self.codes[at])
        if peers is None or peers.followers < peers.students / 10:
            return ""
        how = "went on to take it" if peers.later else "took it too"
        return (
            f"Of the {peers.students:,} students who took {peers.after}, {peers.followers:,} {how}."
        )

    @cached_property
    def _merit(self) -> Array:
        """For each course studied: above 1 where the student did better than they usually do."""
        standings = self.models.predictor.standings(self.record)
        usual = np.mean(list(standings.values())) if standings else 0
        edge = np.array([standings.get(code, usual) - usual for code in self.studied])
        return np.asarray(np.exp(0.5 * edge.clip(-2, 2)))

    def closest(self, at: int) -> list[Attempt]:
        """The student's own courses that are on the same ground, the best fit first."""
        cosines = self.models.space.courses.of(self.studied) @ self.vectors[at]
        attempts, order = list(self.studied.values()), np.argsort(-cosines * self._merit**0.3)
        courses = self.catalog.courses
        same = [courses[code].subject == courses[self.codes[at]].subject for code in self.studied]
        close = cosines >= np.where(same, CLOSE_IN_ONE_SUBJECT, CLOSE)
        return [attempts[place] for place in order if close[place]]

    def _interest(self) -> Signal:
        if not self.studied:
            return Signal(INTEREST, np.zeros(len(self.codes)), lambda at: "")
        points = self.models.space.courses
        weights = self._merit * [max(self.catalog.credits(code), 0.5) for code in self.studied]
        centre = unit(weights @ (points.of(self.studied) - points.common))
        # Standardised over the catalogue, so that a filter does not change a course's interest.
        values = 0.25 * standard(points.vectors @ centre)
        if (interests := self.models.predictor.interests(self.record)) is not None:
            values += 0.15 * standard(points.vectors @ interests)

        def evidence(at: int) -> str:
            merit = dict(zip(self.studied, self._merit, strict=True))
            graded = (x for x in self.closest(at) if x.points is not None and merit[x.course] >= 1)
            sound = (x for x in graded if x.course not in self.progression.weak)
            return next((f"It is close in topic to {on_record(each)}." for each in sound), "")

        return Signal(INTEREST, values[self.rows].clip(-1, 1.2), evidence)

    def grade_range(self, at: int) -> str:
        label, forecast = self.catalog.institution.grades.label, self.forecast
        if forecast.basis(self.codes[at]) == "nothing":
            return ""
        low, high = label(forecast.low[at]), label(forecast.high[at])
        return low if low == high else f"{low} to {high}"

    def _grade(self, strongest_other: Array) -> Signal:
        """Small, never the largest part, and never held against a course that is required."""
        forecast, (bottom, top) = self.forecast, self.catalog.institution.grades.bounds
        edge = (forecast.predicted - np.median(forecast.predicted)) / (top - bottom) * 2.5
        edge *= forecast.own_grades > 0  # With none, it would only say which courses are easy.
        floor = [0 if self.needs.of[code].required else -MOST_FOR_GRADE for code in self.codes]
        values = edge.clip(floor, (strongest_other / 2).clip(0, MOST_FOR_GRADE))

        def evidence(at: int) -> str:
            span = self.grade_range(at)
            return span and f"Your grade would probably be {span}."

        return Signal(GRADE, values, evidence)

    def _prerequisites_met(self, code: str) -> list[Attempt]:
        named = courses_named(self.catalog.courses[code].rules.prerequisite)
        found = (self.transcript.passed.get(x) or self.transcript.pending.get(x) for x in named)
        return [each.attempt for each in found if each]

    def foundations(self, code: str) -> list[Attempt]:
        """The student's own attempts at the course's prerequisites, graded ones first. Where none
        has a grade yet, their own prerequisites speak for them."""
        attempts = self._prerequisites_met(code)
        if all(each.points is None for each in attempts):
            earlier = [x for each in attempts for x in self._prerequisites_met(each.course)]
            attempts += [each for each in earlier if each.points is not None]
        return sorted(dict.fromkeys(attempts), key=lambda attempt: attempt.points is None)

    def related(self, at: int) -> list[str]:
        """The student's own courses that lead to this one or are on the same ground."""
        attempts = *self.foundations(self.codes[at]), *self.closest(at)
        return list(dict.fromkeys(each.course for each in attempts))

    def _next_level(self) -> Signal:
        steps = {self.catalog.canonical(each.course): each for each in self.steps}
        unlocks = self.catalog.unlocks
        building = {later for code in self.transcript.taken for later in unlocks.get(code, ())}
        values = np.array([_BUILDS * (code in building) for code in self.codes])
        for at, code in enumerate(self.codes):
            if step := steps.get(self.catalog.canonical(code)):
                # A failed elective need not be repeated at all.
                optional = step.kind == "repeat" and code not in self.screen.named
                values[at] = _BUILDS if optional else _STEPS.get(step.kind, 0)

        def evidence(at: int) -> str:
            step = steps.get(self.catalog.canonical(self.codes[at]))
            earlier = self.foundations(self.codes[at])[:3]
            if earlier and (step is None or step.kind == "advance"):
                return f"It builds on {listed([on_record(each) for each in earlier])}."
            return step.reason if step else ""

        return Signal(NEXT_LEVEL, values, evidence)

    @cached_property
    def _reached(self) -> dict[str, int]:
        """The highest level that the student has studied in each subject."""
        levels: dict[str, int] = {}
        for course in map(self.catalog.courses.__getitem__, self.studied):
            levels[course.subject] = max(levels.get(course.subject, 0), course.level or 0)
        return levels

    @cached_property
    def _shaky(self) -> dict[str, list[Attempt]]:
        """For each course that rests on weak passes or setbacks, those attempts."""
        found: dict[str, list[Attempt]] = {}
        for attempt in dict.fromkeys((self.progression.weak | self.progression.setbacks).values()):
            for later in self.catalog.unlocks.get(attempt.course, ()):
                found.setdefault(later, []).append(attempt)
        return found

    def preparation(self, code: str) -> list[str]:
        """What to mend before the course."""
        if code not in self._shaky:
            return []
        weak = [f"{x.course} (your record shows {x.grade})" for x in self._shaky[code]]
        return [f"It relies on {listed(weak)}, so make sure of that material first."]

    def _doubts(self, code: str) -> Sequence[tuple[float, str]]:
        course, named, found = self.catalog.courses[code], code in self.screen.named, []
        if self.screen.eligibility.verdict(code) is UNKNOWN:
            found.append(
                (0.3 if named else 1.5, "It has a condition that your record can't confirm.")
            )
        found += [(1.0, advice) for advice in self.preparation(code)]
        # Only short codes such as CS 124 say anything about a year of study.
        if course.level is not None and len(course.digits) in (3, 4):
            credits = self.transcript.credits_earned + self.transcript.credits_pending
            reached = self._reached.get(course.subject, 0)
            ready = max(100 * (1 + int(credits // _CREDITS_A_LEVEL)), reached + 100)
            if (gap := (course.level - ready) / 100) > 0 and not self.transcript.graduate:
                found.append((0.7 * gap, f"At the {course.level} level it is usually taken later."))
            earlier = map(self.catalog.find, courses_named(course.rules.prerequisite))
            later = course.level >= 300 or any(x and x.subject == course.subject for x in earlier)
            if not named and later and not reached and not self.foundations(code):
                found.append((1.0, f"You have taken nothing in {course.subject} yet."))
            if not named and (not course.level or course.level == 100 < reached):
                found.append((1.5, "It is below the level that you have reached."))
        if not named and is_orientation(course.title) and self.transcript.credits_earned:
            found.append((1.5, "It is meant for new students."))
        if not named and self.catalog.credits(code) < self.catalog.institution.default_credits / 2:
            found.append((1.0, "It carries few credits."))
        if self.screen.offerings.regularity(code, self.screen.term) < 0.6:
            found.append((0.5, "It has not run regularly in that season."))
        return found

    def _readiness(self) -> Signal:
        def judge(code: str) -> tuple[float, str]:
            doubts = self._doubts(code)
            return -sum(size for size, _ in doubts), " ".join(text for _, text in doubts)

        return self._each(READINESS, judge)
