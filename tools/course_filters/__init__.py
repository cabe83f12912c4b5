"""Narrows the catalogue by anything that it stores."""

from collections.abc import Collection

from data.catalog import Catalog
from models.complexity.rater import ComplexityRater
from models.search.topics import about, resembling
from models.search.words import Words
from tools.context import Context
from tools.course_filters.content import by_numbers, by_subject
from tools.course_filters.meetings import by_timetable
from tools.course_filters.requirements import by_rules
from tools.course_filters.selection import CourseFilters, Selection

__all__ = ["CourseFilters", "Selection", "filter_courses", "relevance"]


def filter_courses(context: Context, filters: CourseFilters) -> Selection:
    """Applies every filter but `topic` and `like`, which order courses: see `relevance`."""
    catalog = context.catalog
    selection = Selection(context.campus.derived(_listed), filters.topic or "")
    by_numbers(catalog, filters, selection)
    by_subject(context, filters, selection)
    by_rules(context, filters, selection)
    by_timetable(context, filters, selection)
    if filters.complexity:
        rater = context.model(ComplexityRater)
        words = f"of {filters.complexity} complexity"
        selection.keep(lambda code: rater.level(code) == filters.complexity, after=words)
    return selection


def relevance(
    context: Context,
    filters: CourseFilters,
    selection: Selection,
    among: Collection[str] | None = None,
) -> dict[str, float] | None:
    """Of the selection, or of `among`, the courses that match `topic` and `like`, best first.
    None where neither was asked for."""
    if not (selection.topic or filters.like):
        return None
    campus, codes = context.campus, selection.codes if among is None else among
    index, scores = campus.index("courses"), None
    if selection.topic:
        codes = scores = about(selection.topic, codes, campus.space, index, campus.derived(Words))
    if filters.like:
        scores = resembling(context.catalog.course(filters.like).code, codes, campus.space, index)
    return scores


def _listed(catalog: Catalog) -> list[str]:
    """A catalogue that is known only from transcripts lists everything that they name."""
    courses = catalog.courses
    return [code for code, course in courses.items() if course.listed] or list(courses)
