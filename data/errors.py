"""Expected failures. Each message says what to do next and is safe to show to the caller."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class CairnError(Exception):
    """Base of every failure that users see as one plain message."""


class InvalidInputError(CairnError):
    """A file, argument or message cannot be used as given."""


class NotFoundError(CairnError):
    """A course, student or other named thing does not exist."""


class AccessDeniedError(CairnError):
    """The caller may not see or change this."""


class UnavailableError(CairnError):
    """Something needed has not been set up, or is not running."""


def describe_invalid(error: ValidationError) -> str:
    """The first few problems, each with the key that has it."""
    problems = []
    for problem in error.errors()[:3]:
        place = ".".join(str(step)[:40] for step in problem["loc"])
        message = problem["msg"].removeprefix("Value error, ")
        problems.append(f"{place}: {message}" if place else message)
    return "; ".join(problems) + "."
