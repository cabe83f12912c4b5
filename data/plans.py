"""A student's saved plan."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Approval:
    advisor: str
    version: int
    created: datetime


@dataclass(frozen=True)
class SavedPlan:
    terms: dict[int, tuple[str, ...]]
    version: int = 0
    """Rises with each change; 0 before anything is saved."""
    updated: datetime | None = None
    approval: Approval | None = None
    """The latest one, which may be of an earlier version."""

    @property
    def approved(self) -> bool:
        return self.approval is not None and self.approval.version == self.version
