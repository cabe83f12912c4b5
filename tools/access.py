"""Who is asking, and whose records they may reach. Every interface goes through this."""

from dataclasses import dataclass
from typing import Literal

from data.errors import AccessDeniedError, NotFoundError
from data.records import StudentRecord

Role = Literal["student", "advisor", "admin", "operator"]


@dataclass(frozen=True)
class Caller:
    role: Role
    """An operator runs Cairn from Python or the shell, and can read the home folder anyway.
    An admin manages data and accounts, and reaches no student's record."""
    id: str = ""
    """The student's or advisor's id, as in `students.csv`."""

    def __str__(self) -> str:
        return f"{self.role}:{self.id}"


OPERATOR = Caller("operator")


def may_reach(caller: Caller, record: StudentRecord) -> bool:
    if caller.role == "student":
        return caller.id == record.id
    if caller.role == "advisor":
        return caller.id in record.advisors
    return caller.role == "operator"


def admit(caller: Caller, student: str, record: StudentRecord | None) -> StudentRecord:
    """The record, if it is the caller's to see. A refusal never says whether the student exists."""
    if record is not None and may_reach(caller, record):
        return record
    if record is None and caller in (OPERATOR, Caller("student", student)):
        raise NotFoundError(f"There is no student {student[:40]}. Check the id, or import them.")
    raise AccessDeniedError("That record is open only to the student and their own advisors.")


def require_role(caller: Caller, *roles: Role) -> None:
    if caller.role != "operator" and caller.role not in roles:
        raise AccessDeniedError(f"This is only for {' and '.join(f'{role}s' for role in roles)}.")
