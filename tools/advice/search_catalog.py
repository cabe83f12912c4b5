"""Lists or counts the catalogue's courses."""

from collections import Counter
from typing import Literal

from pydantic import Field

from data.catalog import Catalog
from data.prose.wording import listed
from models.complexity.levels import LEVELS
from models.complexity.rater import ComplexityRater
from models.degree.wording import count
from models.search.timetable import Timetable
from models.search.topics import Match
from tools.context import Context
from tools.course_answers.question import NotOnFile, some
from tools.course_filters import CourseFilters, Selection, filter_courses, matching, relevance
from tools.course_filters.ordering import Order, Ordered, ordered
from tools.course_listing import ListedCourse, list_course, named, position, whom_to_ask
from tools.declaration import tool
from tools.results import Card, Result

_NAMED_IN_SUMMARY = 5
_READ_AT_A_GLANCE = 10


class SearchArguments(CourseFilters):
    eligible: bool = False
    """Only courses that the student has not taken and that no rule closes to them."""
    aspect: Literal["courses", "instructors", "difficulty"] = "courses"
    """What the summary says of the courses found, besides how many there are."""
    order: Order = "relevance"
    """Without a topic, `relevance` puts the most widely taken first."""
    limit: int = Field(default=10, ge=1, le=200)
    offset: int = Field(default=0, ge=0)


class FoundCourses(Result):
    items: list[ListedCourse]
    total: int
    """How many match. A cross-listed course counts once."""
    by_subject: dict[str, int] = {}
    figures: dict[str, str] = {}
    """For each item, the size, average grade or credits that `order` went by."""

    def cards(self) -> list[Card]:
        return [item.card(**{"On file": self.figures.get(item.course, "")}) for item in self.items]


@tool(student="optional")
def search_catalog(context: Context, arguments: SearchArguments) -> FoundCourses:
    """Lists or counts courses by topic, subject, level, credits, category, term, instructor or
    meeting time. It does not rank them for the student."""
    catalog = context.catalog
    selection = filter_courses(context, arguments)
    if arguments.eligible:
        student, open_to = context.record, ("yes", "conditional", "unknown")
        selection.keep(lambda x: student and position(context, x) in open_to, after="open to you")
    if selection.unapplied and not selection.narrowed:
        summary = (
            f"I have no {listed(selection.unapplied, 'or')} on file, so I can't search by that. "
            f"Check the current timetable, or ask {whom_to_ask(catalog)}."
        )
        return FoundCourses(summary=summary, items=[], total=0, declined=True)
    match = relevance(context, arguments, selection)
    scores = matching(context, match) if match else dict.fromkeys(selection.codes, 0.0)
    few = len(set(map(catalog.canonical, scores))) <= _READ_AT_A_GLANCE
    short = few and arguments.order == "relevance" and not match
    order = ordered(context, "code" if short else arguments.order, scores)
    if order.lacks and scores:
        selection.lacks(order.lacks)
    codes = _one_of_each(catalog, order.codes)
    items = [list_course(context, code) for code in codes[arguments.offset :][: arguments.limit]]
    notes = [*selection.notes, *order.notes]
    if match and codes:
        notes.append("Matching rests on titles and descriptions, so the count is approximate.")
    summary = selection.caveat + _summary(context, arguments, selection, order, match, items, codes)
    if codes and arguments.aspect != "courses":
        what = f"{len(codes):,} {selection.in_words(len(codes))}"
        if arguments.aspect == "instructors":
            summary = _instructors(context, codes, what, order.superlative)
        else:
            summary = _difficulty(context, codes, what)
        notes += filter(None, [selection.caveat.strip()])
    return FoundCourses(
        summary=str(summary),
        declined=isinstance(summary, NotOnFile),
        notes=notes,
        items=items,
        total=len(codes),
        figures={x.course: figure for x in items if (figure := order.figure(x.course))},
        by_subject=dict(Counter(catalog.courses[code].subject for code in codes).most_common(10)),
    )


def _one_of_each(catalog: Catalog, codes: list[str]) -> list[str]:
    """Each course once, under its main code where that passed the filters."""
    passed = set(codes)
    kept: dict[str, str] = {}
    for code in codes:
        canonical = catalog.canonical(code)
        kept.setdefault(canonical, canonical if canonical in passed else code)
    return list(kept.values())


def _summary(
    context: Context,
    arguments: SearchArguments,
    selection: Selection,
    order: Ordered,
    match: Match | None,
    items: list[ListedCourse],
    codes: list[str],
) -> str:
    total, what = len(codes), selection.in_words(len(codes))
    if not total:
        return f"I found no {what}. Try fewer filters or other words."
    if not items:
        return f"I found only {total:,} {what}, so there are no more to show."
    whole = total <= min(
        len(items), _NAMED_IN_SUMMARY if match or order.superlative else _READ_AT_A_GLANCE
    )
    names = listed([named(item) for item in (items if whole else items[:_NAMED_IN_SUMMARY])])
    opening = f"I found {total:,} {what}"
    if arguments.offset:
        return f"{opening}. Next come {names}."
    if order.superlative and total > 1:
        figure = order.figure(items[0].course)
        lead = f"Of the {total:,} {what}, the {order.superlative}, in order, are {names}."
        return lead + f" {items[0].course} has {figure}." * bool(figure)
    if match and not match.plainly[[context.campus.space.courses.row[x] for x in codes]].any():
        return f"I found only loose matches for {selection.in_words()}: {names}."
    if whole:
        return f"{opening}: {names}."
    return f"{opening}. {'The closest are' if match else 'Among them are'} {names}."


def _instructors(context: Context, codes: list[str], what: str, superlative: str) -> str:
    timetable = context.campus.derived(Timetable)
    taught = {code: names for code in codes if (names := timetable.instructors(code))}
    if not taught:
        return NotOnFile(f"I don't have the instructors of the {what}. Ask the department.")
    people = Counter(name for each in taught.values() for name in each)
    latest = [f"{next(iter(each))} for {code}" for code, each in taught.items()]
    unknown = len(codes) - len(taught)
    return (
        f"{count(len(people), 'instructor')} on file {'has' if len(people) == 1 else 'have'} "
        f"taught the {what}. The latest{superlative and f', for the {superlative}'}: "
        f"{listed(latest[:_NAMED_IN_SUMMARY])}."
    ) + f" I have no instructor for {unknown:,} of them." * bool(unknown)


def _difficulty(context: Context, codes: list[str], what: str) -> str:
    rater = context.model(ComplexityRater)
    rated = {level: [code for code in codes if rater.level(code) == level] for level in LEVELS}
    tally = [f"{len(each):,} {level}" for level, each in rated.items() if each]
    ends = [f"{x.capitalize()}: {some(rated[x])}." for x in ("low", "high") if rated[x]]
    return " ".join([f"By complexity, the {what} are rated {listed(tally)}.", *ends])
