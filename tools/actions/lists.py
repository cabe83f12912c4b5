"""The lists that a student was shown, and their ratings of them."""

import json
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from data.errors import NotFoundError
from data.recommendations import Scored
from data.storage.advising import load_ratings, save_rating
from data.storage.lists import load_lists
from tools.access import Caller
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result

Score = Annotated[int, Field(ge=1, le=5)]
ListId = Annotated[int, Field(ge=1, lt=2**31)]


class Rating(Arguments):
    novelty: Score
    diversity: Score
    personalization: Score
    accuracy: Score
    satisfaction: Score


class RateListArguments(Rating):
    list_id: ListId


class ListsArguments(Arguments):
    skip: int = Field(0, ge=0, le=100_000)
    """How many of the latest lists to pass over."""
    limit: int = Field(10, ge=1, le=100)


class StoredList(BaseModel):
    id: int
    tool: str
    arguments: dict[str, object]
    created: datetime
    versions: dict[str, str]
    items: list[Scored]
    rating: Rating | None


class StoredLists(Result):
    items: list[StoredList]
    more: bool


@tool()
def show_lists(context: Context, arguments: ListsArguments) -> StoredLists:
    """The lists that the student was shown, latest first, each exactly as it was scored."""
    student, end = context.record.id, arguments.skip + arguments.limit
    with context.database.read() as session:
        shown = load_lists(session, student, viewer=str(Caller("student", student)), limit=end + 1)
        rated = {row.shown_list: json.loads(row.document) for row in load_ratings(session, student)}
    items = [
        StoredList(**each.model_dump(), rating=rated.get(each.id or 0))
        for each in shown[arguments.skip : end]
    ]
    summary = "These are the lists as they were shown." if items else "No list has been shown yet."
    return StoredLists(summary=summary, items=items, more=len(shown) > end)


@tool(roles=("student",))
def rate_list(context: Context, arguments: RateListArguments) -> Result:
    """Rates a list from 1 to 5 on five scales, in place of any earlier rating of it."""
    student = context.record.id
    with context.database.write() as session:
        found = load_lists(session, student, list_id=arguments.list_id)
        if not found:
            raise NotFoundError("You have no such list. `show_lists` gives their ids.")
        scores = arguments.model_dump(exclude={"list_id"})
        save_rating(session, student, arguments.list_id, found[0].tool, scores)
    return Result(summary="Thank you. Your rating is saved.")
