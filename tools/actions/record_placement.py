"""A student's own account of a placement."""

from typing import Annotated

import polars as pl
from pydantic import Field

from data import frames
from data.codes import tidy
from data.dataset import Dataset
from data.errors import InvalidInputError, NotFoundError
from data.records import Participation
from data.storage.cohort import save_cohort
from models.internships.features import split_tasks
from models.internships.postings import MOST_TASKS, internships
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result

Rating = Annotated[int | None, Field(ge=1, le=5)]


class PlacementArguments(Arguments):
    opportunity: str | None = None
    """The id of a listed internship."""
    title: str | None = Field(None, max_length=120)
    """The name of a placement that is not listed."""
    term: str | None = None
    """When it took place. Recording the same placement and term again corrects the first entry."""
    tasks: list[Annotated[str, Field(max_length=300)]] = Field([], max_length=MOST_TASKS)
    """What the student did, one task an entry."""
    technical: Rating = None
    """Technical learning, from 1 (none) to 5 (a great deal)."""
    professional: Rating = None
    """Professional learning, from 1 to 5."""
    confidence: Rating = None
    """Growth in confidence, from 1 to 5."""
    leadership: Rating = None
    """Growth in leadership, from 1 to 5."""
    identity: Rating = None
    """Growth in professional identity, from 1 to 5."""
    commitment: Rating = None
    """Growth in commitment to the field, from 1 to 5."""


class RecordedPlacement(Result):
    opportunity: str
    term: str | None
    tasks: list[str]
    ratings: dict[str, float]


def _identify(context: Context, arguments: PlacementArguments) -> tuple[str, str]:
    """The placement's id and title."""
    if bool(arguments.opportunity) == bool(arguments.title):
        raise InvalidInputError(
            "Give either `opportunity`, the id of a listed internship, or `title` for any other."
        )
    if arguments.title:
        return f"Own: {tidy(arguments.title)}", tidy(arguments.title)
    wanted = (arguments.opportunity or "").casefold()
    for each in internships(context.catalog):
        if each.id.casefold() == wanted:
            return each.id, each.title
    raise NotFoundError(
        f"{wanted[:40].upper()} is not a listed internship. Check the id, or give its `title`."
    )


def _earlier(context: Context, placement: str, arguments: PlacementArguments) -> Participation:
    """The entry being corrected, or an empty one. With no term given, the latest is meant."""
    calendar = context.catalog.calendar
    entries = [each for each in context.record.participations if each.opportunity == placement]
    if not arguments.term:
        return max(entries, key=lambda each: each.term or 0, default=Participation(placement))
    term = calendar.resolve(arguments.term)
    if term > calendar.current:
        raise InvalidInputError(
            f"{calendar.label(term)} has not begun. Give the term and year in which it took place."
        )
    same = (each for each in entries if each.term == term)
    return next(same, Participation(placement, term))


@tool(roles=("student",))
def record_placement(context: Context, arguments: PlacementArguments) -> RecordedPlacement:
    """Records the tasks of a finished placement and the student's six ratings of it."""
    placement, title = _identify(context, arguments)
    earlier = _earlier(context, placement, arguments)
    given = [tidy(task.replace(";", ",")) for task in arguments.tasks if task]
    tasks = given or split_tasks(earlier.tasks)
    ratings = earlier.ratings | arguments.model_dump(include={*frames.OUTCOMES}, exclude_none=True)
    if arguments.title and not tasks:
        raise InvalidInputError("For a placement that is not listed, give at least one task.")
    if not (tasks or ratings):
        raise InvalidInputError("Give at least one task or rating to record.")
    row = {"student": context.record.id, "opportunity": placement, "term": earlier.term}
    rows = pl.DataFrame([row | {"tasks": "; ".join(tasks)} | ratings], frames.PARTICIPATIONS)
    with context.database.write() as session:
        save_cohort(session, Dataset(context.catalog, participations=rows))
    return RecordedPlacement(
        summary=f"I recorded your placement, {title}. Where outcomes are predicted, your ratings "
        "count in your own matches now, and in others' after the next training.",
        opportunity=placement,
        term=None if earlier.term is None else context.catalog.calendar.label(earlier.term),
        tasks=tasks,
        ratings=ratings,
    )
