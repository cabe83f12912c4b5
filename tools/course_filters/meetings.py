"""Filters on term, instructor, days, times and mode."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from data.catalog import Catalog
from data.errors import InvalidInputError, NotFoundError
from data.prose.wording import listed
from data.readers.values import time_of_day, weekdays
from data.terms import name_days
from models.degree.offerings import offerings
from models.search.timetable import Section, Timetable
from models.search.words import words_of
from tools.context import Context
from tools.course_filters.selection import CourseFilters, Selection


@lru_cache(maxsize=16)
def _running(catalog: Catalog, term: int) -> frozenset[str]:
    return frozenset(code for code in catalog.courses if offerings(catalog).runs(code, term))


def by_timetable(
    context: Context, filters: CourseFilters, selection: Selection, any_term: bool
) -> None:
    catalog, timetable = context.catalog, context.campus.derived(Timetable)
    asked = filter(None, (filters.term, *filters.terms))
    terms = sorted(set(map(catalog.calendar.resolve, asked)))
    if terms and not any_term:
        _by_terms(catalog, terms, filters.runs, selection)
    term = terms[0] if len(terms) == 1 else None
    if filters.instructor:
        _by_instructor(timetable, filters.instructor, term, selection)
    tests = _section_tests(timetable, filters, selection)

    def has_section(code: str) -> bool:
        stated = [section for each in terms for section in timetable.sections(code, each)]
        sections = stated or timetable.latest_sections(code)
        return any(all(test(section) for test in tests) for section in sections)

    if tests:
        selection.keep(has_section)


def _by_terms(catalog: Catalog, terms: list[int], runs: str, selection: Selection) -> None:
    running, enough = [_running(catalog, term) for term in terms], all if runs == "all" else any
    selection.keep(lambda code: enough(code in each for each in running))
    labels = listed([catalog.calendar.label(x) for x in terms], "and" if runs == "all" else "or")
    if runs == "only":
        seasons = set(map(catalog.calendar.season, terms))
        selection.keep(lambda code: offerings(catalog).rhythms(code).keys() <= seasons)
        labels += " and in no other season"
    bases = {offerings(catalog).basis(code, x) for x in terms for code in selection.codes[:50]}
    if "unknown" in bases:
        selection.lacks(f"timetable for {labels}")
    elif "projected" in bases:
        selection.after.append(f"expected in {labels}")
        selection.notes.append("Future offerings are projected from past terms, not confirmed.")
    else:
        selection.after.append(f"offered in {labels}")


def _by_instructor(timetable: Timetable, name: str, term: int | None, selection: Selection) -> None:
    if not timetable.names_instructors:
        selection.lacks("instructors' names")
        return
    catalog, names = timetable.catalog, timetable.find_instructors(name)
    if not names:
        raise NotFoundError(f'No instructor on file is called "{name[:40]}". Check the spelling.')
    staffed = term is not None and timetable.is_staffed(term)
    taught = timetable.taught_by(names, term if staffed else None)
    who = listed(sorted(names), "or") if len(names) < 4 else f"someone called {name}"
    selection.keep(lambda code: catalog.canonical(code) in taught, after=f"taught by {who}")
    if term is not None and not staffed:
        label = catalog.calendar.label(term)
        selection.notes.append(
            f"Instructors for {label} are not on file; this goes by other terms."
        )


def _section_tests(
    timetable: Timetable, filters: CourseFilters, selection: Selection
) -> list[Callable[[Section], Any]]:
    tests: list[Callable[[Section], Any]] = []

    def add(column: str, test: Callable[[Section], Any], words: str) -> None:
        what = {"mode": "delivery modes", "days": "meeting days"}.get(column, "meeting times")
        if column in timetable.states:
            tests.append(test)
            selection.after.append(words)
        else:
            selection.lacks(what)

    if mode := filters.mode:
        add("mode", lambda x: set(words_of(mode)) <= set(words_of(x.mode)), f"held {mode}")
    if filters.days:
        days = _days(filters.days)
        add(
            "days",
            lambda x: x.days and set(x.days) <= set(days),
            f"meeting within {name_days(days)}",
        )
    if filters.avoid_days:
        free = _days(filters.avoid_days)
        add(
            "days",
            lambda x: x.days and not set(x.days) & set(free),
            f"not meeting on {name_days(free)}",
        )
    if filters.starts_after:
        start = time_of_day(filters.starts_after)
        add("start", lambda x: x.start and x.start >= start, f"starting at {start} or later")
    if filters.ends_before:
        end = time_of_day(filters.ends_before)
        add("end", lambda x: x.end and x.end <= end, f"ending by {end}")
    return tests


def _days(text: str) -> str:
    days = weekdays(re.sub(r"(?i)\b(?:and|or)\b|(?<=day)s", "", text))
    if not days:
        raise InvalidInputError("Name the days, such as MWF or Tue, Thu.")
    return days
