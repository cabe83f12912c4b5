"""Lists or counts the catalogue's courses."""

from collections import Counter
from math import inf
from typing import Literal

import polars as pl
from pydantic import Field

from data.catalog import Catalog
from data.prose.wording import listed
from models.complexity.levels import LEVELS
from models.complexity.rater import ComplexityRater
from models.degree.offerings import offerings
from models.degree.wording import count
from models.search.timetable import Timetable
from tools.context import Context
from tools.course_answers.question import NotOnFile, some
from tools.course_filters import CourseFilters, Selection, filter_courses, relevance
from tools.course_listing import ListedCourse, list_course, named, position, whom_to_ask
from tools.declaration import tool
from tools.results import Card, Result

_NAMED_IN_SUMMARY = 5
_SUPERLATIVES = {
    "largest": "largest",
    "smallest": "smallest",
    "easiest": "least complex",
    "hardest": "most complex",
    "most_credits": "ones with the most credits",
    "fewest_credits": "ones with the fewest credits",
}
_UNUSUAL_PENALTY = 0.06

Order = Literal[
    "relevance", "code", "largest", "smallest", "easiest", "hardest", "most_credits",
    "fewest_credits",
]  # fmt: skip


class SearchArguments(CourseFilters):
    eligible: bool = False
    """Only courses that the student has not taken and that no rule closes to them."""
    aspect: Literal["courses", "instructors", "difficulty"] = "courses"
    """What the summary says of the courses found, besides how many there are."""
    order: Order = "relevance"
    """Without a topic, `relevance` puts courses that run regularly before the rest."""
    limit: int = Field(default=10, ge=1, le=200)
    offset: int = Field(default=0, ge=0)


class FoundCourses(Result):
    items: list[ListedCourse]
    total: int
    """How many match. A cross-listed course counts once."""
    by_subject: dict[str, int] = {}

    def cards(self) -> list[Card]:
        return [item.card() for item in self.items]


@tool(student="optional")
def search_catalog(context: Context, arguments: SearchArguments) -> FoundCourses:
    """Lists or counts courses by topic, subject, level, credits, category, term, instructor or
    meeting time. It does not rank them for the student."""
    catalog = context.catalog
    selection = filter_courses(context, arguments)
    if arguments.eligible:
        student, open_to = context.record, ("yes", "conditional", "unknown")
        selection.keep(
            lambda code: student and position(context, code) in open_to, after="open to you"
        )
    if selection.unapplied and not (selection.before or selection.after or selection.topic):
        summary = (
            f"I have no {listed(selection.unapplied, 'or')} on file, so I can't search by that. "
            f"Check the current timetable, or ask {whom_to_ask(catalog)}."
        )
        return FoundCourses(summary=summary, items=[], total=0, declined=True)
    scores = relevance(context, arguments, selection)
    codes = _one_of_each(catalog, _ordered(context, arguments, selection, scores))
    shown = codes[arguments.offset :][: arguments.limit]
    items = [list_course(context, code) for code in shown]
    notes = selection.notes
    if scores:
        notes = [
            *notes,
            "Matching by topic rests on titles and descriptions, so the count is approximate.",
        ]
    summary = _summary(arguments, selection, items, len(codes), scores is not None)
    if codes and arguments.aspect != "courses":
        answer = _instructors if arguments.aspect == "instructors" else _difficulty
        summary = answer(context, codes, f"{len(codes):,} {selection.in_words(len(codes))}")
    return FoundCourses(
        summary=str(summary),
        declined=isinstance(summary, NotOnFile),
        notes=notes,
        items=items,
        total=len(codes),
        by_subject=dict(Counter(catalog.courses[code].subject for code in codes).most_common(10)),
    )


