"""What the simulation takes to be true of a catalogue's courses and opportunities."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtr
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from data.catalog import Catalog
from data.grading import GradeScale
from data.programs import Group, Program
from data.rules import CourseNeeded, leaves
from models.complexity.outcomes import is_withdrawal
from models.complexity.structure import prerequisite_depths
from models.degree.offerings import offerings
from models.degree.rulebook import rulebook
from models.embedder import unit

TOPICS = 16
_TERMS_OF_HISTORY = 12


def _topics(texts: list[str], seed: int) -> NDArray[np.float32]:
    """Latent semantic analysis: interests need no more, and so no model has to be downloaded."""
    counts = HashingVectorizer(n_features=2**13, stop_words="english", alternate_sign=False)
    words = TfidfTransformer().fit_transform(counts.transform([*texts, *[""] * (TOPICS + 1)]))
    left, strengths, _ = randomized_svd(words, TOPICS + 1, n_iter=3, random_state=seed)
    return unit((left * strengths)[: len(texts), 1:])


def _grades_upwards(scale: GradeScale) -> list[tuple[str, float]]:
    if scale.letters:
        return sorted(scale.letters.items(), key=lambda each: (each[1], len(each[0])))
    bottom, top = scale.bounds
    step = 1 if top - bottom > 20 else 0.1
    return [(f"{value:g}", value) for value in np.arange(bottom, top + step / 2, step).round(1)]


class Terrain:
    """Arrays are in the order of `catalog.courses`."""

    def __init__(self, catalog: Catalog, random: np.random.Generator) -> None:
        self.catalog, self.codes = catalog, list(catalog.courses)
        self.position = {code: position for position, code in enumerate(self.codes)}
        courses = list(catalog.courses.values())
        texts = [f"{each.subject} {each.title} {each.description}" for each in courses]
        texts += [f"{each.title} {each.text[:1000]}" for each in catalog.opportunities.values()]
        topics = _topics(texts, int(random.integers(2**31)))
        self.topics, self.opportunity_topics = topics[: len(courses)], topics[len(courses) :]
        self.credits = {code: catalog.credits(code) for code in self.codes}
        depths = prerequisite_depths(catalog)
        self.year = {
            each.code: depths[each.code] / 2
            if each.level is None
            else max(each.level // 100 - 1, 0)
            for each in courses
        }
        """The year of study, from 0, that each course is meant for."""
        self.terms = self._past_terms()
        self.intake = self._intake()
        self.offered = self._offered()
        self.corequisites = {
            twin
            for course in courses
            for leaf in leaves(course.rules.prerequisite)
            if isinstance(leaf, CourseNeeded) and leaf.concurrent
            for twin in catalog.twins(leaf.course)
        }
        points_for = catalog.institution.grades.points_for
        self.minimum_points = {
            code: [(points_for(grade) or 0, later) for grade, later in asked]
            for code, asked in rulebook(catalog).minimum_grades.items()
        }
        self.running = frozenset[str]().union(*self.offered.values())
        stated = np.array(
            [{"low": -1, "high": 1}.get(each.complexity or "", 0) for each in courses]
        )
        depth = np.array([min(depths[code], 3) for code in self.codes])
        field = self.topics @ random.normal(0, 0.4, TOPICS)
        self.hardness = stated + 0.3 * (depth - 1) + field + random.normal(0, 0.6, len(courses))
        self._set_grading()
        undergraduate = [each for each in catalog.programs if not each.graduate]
        self._minors = sorted({each.code for each in undergraduate if each.kind == "minor"})
        self._majors = sorted({each.code for each in undergraduate}.difference(self._minors))
        self.electives = self._positions(self.running)
        self._pools: dict[int, tuple[frozenset[str], NDArray[np.intp]]] = {}

    def _positions(self, codes: frozenset[str]) -> NDArray[np.intp]:
        return np.array(sorted(self.position[code] for code in codes), np.intp)

    def pool(self, requirement: Group) -> tuple[frozenset[str], NDArray[np.intp]]:
        """The running courses that a requirement draws from, as codes and as positions."""
        if id(requirement) not in self._pools:
            select = self.catalog.select
            codes = self.running & frozenset[str]().union(*map(select, requirement.pool))
            codes = codes.difference(*map(select, requirement.excluding))
            self._pools[id(requirement)] = codes, self._positions(codes)
        return self._pools[id(requirement)]

    def _past_terms(self) -> list[int]:
        calendar = self.catalog.calendar
        if calendar.style == "numbered":
            return list(range(max(calendar.current - _TERMS_OF_HISTORY, 0), calendar.current + 1))
        terms = [calendar.after(calendar.current - 100 * _TERMS_OF_HISTORY)]
        while (term := calendar.after(terms[-1])) < calendar.current:
            terms.append(term)
        return [*terms[-_TERMS_OF_HISTORY:], calendar.current]

    def _offered(self) -> dict[int, frozenset[str]]:
        catalog, timetable = self.catalog, offerings(self.catalog)
        listed = [code for code, course in catalog.courses.items() if course.listed]
        taught = [
            code
            for code in listed or self.codes
            if not (catalog.courses[code].rules.shell or catalog.is_graduate(code))
        ]
        return {
            term: frozenset(code for code in taught if timetable.runs(code, term))
            for term in self.terms
        }

    def _intake(self) -> NDArray[np.float64]:
        """The share of students who enter in each term: most in the year's last regular season."""
        calendar = self.catalog.calendar
        main = [calendar.season(term) == calendar.regular_seasons[-1] for term in self.terms]
        weights: NDArray[np.float64] = np.where(main, 6.0, 1.0)
        weights /= weights.sum()
        return weights

    def draw_programs(self, random: np.random.Generator, year: int | None) -> list[Program]:
        """A major and, for a fifth of students, a minor, where the catalogue has them."""
        drawn: list[Program] = []
        # Where a large catalogue describes only a few majors, the rest of it needs students too.
        declaring = 1.0 if 100 * len(self._majors) >= len(self.running) else 0.5
        for codes, chance in ((self._majors, declaring), (self._minors, 0.2)):
            if codes and random.random() < chance:
                program = self.catalog.find_program(codes[random.integers(len(codes))], year)
                if program and not any(program.code.startswith(each.code) for each in drawn):
                    drawn.append(program)
        return drawn

    def field(self, programs: list[Program]) -> NDArray[np.intp]:
        """The courses of the first program's narrowest pool of electives."""
        own = [each for program in programs[:1] for each in program.requirements if not each.shares]
        pools = [self.pool(each)[1] for each in own]
        return min((pool for pool in pools if len(pool) > 2), key=len, default=self.electives)

    def _set_grading(self) -> None:
        """Each course's cumulative share of each grade: as published, or else from its hardness."""
        scale = self.catalog.institution.grades
        grades = _grades_upwards(scale)
        self.grades = [grade for grade, _ in grades]
        self.points = np.array([points for _, points in grades])
        # On a ruler where the pass mark is 0 and the top grade 1, a typical mean is about 0.68.
        height = (self.points - scale.pass_points) / max(scale.bounds[1] - scale.pass_points, 1e-9)
        upper_edges = np.append((height[:-1] + height[1:]) / 2, np.inf)
        typical = (0.68 if scale.letters else 0.5) - 0.09 * self.hardness
        failing = np.clip(0.03 + 0.02 * self.hardness, 0.005, 0.2)[:, None]
        failed = np.minimum((np.arange(len(grades)) + 1) / max(int((height < 0).sum()), 1), 1)
        curve = ndtr((upper_edges - typical[:, None]) / 0.26)
        self.cumulative: NDArray[Any] = failing * failed + (1 - failing) * curve
        self.withdrawal = next((x for x in scale.no_credit if is_withdrawal(x, scale)), None)
        self.withdrawing = np.clip(0.03 + 0.015 * self.hardness, 0.005, 0.15)

        counts, withdrawn = np.zeros_like(self.cumulative), np.zeros(len(self.codes))
        named = {grade: place for place, grade in enumerate(self.grades)}
        published = self.catalog.distributions.group_by("course", "grade").agg(pl.sum("count"))
        for course, grade, count in published.iter_rows():
            if is_withdrawal(grade, scale):
                withdrawn[self.position[course]] += count
            elif (points := scale.points_for(grade)) is not None:
                place = named.get(grade, int(np.abs(self.points - points).argmin()))
                counts[self.position[course], place] += count
        sizes = counts.sum(1)
        self.published = sizes > 0
        turns = [sum(code in offered for offered in self.offered.values()) for code in self.codes]
        self.popularity = (np.log1p(sizes) + 2 * np.log1p(turns)).astype(np.float32)
        if self.published.any():
            known = self.published
            self.cumulative[known] = counts[known].cumsum(1) / sizes[known, None]
            self.withdrawing[known] = withdrawn[known] / (sizes + withdrawn)[known]
            means = counts[known] @ self.points / sizes[known]
            self.hardness[known] = (means.mean() - means) / max(means.std(), 0.1)
