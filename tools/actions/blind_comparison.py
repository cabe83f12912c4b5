"""An opt-in study: a student rates Cairn's list, the CF grader's and a random one, unlabelled."""

import random

from pydantic import BaseModel, Field

from data.errors import InvalidInputError
from data.storage.advising import load_comparison, save_comparison
from models.ranking.advice import Method
from tools.actions.lists import Rating
from tools.advice.recommend_courses import RecommendationArguments, advise
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result

_METHODS: dict[str, Method] = {"Cairn": "default", "CF": "cf", "Random": "random"}


class _Stored(BaseModel):
    lists: dict[str, dict[str, str]]
    """Codes and titles by method, in the order shown."""
    ratings: dict[str, Rating] = {}


class StartComparisonArguments(Arguments):
    pass


class ComparisonArguments(Arguments):
    ratings: list[Rating] = Field(min_length=len(_METHODS), max_length=len(_METHODS))
    """Of lists A, B and C, in that order."""


class BlindList(BaseModel):
    label: str
    courses: dict[str, str]
    method: str | None
    """Told only once the lists are rated."""


class BlindComparison(Result):
    lists: list[BlindList]


def _shown(stored: _Stored) -> BlindComparison:
    lists = [
        BlindList(label=label, courses=courses, method=method if stored.ratings else None)
        for label, (method, courses) in zip("ABC", stored.lists.items(), strict=True)
    ]
    if stored.ratings:
        return BlindComparison(summary="Thank you. This is how each list was made.", lists=lists)
    return BlindComparison(
        summary="Rate each list from 1 (not at all) to 5 (very much).",
        notes=["One of these lists is drawn at random, so do not take them as advice."],
        lists=lists,
    )


@tool(roles=("student",))
def start_comparison(context: Context, arguments: StartComparisonArguments) -> BlindComparison:
    """Three lists of courses to rate, in random order. A student takes part once."""
    student, lists = context.record.id, {}
    shuffler = random.Random(f"{context.campus.settings.seed}:{student}")
    for name in shuffler.sample(list(_METHODS), len(_METHODS)):
        answer, _ = advise(context, RecommendationArguments(method=_METHODS[name]))
        lists[name] = {item.course: item.title for item in answer.items}
    with context.database.write() as session:
        document = load_comparison(session, student)
        if document is None:
            size = min(map(len, lists.values()))
            if not size:
                summary = "The comparison needs grades of yours, and students with similar records."
                return BlindComparison(summary=summary, declined=True, lists=[])
            # A shorter list would give its method away.
            even = {name: dict(list(each.items())[:size]) for name, each in lists.items()}
            document = _Stored(lists=even).model_dump_json()
            save_comparison(session, student, document)
    return _shown(_Stored.model_validate_json(document))


@tool(roles=("student",))
def rate_comparison(context: Context, arguments: ComparisonArguments) -> BlindComparison:
    """Rates the three lists of `start_comparison`, and tells how each was made."""
    with context.database.write() as session:
        document = load_comparison(session, context.record.id)
        if document is None:
            raise InvalidInputError("There are no lists to rate. Start the comparison first.")
        stored = _Stored.model_validate_json(document)
        if stored.ratings:
            raise InvalidInputError("You have rated these, and now know how each was made.")
        stored.ratings = dict(zip(stored.lists, arguments.ratings, strict=True))
        save_comparison(session, context.record.id, stored.model_dump_json())
    return _shown(stored)
