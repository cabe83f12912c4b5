"""The trained ranker: how likely a student is to take each course next."""

import json
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal, Self

import numpy as np
import polars as pl
from safetensors.numpy import load_file, save_file

from data.dataset import Dataset
from data.records import StudentRecord
from models.enrichment.schemas import StudentProfile
from models.enrichment.students import student_profile
from models.ranking.blend import shortlist
from models.ranking.cohort import FEWEST_STUDENTS, Cohort, column_numbers
from models.ranking.ensemble import Ensemble
from models.ranking.histories import Array, Histories
from models.ranking.texts import Projector
from models.space import Space

Model = Literal["ranker", "sorarec", "popular"]

SMALLEST_GROUP = 5
"""Peer evidence is never about fewer people than this."""
TEXT_NEIGHBOURS = 5
_HISTORY = {"row": pl.Int64, "course": pl.String, "term": pl.Int64, "status": pl.String}


@dataclass(frozen=True)
class Peers:
    """Of `students` who took the course `after`, `followers` took the course in question."""

    after: str
    students: int
    followers: int
    later: bool
    """True where they took it in a later term, and False where the order is unknown."""


@dataclass(frozen=True, eq=False)
class CourseRanker:
    """Scores come from the record as it is now, so a new student or enrolment needs no retraining.

    A course that nobody has taken scores as the courses whose text is nearest.
    """

    name: ClassVar[str] = "ranking"

    space: Space
    students: int = 0
    projector: Projector | None = None
    ensemble: Ensemble | None = None
    """None where there is no cohort to learn from."""

    @classmethod
    def fit(cls, dataset: Dataset, space: Space, seed: int) -> Self:
        cohort = Cohort.read(dataset, space, seed)
        if cohort is None:
            return cls(space)
        ensemble = Ensemble.fit(cohort.evidence, np.random.default_rng(seed))
        return cls(space, len(cohort.students), cohort.projector, ensemble)

    def save(self, folder: Path) -> None:
        facts = {"students": self.students, "courses": self.codes}
        (folder / "ranker.json").write_text(json.dumps(facts))
        if self.ensemble and self.projector:
            parts = {part.name: getattr(self.ensemble, part.name) for part in fields(Ensemble)}
            for name, arrays in (parts | {"text": self.projector.weights}).items():
                # The format stores raw memory, and would scramble a transposed array.
                ordered = {key: np.ascontiguousarray(each) for key, each in arrays.items()}
                save_file(ordered, folder / f"{name}.safetensors")

    @classmethod
    def load(cls, folder: Path, space: Space) -> Self:
        facts = json.loads((folder / "ranker.json").read_text())
        if not facts["students"]:
            return cls(space)
        parts = (load_file(folder / f"{part.name}.safetensors") for part in fields(Ensemble))
        found = [space.catalog.find(code) for code in facts["courses"]]
        codes = [
            each.code if each else old for each, old in zip(found, facts["courses"], strict=True)
        ]
        projector = Projector(space, codes, load_file(folder / "text.safetensors"))
        return cls(space, facts["students"], projector, Ensemble(*parts))

    def describe(self) -> str:
        if self.ensemble is None:
            return (
                f"Fewer than {FEWEST_STUDENTS} students have transcripts, so courses are ranked by "
                "degree need, their text and published enrolment."
            )
        order = ", term by term" if self.dated else ""
        return f"Learned from {self.students:,} students in {len(self.codes):,} courses{order}."

    @property
    def codes(self) -> list[str]:
        return list(self.projector.codes) if self.projector else []

    @property
    def dated(self) -> bool:
        return self.ensemble is not None and "soon" in self.ensemble.pairs

    @cached_property
    def columns(self) -> dict[str, int]:
        return column_numbers(self.space.catalog, self.codes)

    @cached_property
    def _catalog_layout(self) -> tuple[Array, Array, Array]:
        """Each course's column, and for those that have none, their nearest columns by text."""
        points = self.space.courses
        columns = np.array([self.columns.get(code, -1) for code in points.ids])
        known = np.flatnonzero(columns >= 0)
        likeness = points.vectors[columns < 0] @ points.vectors[known].T
        nearest = shortlist(likeness, TEXT_NEIGHBOURS)
        weights = np.exp(10 * np.take_along_axis(likeness, nearest, axis=1))
        return columns, columns[known][nearest], weights / weights.sum(axis=1, keepdims=True)

    def over_catalog(self, scores: Array, known: Histories) -> Array:
        """From the model's columns to the order of `catalog.courses`."""
        columns, nearest, weights = self._catalog_layout
        # A new course that is like one already taken is neither ruled out nor a sure thing.
        scores = scores.copy()
        scores[known.row, known.course] = np.quantile(scores, 0.9, axis=1)[known.row]
        spread = scores[:, columns]
        spread[:, columns < 0] = (scores[:, nearest] * weights).sum(axis=2)
        return spread

    def scores(
        self, record: StudentRecord, model: Model = "ranker", profile: StudentProfile | None = None
    ) -> Array | None:
        """In the order of `catalog.courses`, or None with no cohort. See `Ensemble.scores`."""
        if self.ensemble is None or self.projector is None:
            return None
        rows = [
            (0, each.course, each.term if self.dated else None, each.status.value)
            for each in record.attempts
        ]
        rows += [(0, code, None, "credit") for code in record.profile.self_reported]
        known = Histories.of(pl.DataFrame(rows, _HISTORY, orient="row"), self.columns, 1)
        profile = profile or student_profile(self.space.catalog, record, {}).profile
        profiles = self.projector.profiles([profile])
        if model == "ranker":
            scores = self.ensemble.scores(known, profiles)
        elif model == "sorarec":
            scores = self.ensemble.sorarec_scores(known, profiles)
        else:
            scores = np.log1p(self.ensemble.pairs["students"][None], dtype=np.float32)
        return np.asarray(self.over_catalog(scores, known)[0])

    def peers(self, taken: list[str], course: str) -> Peers | None:
        """The course among `taken` whose students most often went on to this one."""
        taken = [code for code in taken if code in self.columns]
        if self.ensemble is None or course not in self.columns or not taken:
            return None
        rows = [self.columns[code] for code in taken]
        followers = self.ensemble.pairs["peers"][rows, self.columns[course]].astype(int)
        students = self.ensemble.pairs["students"][rows]
        # "All but one" would tell as much about that one person as "only one" does.
        others = students - followers
        safe = (followers >= SMALLEST_GROUP) & ((others == 0) | (others >= SMALLEST_GROUP))
        best = int(np.argmax(safe * followers / (students + SMALLEST_GROUP)))
        if not safe[best]:
            return None
        return Peers(taken[best], int(students[best]), int(followers[best]), self.dated)
