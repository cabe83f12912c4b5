"""Courses and opportunities."""

import re
from datetime import date
from functools import cached_property
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from data.codes import split_code
from data.rules import CourseRules

_NUMBER = re.compile(r"\d*[.,]?\d+")
_UNDERGRADUATE = re.compile(r"(\d+(?:\.\d+)?)(?: (?:or|to) [\d.]+)? undergraduate (?:hour|credit)")


class Course(BaseModel):
    """The columns of `courses.csv` as written, and the `rules` read from them at import."""

    model_config = ConfigDict(frozen=True)

    code: str
    title: str = ""
    credits: str = ""
    description: str = ""
    prerequisites: str = ""
    corequisites: str = ""
    same_as: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    subject: str = ""
    """The `subject` column, or else the code's prefix."""
    complexity: Literal["low", "medium", "high"] | None = None
    extra: dict[str, str] = Field(default_factory=dict)
    listed: bool = True
    """False for a course that only another file names."""
    rules: CourseRules = CourseRules()

    @cached_property
    def digits(self) -> str:
        return split_code(self.code)[1]

    @property
    def number(self) -> int | None:
        return int(self.digits) if self.digits else None

    @cached_property
    def level(self) -> int | None:
        """100 for `CS 124` and for `COMP 1511`; 0 below that; None where the code has no number."""
        if not self.digits:
            return None
        return int(self.digits[0]) * 100 if len(self.digits) > 2 else 0

    @cached_property
    def credit_range(self) -> tuple[float, float] | None:
        values = [float(number.replace(",", ".")) for number in _NUMBER.findall(self.credits)]
        return (min(values), max(values)) if values else None

    def usual_credits(self, description: str) -> float | None:
        """Of variable credit: the undergraduate hours described, or else the least above zero."""
        if self.credit_range is None:
            return None
        low, high = self.credit_range
        described = _UNDERGRADUATE.search(description)
        if described and 0 < float(described[1]) <= high and low <= float(described[1]):
            return float(described[1])
        return low or (high if " or " in self.credits.lower() else min(1.0, high))


class Opportunity(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    kind: str
    title: str
    organization: str = ""
    location: str = ""
    description: str = ""
    """As imported, which may be HTML."""
    text: str = ""
    """The description as plain text, with a line for each paragraph or list item."""
    deadline: date | None = None
    url: str = ""
    extra: dict[str, str] = Field(default_factory=dict)
