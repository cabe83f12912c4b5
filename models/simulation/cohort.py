"""A seeded cohort for any catalogue. It shows how Cairn behaves, and never how accurate it is."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtr

from data import frames
from data.catalog import Catalog
from data.dataset import Dataset
from data.errors import InvalidInputError
from data.grading import Status
from data.progress import track
from data.records import Attempt
from models.embedder import unit
from models.simulation.enrolment import Student
from models.simulation.lms import activity_rows, event_rows
from models.simulation.placements import placements
from models.simulation.terrain import TOPICS, Terrain
from models.simulation.wishes import Wishes

_CASELOAD = 40
_MOST_WITH_DATED_ROWS = 2000
_TERMS_WITH_ACTIVITY = 2


class _Cohort:
    def __init__(self, terrain: Terrain, size: int, random: np.random.Generator) -> None:
        self.terrain, self.random = terrain, random
        self.ability = random.normal(size=size)
        self.interests = np.zeros((size, TOPICS), np.float32)
        self.students = [self._admit(number) for number in track(range(size), "Admitting students")]
        self._takers, self._total, self._squares = np.zeros((3, len(terrain.codes)))

    def _admit(self, number: int) -> Student:
        terrain, random, catalog = self.terrain, self.random, self.terrain.catalog
        entry = terrain.terms[int(random.choice(len(terrain.terms), p=terrain.intake))]
        programs = terrain.draw_programs(random, catalog.calendar.year(entry))
        # An interest in one course of their field, and a lesser one in a course of any.
        favourites = [random.choice(terrain.field(programs)), random.choice(terrain.electives)]
        interest = self.interests[number] = unit(np.array([1, 0.7]) @ terrain.topics[favourites])
        chance = -np.log(random.standard_exponential(len(terrain.codes), np.float32) + 1e-9)
        wishes = Wishes(terrain, 3 * terrain.topics @ interest + terrain.popularity + chance)
        for program in programs:
            wishes.follow(program)
        limits = catalog.institution.credits_per_term
        load = limits.min + (limits.max - limits.min) * random.uniform(0.5, 1)
        goal = max((each.credits or 0 for each in programs), default=0) or 4 * (
            limits.min + limits.max
        )
        codes = tuple(program.code for program in programs)
        listed = wishes.in_order(goal)
        return Student(
            number, f"SIM{number + 1:05}", codes, entry, load, goal, listed, wishes.required
        )

    def _performance(self, who: NDArray[Any], what: NDArray[Any]) -> NDArray[np.float64]:
        """A z-score: ability, liking for the topic, and luck."""
        fit = (self.interests[who] * self.terrain.topics[what]).sum(1)
        luck = self.random.normal(0, 0.62, len(who))
        performance: NDArray[np.float64] = 0.72 * self.ability[who] + 0.9 * (fit - 0.3) + luck
        return performance

    def _grade(self, what: NDArray[Any], performance: NDArray[Any]) -> NDArray[Any]:
        """Positions in `terrain.grades`, and one past them for a withdrawal."""
        terrain = self.terrain
        np.add.at(self._takers, what, 1)
        np.add.at(self._total, what, performance)
        np.add.at(self._squares, what, performance**2)
        # Published shares already reflect who takes a course, so there the class is the yardstick.
        mean = self._total / (self._takers + 3)
        spread = np.sqrt((self._squares + 3) / (self._takers + 3) - mean**2)
        within = np.where(
            terrain.published[what], (performance - mean[what]) / spread[what], performance
        )
        grades = np.asarray((ndtr(within)[:, None] > terrain.cumulative[what, :-1]).sum(1))
        if terrain.withdrawal is None:
            return grades
        leaves = self.random.random(len(what)) < terrain.withdrawing[what] * 2 * ndtr(-within)
        return np.where(leaves, len(terrain.grades), grades)

    def study(self, term: int) -> pl.DataFrame:
        """Enrols everyone for a term and, unless it is the current one, grades them."""
        terrain, scale = self.terrain, self.terrain.catalog.institution.grades
        enrolled = [
            (student, code)
            for student in self.students
            if student.entry <= term and not student.left
            for code in student.enrol(terrain, term)
        ]
        who = np.array([student.number for student, _ in enrolled], np.int64)
        what = np.array([terrain.position[code] for _, code in enrolled], np.int64)
        performance = self._performance(who, what)
        earlier = [student.setbacks.get(code, 0) for student, code in enrolled]
        grades = [""] * len(enrolled)
        if term < terrain.catalog.calendar.current:
            marks = [
                (grade, scale.points_for(grade), scale.status(grade, term, term))
                for grade in (*terrain.grades, terrain.withdrawal or "")
            ]
            drawn = [marks[place] for place in self._grade(what, performance).tolist()]
            persists = (self.random.random(len(enrolled)) < 0.5).tolist()
            for (student, code), (grade, points, status), again in zip(
                enrolled, drawn, persists, strict=True
            ):
                student.record(
                    terrain,
                    Attempt(code, term, grade, terrain.credits[code], points, status),
                    again,
                )
                if status is Status.FAILED and sum(student.setbacks.values()) > 6 and again:
                    student.left = True
            grades = [grade for grade, _, _ in drawn]
        return pl.DataFrame(
            [
                pl.Series("student", [student.id for student, _ in enrolled], pl.String),
                pl.Series("course", [code for _, code in enrolled], pl.String),
                pl.Series("grade", grades, pl.String),
                pl.Series("previous_attempts", earlier, pl.Int64),
                pl.Series("number", who),
                pl.Series("performance", performance),
                pl.Series("hardness", terrain.hardness[what]),
            ]
        ).with_columns(term=pl.lit(term, pl.Int64), credits=pl.lit(None, pl.Float64))

    def roster(self, attending: set[str]) -> pl.DataFrame:
        """Only those who attend now have an advisor."""
        advisors = {
            student: f"ADV{1 + place // _CASELOAD}"
            for place, student in enumerate(sorted(attending))
        }
        year = self.terrain.catalog.calendar.year
        rows = [
            (
                each.id,
                f"Simulated Student {each.number + 1}",
                "; ".join(each.programs),
                advisors.get(each.id, ""),
                year(each.entry),
                True,
                "{}",
            )
            for each in self.students
        ]
        return pl.DataFrame(rows, frames.STUDENTS, orient="row")


def _activity(
    catalog: Catalog, finished: pl.DataFrame, random: np.random.Generator
) -> pl.DataFrame:
    results = {Status.PASSED: "Pass", Status.FAILED: "Fail"}

    def result(grade: str) -> str:
        return results.get(catalog.institution.grades.status(grade, None, 0), "Withdrawn")

    finished = frames.translate(
        finished.with_columns(result="grade"), "result", result, pl.String()
    )
    performance, hardness = (finished[name].to_numpy() for name in ("performance", "hardness"))
    return activity_rows(finished, performance, hardness, random)


def simulate(catalog: Catalog, students: int, seed: int) -> Dataset:
    """Students who entered over the last twelve terms. The same seed gives the same cohort."""
    if students < 1 or not catalog.courses:
        raise InvalidInputError(
            "A simulation needs a catalogue of courses and at least one student."
        )
    random = np.random.default_rng(seed)
    terrain = Terrain(catalog, random)
    if not terrain.running:
        raise InvalidInputError("No undergraduate course has run lately. Check offerings.csv.")
    cohort = _Cohort(terrain, students, random)
    terms = [cohort.study(term) for term in track(terrain.terms, "Simulating terms")]
    attempts, current = pl.concat(terms), terms[-1]
    finished = pl.concat([current.clear(), *terms[-1 - _TERMS_WITH_ACTIVITY : -1]])
    watched = current.filter(pl.col("number").rank("dense") <= _MOST_WITH_DATED_ROWS)
    attended = attempts.select("student", "number", "term").unique(maintain_order=True)
    return Dataset(
        catalog,
        cohort.roster(set(current["student"])),
        attempts.select(frames.ATTEMPTS.names()),
        placements(terrain, attended, cohort.interests, cohort.ability, random),
        _activity(catalog, finished, random),
        event_rows(watched, watched["performance"].to_numpy(), catalog.calendar, random),
    )
