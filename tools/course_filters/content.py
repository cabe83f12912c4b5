"""Filters on level, credits, subject and what to avoid."""

from data.catalog import Catalog
from data.codes import split_code
from data.prose.wording import listed
from data.rules import courses_named
from models.search.courses import course_shelf
from models.search.words import catalog_words
from tools.context import Context
from tools.course_filters.selection import CourseFilters, Selection


def by_numbers(catalog: Catalog, filters: CourseFilters, selection: Selection) -> None:
    courses = catalog.courses
    low, high = (_level(filters.level or each) for each in (filters.min_level, filters.max_level))
    if low or high:
        span = range(low, (high or 900) + 1)
        words = f"{low}-level" if low == high else f"{low}- to {high}-level" if low and high else ""
        bound = f"at the {low or high} level or {'above' if low else 'below'}"
        selection.keep(lambda code: courses[code].level in span, words, "" if words else bound)
    least, most = filters.min_credits, filters.max_credits
    if filters.credits is not None:
        least = most = filters.credits
    if least is not None or most is not None:

        def fits(code: str) -> bool:
            stated = courses[code].credit_range
            if stated and least == most and " or " in courses[code].credits.lower():
                return least in stated
            return bool(
                stated and stated[1] >= (least or 0) and (most is None or stated[0] <= most)
            )

        bounds = [f"{word} {x:g}" for word, x in (("at least", least), ("at most", most)) if x]
        amount = f"{least:g}" if least is not None and least == most else listed(bounds) or "0"
        selection.keep(fits, after=f"worth {amount} credit{'s' * (amount != '1')}")


def _level(number: int | None) -> int:
    """300 for 3, 300 and 3000 alike."""
    return int(str(number or 0)[0]) * 100


def by_subject(context: Context, filters: CourseFilters, selection: Selection) -> None:
    catalog, words = context.catalog, catalog_words(context.catalog)
    wanted = {name: words.subject(name) for name in filter(None, filters.subjects)}
    subjects = list(dict.fromkeys(filter(None, wanted.values())))
    unknown = [name for name, subject in wanted.items() if not subject]
    if subjects:
        chosen = set[str]().union(*(words.subjects[each] for each in subjects))
        selection.keep(chosen.__contains__, listed(subjects, "or"))
        selection.notes += [f"The catalogue has no subject called {name}." for name in unknown]
    elif unknown:
        selection.topic = ", ".join(filter(None, (*unknown, selection.topic)))
    barred = {twin for code in filters.exclude for twin in catalog.twins(code)}
    outside = {name: words.subject(name) for name in filter(None, filters.exclude_subjects)}
    for subject in filter(None, outside.values()):
        barred |= {twin for code in words.subjects[subject] for twin in catalog.twins(code)}
    avoided = [*filter(None, filters.avoid), *(name for name, x in outside.items() if not x)][:10]
    for topic in avoided:
        barred |= course_shelf(context.campus.space).touching(topic)
        if needed := words.subject(topic):
            barred |= context.campus.derived(_building_on).get(needed, set())
    if filters.like:
        like = catalog.course(filters.like).code
        barred |= set(catalog.twins(like))
        selection.after.append(f"like {like}")
    if barred:
        names = listed([x for x in outside.values() if x], "or")
        selection.keep(lambda code: code not in barred, after=names and f"outside {names}")
    if avoided:
        selection.after.append(f"without {listed(avoided, 'or')}")


def _building_on(catalog: Catalog) -> dict[str, set[str]]:
    """By subject, the courses with a prerequisite in it."""
    found: dict[str, set[str]] = {}
    for code, course in catalog.courses.items():
        for earlier in courses_named(course.rules.prerequisite):
            found.setdefault(split_code(earlier)[0], set()).add(code)
    return found
