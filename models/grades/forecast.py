"""One student's predicted grades, and the contributions that each adds up from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from data.records import Attempt
from models.grades.graders import Assessment, Graders
from models.grades.history import FEWEST_PEERS, Array
from models.grades.network import Network
from models.grades.ranges import from_distributions
from models.grades.signals import CF, HOLISTIC, signals

Basis = Literal["cohort", "published", "similar_courses", "own_grades", "nothing"]
"""Where the course's usual grade comes from."""

Method = Literal["default", "cf", "holistic"]

_SAME_TOPIC = 0.5


@dataclass(frozen=True)
class Contribution:
    name: str
    value: float
    """In grade points."""
    course: str | None
    """The student's own past course, where it comes from one."""
    evidence: str
    related: bool = False
    """Whether that past course shares a subject, a topic or a prerequisite link with this one."""


class Forecast:
    """Each array has an entry for each of `courses`. Grades are in points."""

    def __init__(
        self,
        graders: Graders,
        network: Network | None,
        attempts: list[Attempt],
        courses: list[str],
        assessment: Assessment,
    ) -> None:
        self._graders, self._network = graders, network
        self._attempts, self._assessment = attempts, assessment
        self.courses = courses
        scale = graders.scale
        if network:
            self._signals = signals(graders, assessment)[0]
            outlook = network.outlook(self._signals, assessment.linear[0], scale)
        else:
            outlook = from_distributions(graders, assessment)
        self.predicted, self.low, self.high = outlook.predicted, outlook.low, outlook.high
        self.passing = outlook.passing
        self.calibrated = network is not None
        """Whether the ranges have been checked against this institution's past grades."""
        self.typical = scale.points(assessment.typical[0])
        self.evidence: Array = graders.profiles.course_count[assessment.targets[0]].astype(int)
        """How many grades are known for the course."""
        self.own_grades = int(assessment.histories.graded.sum())
        self.holistic = scale.points(assessment.holistic[0])
        self.neighbours: Array = assessment.cf.neighbours[0]
        self.already_studied: Array = assessment.cf.already_studied[0]
        marks = np.clip(assessment.cf.predicted[0], *scale.grades.bounds)
        self.cf = np.where(self.neighbours >= FEWEST_PEERS, marks, np.nan)

    @cached_property
    def row(self) -> dict[str, int]:
        return {code: position for position, code in enumerate(self.courses)}

    def basis(self, code: str) -> Basis:
        profiles, course = self._graders.profiles, self._assessment.targets[0, self.row[code]]
        if count := profiles.course_count[course]:
            return "cohort" if profiles.course_takers[course] >= count / 2 else "published"
        if profiles.course_count.any():
            return "similar_courses"
        return "own_grades" if self.own_grades else "nothing"

    def contributions(self, code: str, method: Method = "default") -> list[Contribution]:
        """A starting point, the student's own courses by size, and then any corrections."""
        row, assessment, scale = self.row[code], self._assessment, self._graders.scale
        name, why = "Shape of the grades", "Grades bunch unevenly and stop at the scale's ends."
        if method == "cf":
            total, parts = self.cf[row], [self._own_mean()]
            name = "Students like you"
            why = (
                f"How the {self.neighbours[row]} most like you did in it, against their own means."
            )
        elif method == "holistic":
            total = self.holistic[row]
            mean, values = self._graders.holistic_parts(
                assessment.histories, assessment.targets[0, row]
            )
            parts = [self._usual(code, float(scale.points(mean))), *self._own_courses(row, values)]
        else:
            total, values = (
                self.predicted[row],
                assessment.weights[0, row] * assessment.residuals[0],
            )
            parts = [self._usual(code, float(self.typical[row])), *self._own_courses(row, values)]
            parts += self._other_graders(row)
            if self._network:
                name, why = "Pattern of the record", "How records of this shape have fared here."
        rest = float(total) - sum(part.value for part in parts)
        return [*parts, Contribution(name, rest, None, why)]

    def _own_mean(self) -> Contribution:
        histories = self._assessment.histories
        mean = float(histories.points[histories.latest].mean())
        evidence = f"Your grades average {self._graders.scale.grades.label(mean)}."
        return Contribution("Your mean", mean, None, evidence)

    def _usual(self, code: str, points: float) -> Contribution:
        usual, count = self._graders.scale.grades.label(points), self.evidence[self.row[code]]
        if count:
            source = f"A typical student gets about {usual} in {code}, going by {count:,} grades."
        elif self.basis(code) == "similar_courses":
            source = f"Too few grades are known for {code}; courses like it average about {usual}."
        else:
            source = f"No grades are known for {code}, so the starting point of {usual} is assumed."
        return Contribution("Usual grade", points, None, source)

    def _own_courses(self, row: int, values: Array) -> list[Contribution]:
        graders, histories = self._graders, self._assessment.histories
        scale, likeness, parts = graders.scale, self._assessment.likeness, []
        usual = scale.points(graders.typical(histories.course, histories.time))[0]
        related = likeness.subject | (likeness.text > _SAME_TOPIC) | (likeness.prerequisite > 0)
        for place, attempt in enumerate(self._attempts):
            if attempt.points is None:
                continue
            evidence = f"You got {attempt.grade} in {attempt.course}"
            if graders.profiles.course_count[histories.course[0, place]]:
                label = scale.grades.label(usual[place])
                if label == scale.grades.label(attempt.points):
                    evidence += ", about the average there"
                else:
                    evidence += f", where the average is {label}"
            value, close = float(values[place] * scale.spread), bool(related[0, row, place])
            parts.append(Contribution(attempt.course, value, attempt.course, f"{evidence}.", close))
        return sorted(parts, key=lambda part: -abs(part.value))

    def _other_graders(self, row: int) -> list[Contribution]:
        """How much the prediction would move if that grader agreed with the linear one."""
        if self._network is None:
            return []
        scale, parts = self._graders.scale, []
        for name, column, grade, source in (
            ("CF grader", CF, self.cf[row], f"The {self.neighbours[row]} students most like you"),
            ("Holistic regressor", HOLISTIC, self.holistic[row], "Your grades on similar topics"),
        ):
            if not np.isnan(grade):
                without = self._signals[[row]]
                without[:, column] = 0
                other = self._network.outlook(without, self._assessment.linear[0, [row]], scale)
                value = float(self.predicted[row] - other.predicted[0])
                evidence = f"{source} suggest {scale.grades.label(grade)}."
                parts.append(Contribution(name, value, None, evidence))
        return parts
