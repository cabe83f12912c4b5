"""Narrows the catalogue by anything that it stores."""

from collections.abc import Collection

import numpy as np

from data.catalog import Catalog
from models.complexity.rater import ComplexityRater
from models.search.courses import course_shelf
from models.search.topics import Match
from tools.context import Context
from tools.course_filters.content import by_numbers, by_subject
from tools.course_filters.meetings import by_timetable
from tools.course_filters.requirements import by_rules
from tools.course_filters.selection import CourseFilters, Selection

__all__ = ["CourseFilters", "Selection", "filter_courses", "matching", "relevance"]


def filter_courses(context: Context, filters: CourseFilters, any_term: bool = False) -> Selection:
    """Applies every filter but `topic` and `like`, which order courses: see `relevance`.
    With `any_term`, the term only says whose sections and instructors count."""
    catalog = context.catalog
    selection = Selection(context.campus.derived(_listed), filters.topic or "")
    by_numbers(catalog, filters, selection)
    by_subject(context, filters, selection)
    by_rules(context, filters, selection)
    by_timetable(context, filters, selection, any_term)
    if filters.complexity:
        rater = context.model(ComplexityRater)
        words = f"{filters.complexity}-complexity"
        selection.keep(lambda code: rater.level(code) == filters.complexity, before=words)
    return selection


def relevance(
    context: Context,
    filters: CourseFilters,
    selection: Selection,
    among: Collection[str] | None = None,
) -> Match | None:
    """How the selection, or `among`, matches `topic` and `like`. None where neither was given."""
    if not (selection.topic or filters.like):
        return None
    shelf = course_shelf(context.campus.space)
    # A second look at some courses is quicker without the index, which is slow to filter.
    index = context.campus.index("courses") if among is None else None
    wanted, match = shelf.mask(selection.codes if among is None else among), None
    if selection.topic:
        match = shelf.match(selection.topic, wanted, index)
    if filters.like:
        like = context.catalog.course(filters.like).code
        match = shelf.resembling(like, match.about if match else wanted, index)
    return match


def matching(context: Context, match: Match) -> dict[str, float]:
    """The courses that match, with their scores, best first."""
    ids, rows = context.campus.space.courses.ids, np.flatnonzero(match.about)
    return {ids[row]: float(match.scores[row]) for row in rows[np.argsort(-match.scores[rows])]}


def _listed(catalog: Catalog) -> list[str]:
    """A catalogue that is known only from transcripts lists everything that they name."""
    courses = catalog.courses
    return [code for code, course in courses.items() if course.listed] or list(courses)
