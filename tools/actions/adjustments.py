"""An advisor's exceptions for one student, each with its author, date and reason."""

from typing import Literal

from pydantic import Field

from data.errors import InvalidInputError
from data.records import Adjustment
from data.storage.adjustments import remove_adjustment
from data.storage.records import add_adjustment, load_records
from models.degree.wording import count
from tools.context import Context
from tools.declaration import tool
from tools.degree.adjustments import ShownAdjustment, shown_adjustments
from tools.results import Arguments, Card, Result


class ShowAdjustmentsArguments(Arguments):
    pass


class WaiverArguments(Arguments):
    course: str
    """The course that is asked for."""
    reason: str = Field(min_length=1)


class SubstitutionArguments(WaiverArguments):
    substitute: str
    """The course that counts in its place, once it is passed."""


class WithdrawalArguments(Arguments):
    id: int = Field(ge=1, lt=2**31)


class Adjustments(Result):
    items: list[ShownAdjustment]

    def cards(self) -> list[Card]:
        return [item.card() for item in self.items]


def _current(context: Context) -> list[ShownAdjustment]:
    student = context.record.id
    with context.database.read() as session:
        return shown_adjustments(load_records(session, context.catalog, [student])[student])


def _grant(context: Context, course: str, substitute: str | None, reason: str) -> Adjustments:
    catalog = context.catalog
    course, substitute = catalog.course(course).code, substitute and catalog.course(substitute).code
    if substitute in catalog.twins(course):
        raise InvalidInputError(f"{substitute} already counts as {course}. Name another course.")
    if any(each.course in catalog.twins(course) for each in context.record.adjustments):
        raise InvalidInputError(f"{course} already has an exception. Withdraw that one first.")
    kind: Literal["waiver", "substitution"] = "substitution" if substitute else "waiver"
    author = context.caller.id or context.caller.role
    with context.database.write() as session:
        adjustment = Adjustment(kind, course, substitute, author, reason)
        add_adjustment(session, context.record.id, adjustment)
    items = _current(context)
    return Adjustments(summary=f"{items[-1].effect}.", items=items)


@tool()
def show_adjustments(context: Context, arguments: ShowAdjustmentsArguments) -> Adjustments:
    """The waivers and substitutions on the record."""
    items = shown_adjustments(context.record)
    return Adjustments(summary=f"The record has {count(len(items), 'exception')}.", items=items)


@tool(roles=("advisor",))
def waive_course(context: Context, arguments: WaiverArguments) -> Adjustments:
    """Counts a course as met wherever a rule or requirement names it. It earns no credit."""
    return _grant(context, arguments.course, None, arguments.reason)


@tool(roles=("advisor",))
def substitute_course(context: Context, arguments: SubstitutionArguments) -> Adjustments:
    """Counts another course wherever this one is asked for."""
    if not arguments.substitute:
        raise InvalidInputError("Name the course that counts in its place.")
    return _grant(context, arguments.course, arguments.substitute, arguments.reason)


@tool(roles=("advisor",))
def withdraw_adjustment(context: Context, arguments: WithdrawalArguments) -> Adjustments:
    """Withdraws a waiver or substitution."""
    with context.database.write() as session:
        remove_adjustment(session, context.record.id, arguments.id)
    return Adjustments(summary="The exception is withdrawn.", items=_current(context))