def _ordered(
    context: Context,
    arguments: SearchArguments,
    selection: Selection,
    scores: dict[str, float] | None,
) -> list[str]:
    catalog, order, courses = context.catalog, arguments.order, context.catalog.courses
    unusual = context.campus.derived(_unusual)
    codes = selection.codes if scores is None else scores
    if order == "code":
        return sorted(codes, key=lambda x: (courses[x].subject, courses[x].number or 0, x))
    codes = sorted(codes, key=lambda x: _UNUSUAL_PENALTY * unusual[x] - (scores or {}).get(x, 0))
    sign = -1 if order in ("largest", "hardest", "most_credits") else 1
    if order in ("largest", "smallest"):
        sizes = context.campus.derived(_sizes)
        if not sizes:
            selection.lacks("class sizes")
        return sorted(codes, key=lambda x: sign * sizes.get(catalog.canonical(x), sign * inf))
    if order in ("easiest", "hardest"):
        rater = context.model(ComplexityRater)

        def complexity(code: str) -> tuple[int, int, float]:
            outcome = rater.outcomes.get(catalog.canonical(code))
            by_grades = -sign * outcome["adjusted"] if outcome else inf
            return sign * LEVELS.index(rater.level(code)), unusual[code], by_grades

        return sorted(codes, key=complexity)
    return codes if order == "relevance" else sorted(codes, key=lambda x: sign * catalog.credits(x))


def _unusual(catalog: Catalog) -> dict[str, int]:
    """How many of these hold: it is arranged individually, it is dormant, it is for graduates."""
    timetable = offerings(catalog)
    return {
        code: course.rules.shell + (not timetable.rhythms(code)) + catalog.is_graduate(code)
        for code, course in catalog.courses.items()
    }


def _sizes(catalog: Catalog) -> dict[str, float]:
    """By canonical code, the mean number of published grades a term."""
    canonical = pl.col("course").replace(
        {code: catalog.canonical(code) for code in catalog.courses}
    )
    per_term = pl.col("count").sum() / pl.col("term").n_unique()
    return dict(catalog.distributions.group_by(canonical).agg(per_term).iter_rows())


def _one_of_each(catalog: Catalog, codes: list[str]) -> list[str]:
    """Each course once, under its main code where that passed the filters."""
    passed = set(codes)
    kept: dict[str, str] = {}
    for code in codes:
        canonical = catalog.canonical(code)
        kept.setdefault(canonical, canonical if canonical in passed else code)
    return list(kept.values())


def _summary(
    arguments: SearchArguments,
    selection: Selection,
    items: list[ListedCourse],
    total: int,
    ranked: bool,
) -> str:
    what = selection.in_words(total)
    if not total:
        return f"I found no {what}. Try fewer filters or other words."
    if not items:
        return f"I found only {total:,} {what}, so there are no more to show."
    names = listed([named(item) for item in items[:_NAMED_IN_SUMMARY]])
    opening = f"I found {total:,} {what}"
    if arguments.offset:
        return f"{opening}. Next come {names}."
    if arguments.order in _SUPERLATIVES and total > 1 and "class sizes" not in selection.unapplied:
        return (
            f"Of the {total:,} {what}, the {_SUPERLATIVES[arguments.order]}, in order, are {names}."
        )
    if total <= min(len(items), _NAMED_IN_SUMMARY):
        return f"{opening}: {names}."
    return f"{opening}. {'The closest are' if ranked else 'Among them are'} {names}."


def _instructors(context: Context, codes: list[str], what: str) -> str:
    timetable = context.campus.derived(Timetable)
    taught = {code: names for code in codes if (names := timetable.instructors(code))}
    if not taught:
        return NotOnFile(f"I don't have the instructors of the {what}. Ask the department.")
    people = Counter(name for each in taught.values() for name in each)
    latest = [f"{next(iter(each))} for {code}" for code, each in taught.items()]
    unknown = len(codes) - len(taught)
    return (
        f"{count(len(people), 'instructor')} on file {'has' if len(people) == 1 else 'have'} "
        f"taught the {what}. The latest: {listed(latest[:_NAMED_IN_SUMMARY])}."
    ) + f" I have no instructor for {unknown:,} of them." * bool(unknown)


def _difficulty(context: Context, codes: list[str], what: str) -> str:
    rater = context.model(ComplexityRater)
    rated = {level: [code for code in codes if rater.level(code) == level] for level in LEVELS}
    tally = [f"{len(each):,} {level}" for level, each in rated.items() if each]
    ends = [f"{x.capitalize()}: {some(rated[x])}." for x in ("low", "high") if rated[x]]
    return " ".join([f"By complexity, the {what} are rated {listed(tally)}.", *ends])
