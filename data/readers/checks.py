"""Data-quality checks across files."""

from collections.abc import Iterator

import polars as pl

from data.codes import split_list
from data.dataset import Dataset
from data.findings import Finding
from data.grading import Status
from data.programs import Group, Having, Selector

_MOST_TERMS_COUNTED = 1000


def _named(group: Group) -> Iterator[Selector]:
    for member in (*group.all, *group.any):
        yield from [member] if isinstance(member, str) else _named(member)
    yield from group.pool
    yield from (selector for limit in group.limits for selector in limit.pool)


def cross_check(dataset: Dataset) -> Iterator[Finding]:
    catalog = dataset.catalog
    for program in catalog.programs:
        stated = [(each.name, list(_named(each))) for each in program.requirements]
        for name, selectors in (*stated, *((each.name, each.pool) for each in program.gpas)):
            for selector in selectors:
                if not catalog.select(selector):
                    text = selector.attribute if isinstance(selector, Having) else selector
                    detail = f"{name}: {text}"
                    yield Finding("Requirement matches no course", program.code, detail)
    declared = {name for cell in dataset.students["program"].unique() for name in split_list(cell)}
    for name in sorted(declared):
        if catalog.find_program(name) is None:
            yield Finding("Program not defined", name, "named in students.csv")
    if blank := dataset.outcomes.filter(pl.col("status") == Status.UNGRADED).height:
        yield Finding("Blank grade in a past term", "transcripts", f"{blank} rows earn no credit")
    current = catalog.calendar.label(catalog.calendar.current)
    if catalog.calendar.style == "numbered" and catalog.calendar.current > _MOST_TERMS_COUNTED:
        advice = f"{current} is read as a count of terms; give `term_codes` to read its season"
        yield Finding("Terms look like codes", "institution.yaml", advice)
    if catalog.institution.current_term is None:
        yield Finding("Current term assumed", "institution.yaml", current)
