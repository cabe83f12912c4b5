"""One student's record."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from data.grading import Status


@dataclass(frozen=True, slots=True)
class Attempt:
    course: str
    term: int | None
    grade: str | None
    credits: float
    points: float | None
    status: Status


@dataclass(frozen=True, slots=True)
class Participation:
    opportunity: str
    term: int | None = None
    tasks: str = ""
    ratings: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """An advisor's exception. A waiver counts `course` as met and earns no credit; a substitution
    counts the student's `substitute` wherever `course` is asked for."""

    kind: Literal["waiver", "substitution"]
    course: str
    substitute: str | None = None
    author: str = ""
    reason: str = ""
    created: datetime | None = None
    id: int | None = None


class Profile(BaseModel):
    """What a student has said about themselves. None of it is part of the official record."""

    interests: list[str] = []
    goals: list[str] = []
    dislikes: list[str] = []
    liked: list[str] = []
    """Course codes and opportunity ids: "more like this"."""
    dismissed: list[str] = []
    """Course codes and opportunity ids: "not for me"."""
    self_reported: list[str] = []
    """Courses that the student says they have taken, and that the transcript lacks."""
    background_level: Literal["beginner", "intermediate", "advanced"] | None = None
    difficulty_preference: Literal["low", "medium", "high"] | None = None


@dataclass(frozen=True)
class StudentRecord:
    id: str
    name: str = ""
    programs: tuple[str, ...] = ()
    advisors: tuple[str, ...] = ()
    catalog_year: int | None = None
    simulated: bool = False
    attempts: tuple[Attempt, ...] = ()
    """In time order, undated ones first."""
    participations: tuple[Participation, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    profile: Profile = field(default_factory=Profile)
