"""Students and placements as the rows of numbers that the outcome model compares."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from data.grading import Status
from data.records import Attempt, Participation, StudentRecord
from models.embedder import Vectors, unit
from models.internships.board import Board
from models.internships.conditions import COMPANY_SIZES, SETTINGS
from models.internships.outcomes import TOPICS
from models.internships.postings import MOST_TASKS, Posting
from models.internships.quick_classifier import QuickClassifier
from models.internships.vocabulary import categories, skills_in
from models.space import Space

_SKILLS, _PROGRAMS = 20, 20
_STUDIED = (Status.PASSED, Status.CREDIT, Status.IN_PROGRESS)
_DEGREE_CREDITS = 120


def studied(space: Space, record: StudentRecord) -> dict[str, Attempt]:
    """Courses passed or under way. A pass stands for a course that is being taken again."""
    attempts = [each for each in record.attempts if each.status in _STUDIED]
    attempts.sort(key=lambda each: each.status != Status.IN_PROGRESS)
    reported = [
        Attempt(course.code, None, None, 0, None, Status.UNGRADED)
        for course in map(space.catalog.find, record.profile.self_reported)
        if course
    ]
    return {each.course: each for each in reported + attempts if each.course in space.courses.row}


def merit(space: Space, attempt: Attempt) -> float:
    """From 0 for a bare pass to 1 for the top grade; in between where there is no grade."""
    scale = space.catalog.institution.grades
    if attempt.points is None:
        return 0.6
    return (attempt.points - scale.pass_points) / max(scale.bounds[1] - scale.pass_points, 1e-9)


def split_tasks(tasks: str) -> list[str]:
    return [task for task in map(str.strip, re.split(r"[;\n]", tasks)) if task][:MOST_TASKS]


def _marks(names: Sequence[str], present: Iterable[str | None], value: float) -> list[float]:
    counts = Counter(present)
    return [value * counts[name] for name in names]


@dataclass(frozen=True, eq=False)
class Features:
    centre: Vectors
    topics: Vectors
    """The main directions in which courses and postings differ, as columns."""
    skills: list[str]
    programs: list[str]

    @classmethod
    def fit(cls, space: Space, board: Board, records: Iterable[StudentRecord]) -> Self:
        points = np.vstack([space.courses.vectors, board.vectors, space.embedder.embed([""])])
        centre = points.mean(axis=0)
        directions = np.linalg.eigh((points - centre).T @ (points - centre))[1]
        programs = Counter(program for record in records for program in record.programs)
        common = [program for program, _ in programs.most_common(_PROGRAMS)]
        return cls(centre, directions[:, -TOPICS:], list(board.skills)[:_SKILLS], common)

    def student(self, space: Space, record: StudentRecord) -> Vectors:
        """Coursework, major, progress and grades. Nothing about who the student is."""
        attempts = studied(space, record)
        merits = np.array([merit(space, each) for each in attempts.values()], np.float32)
        coursework = (0.5 + merits) @ (space.courses.of(attempts) - self.centre)
        background = [
            min(sum(each.credits for each in attempts.values()) / _DEGREE_CREDITS, 1.5),
            2 * (merits.mean() if attempts else 0.6),
        ]
        programs = _marks(self.programs, record.programs, 0.5)
        return np.concatenate(
            [unit(coursework @ self.topics), np.array(programs + background)], dtype=np.float32
        )

    def _placement(
        self, vector: Vectors, labels: list[str], skills: Iterable[str], posting: Posting | None
    ) -> Vectors:
        return np.concatenate(
            [
                unit((vector - self.centre) @ self.topics),
                _marks(categories(), labels, 2 / max(len(labels), 1)),
                _marks(self.skills, skills, 0.25),
                _marks(SETTINGS, [posting.setting] if posting else [], 0.4),
                _marks(COMPANY_SIZES, [posting.company_size] if posting else [], 0.4),
            ],
            dtype=np.float32,
        )

    def _rows(self, rows: list[Vectors]) -> Vectors:
        width = len(self._placement(self.centre, [], [], None))
        return np.array(rows, np.float32).reshape(len(rows), width)

    def postings(self, board: Board) -> Vectors:
        return self._rows(
            [
                self._placement(
                    vector, [task.category for task in each.tasks], list(each.skills), each
                )
                for vector, each in zip(board.vectors, board.postings, strict=True)
            ]
        )

    def placements(
        self, board: Board, classifier: QuickClassifier, placements: Sequence[Participation]
    ) -> Vectors:
        """The tasks that a student says they did count in place of those advertised."""
        rows = []
        for placement in placements:
            row, tasks = board.row.get(placement.opportunity), split_tasks(placement.tasks)
            posting = None if row is None else board.postings[row]
            labels = classifier.classify(tasks, None)
            if row is None or posting is None:
                # A student's own words are never written to the embedding cache.
                vector = board.embedder.embed_query(" ".join(tasks))
                rows.append(self._placement(vector, labels, list(skills_in(placement.tasks)), None))
            else:
                labels = labels or [task.category for task in posting.tasks]
                rows.append(
                    self._placement(board.vectors[row], labels, list(posting.skills), posting)
                )
        return self._rows(rows)
