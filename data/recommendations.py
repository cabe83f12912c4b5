"""A list as a student saw it, kept so that "why?" has a true answer after retraining."""

from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field


class Part(BaseModel):
    """One named term of a score."""

    name: str
    value: float
    evidence: str = ""
    """A sentence that the student can check against their own record."""


class Scored(BaseModel):
    id: str
    """A course code or an opportunity's id."""
    title: str
    score: float
    """The sum of `parts`."""
    parts: list[Part] = []
    reason: str = ""
    examples: list[str] = []
    """Courses and placements that support it; never people."""
    views: dict[str, str] = {}
    """What each model made of it, by the model's name."""
    conditions: list[str] = []
    """What the item depended on, each a sentence."""


class ShownList(BaseModel):
    id: int | None = None
    tool: str
    arguments: dict[str, Any] = {}
    items: list[Scored]
    runners_up: list[Scored] = []
    """The best of what was scored and not shown."""
    context: dict[str, Any] = {}
    """Whatever else the tool needs to say later why something was left out."""
    versions: dict[str, str] = {}
    """The version of each trained model at the time."""
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
