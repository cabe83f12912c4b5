"""An institution's grade scale, and what an attempt's grade means under it."""

from enum import StrEnum
from functools import cached_property
from typing import Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from data.errors import InvalidInputError

LETTERS = {
    "A+": 4.0, "A": 4.0, "A-": 3.67, "B+": 3.33, "B": 3.0, "B-": 2.67, "C+": 2.33,
    "C": 2.0, "C-": 1.67, "D+": 1.33, "D": 1.0, "D-": 0.67, "F": 0.0,
}  # fmt: skip
_SPELT_OUT = {
    "PASS": "P", "PASSED": "P", "SATISFACTORY": "S", "T": "TR",
    "FAIL": "F", "WITHDRAWN": "W", "WITHDREW": "W", "DROPPED": "W", "INCOMPLETE": "I",
    "AUDIT": "AU", "IP": "", "CIP": "", "INPROGRESS": "",
}  # fmt: skip
"""Tried only for a mark that the scale itself does not have."""


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    CREDIT = "credit"
    """Earns credit outside the GPA: pass, transfer, exam, or a transcript that has no grades."""
    NO_CREDIT = "no_credit"
    """Earns nothing and stays outside the GPA: withdrawn, incomplete, audited."""
    IN_PROGRESS = "in_progress"
    PLANNED = "planned"
    """Registered for a later term."""
    UNGRADED = "ungraded"
    """A past attempt whose grade is blank."""


class GradeScale(BaseModel):
    """Either letters with their `points`, or a numeric `range`."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    points: dict[str, float] = {}
    range: tuple[float, float] | None = None
    passing: str | None = None
    credit_only: tuple[str, ...] = ("CR", "PS", "S", "P", "TR", "AP")
    no_credit: tuple[str, ...] = ("W", "NC", "NP", "U", "I", "AU")
    transfer: tuple[str, ...] = ("TR", "T", "AP", "IB", "CLEP", "EX", "PS")
    """Those of `credit_only` that stand for work done elsewhere, or for an exam."""

    @field_validator("credit_only", "no_credit", "transfer")
    @classmethod
    def _capital_marks(cls, marks: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(mark.upper() for mark in marks)

    @field_validator("points")
    @classmethod
    def _capital_letters(cls, points: dict[str, float]) -> dict[str, float]:
        return {letter.upper(): value for letter, value in points.items()}

    @model_validator(mode="after")
    def _is_usable(self) -> Self:
        if self.range and self.points:
            raise ValueError("give either `points` or `range`, not both")
        if self.range and self.range[0] >= self.range[1]:
            raise ValueError("`range` runs from the worst grade up to the best")
        if self.passing is not None and self.points_for(self.passing) is None:
            raise ValueError(f"the passing grade {self.passing} is not on the scale")
        if "transfer" in self.model_fields_set and not {*self.transfer} <= {*self.credit_only}:
            raise ValueError("each mark of `transfer` belongs in `credit_only` too")
        return self

    @cached_property
    def letters(self) -> dict[str, float]:
        """Empty on a numeric scale."""
        return {} if self.range else self.points or LETTERS

    @cached_property
    def bounds(self) -> tuple[float, float]:
        return self.range or (min(self.letters.values()), max(self.letters.values()))

    @cached_property
    def pass_points(self) -> float:
        """Unless stated: the middle of a numeric scale, or the lowest letter above the bottom."""
        stated = None if self.passing is None else self.points_for(self.passing)
        if stated is not None:
            return stated
        if self.range:
            return sum(self.range) / 2
        bottom, top = self.bounds
        return min((value for value in self.letters.values() if value > bottom), default=top)

    def points_for(self, grade: str) -> float | None:
        """None for a grade that stays out of the GPA."""
        if not self.range:
            return self.letters.get(grade.upper())
        try:
            value = float(grade)
        except ValueError:
            return None
        return value if self.range[0] <= value <= self.range[1] else None

    def label(self, points: float) -> str:
        """The nearest grade as the institution writes it; of equal letters, the plainer."""
        if self.range:
            return f"{min(max(points, self.range[0]), self.range[1]):.1f}"
        return min(self.letters, key=lambda name: (abs(self.letters[name] - points), len(name)))

    def read(self, text: str) -> str:
        """A typed grade in its canonical spelling."""
        grade = "".join(text.upper().split()).translate(_DASHES)
        for mark in (grade, _SPELT_OUT.get(grade, grade)):
            if not mark or mark in self.letters or mark in self.credit_only + self.no_credit:
                return mark
        number = grade.replace(",", ".").removesuffix("%")
        value = self.points_for(number)
        if value is not None:
            return f"{value:g}" if self.range else number
        scale = ", ".join(self.letters) or "{:g} to {:g}".format(*self.bounds)
        raise InvalidInputError(
            f'"{text}" is not a grade on this scale ({scale}). '
            "Correct it, or add it under `grades` in institution.yaml."
        )

    def status(self, grade: str | None, term: int | None, current_term: int) -> Status:
        """`grade` is None where the transcript has no grades at all, and empty where blank."""
        if grade is None:
            return Status.CREDIT
        if not grade:
            if term is None or term < current_term:
                return Status.UNGRADED
            return Status.IN_PROGRESS if term == current_term else Status.PLANNED
        points = self.points_for(grade)
        if points is not None:
            return Status.PASSED if points >= self.pass_points else Status.FAILED
        return Status.CREDIT if grade in self.credit_only else Status.NO_CREDIT


_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
