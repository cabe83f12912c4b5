"""The orders in which a search lists its courses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import log10
from typing import Literal

from data.catalog import Catalog
from models.complexity.rater import ComplexityRater
from models.degree.offerings import offerings
from models.degree.wording import count
from models.search.content import is_orientation
from models.search.timetable import class_sizes
from tools.context import Context

Order = Literal[
    "relevance", "code", "largest", "smallest", "easiest", "hardest", "highest_grades",
    "lowest_grades", "most_credits", "fewest_credits",
]  # fmt: skip

_UNUSUAL, _EACH_TENFOLD = 0.1, 0.03
_LAST = "Graduate, orientation and arranged courses, and those that no longer run, come last."


@dataclass(frozen=True)
class Ordered:
    codes: list[str]
    superlative: str = ""
    figure: Callable[[str], str] = field(default=lambda code: "")
    """What put a course in its place, in words."""
    notes: tuple[str, ...] = ()
    lacks: str = ""
    """What the order needed and the data does not have."""


def ordered(context: Context, order: Order, scores: Mapping[str, float]) -> Ordered:
    """`scores` has each course's relevance, which is equal where no topic was given."""
    catalog, courses = context.catalog, context.catalog.courses
    if order == "code":
        return Ordered(
            sorted(scores, key=lambda x: (courses[x].subject, courses[x].number or 0, x))
        )
    unusual, (sizes, unit) = context.campus.derived(_unusual), _sizes(context)

    def size(code: str) -> float:
        return sizes.get(catalog.canonical(code), 0)

    codes = sorted(
        scores, key=lambda x: _UNUSUAL * unusual[x] - _EACH_TENFOLD * log10(1 + size(x)) - scores[x]
    )
    sign = -1 if order in ("largest", "hardest", "highest_grades", "most_credits") else 1
    if order in ("largest", "smallest"):
        if not any(map(size, codes)):
            return Ordered(codes, lacks="class sizes")
        return Ordered(
            sorted(codes, key=lambda x: (not size(x), unusual[x] > 0, sign * size(x))),
            order,
            lambda x: unit.format(size(x)) * bool(size(x)),
            ("Sizes go by the grades on file, which may leave out small classes.", _LAST),
        )
    if order in ("most_credits", "fewest_credits"):
        return Ordered(
            sorted(codes, key=lambda x: (unusual[x] > 0, sign * catalog.credits(x))),
            f"ones with the {order.replace('_', ' ')}",
            lambda x: count(catalog.credits(x), "credit"),
            (_LAST,),
        )
    if order == "relevance":
        return Ordered(codes)
    return _by_results(context, order, sign, codes, unusual)


def _by_results(
    context: Context, order: Order, sign: int, codes: list[str], unusual: Mapping[str, int]
) -> Ordered:
    rater, catalog = context.model(ComplexityRater), context.catalog
    outcomes = {x: each for x in codes if (each := rater.outcomes.get(catalog.canonical(x)))}

    def average(code: str) -> str:
        if code not in outcomes:
            return ""
        mean, graded = outcomes[code]["mean"], outcomes[code]["graded"]
        simulated = "simulated " * outcomes[code]["simulated"]
        return f"{graded:,} {simulated}grades averaging {mean:.2f}"

    if order in ("easiest", "hardest"):

        def difficulty(code: str) -> tuple[bool, int, float]:
            level, within = rater.difficulty(code)
            return unusual[code] > 0, sign * level, sign * within

        note = "This goes by past grades and prerequisites. Grades don't show the workload."
        return Ordered(sorted(codes, key=difficulty), order, average, (note, _LAST))
    if not outcomes:
        return Ordered(codes, lacks="grades for these courses")
    few = {x for x in outcomes if rater.ratings.get(catalog.canonical(x), [])[2:] != ["outcomes"]}
    graded = sorted(outcomes, key=lambda x: (unusual[x] > 0, x in few, sign * outcomes[x]["mean"]))
    return Ordered(
        graded + [code for code in codes if code not in outcomes],
        f"ones with the {order.removesuffix('_grades')} average grade",
        average,
        ("Courses with few grades on file come after those with many.", _LAST),
    )


def _sizes(context: Context) -> tuple[Mapping[str, float], str]:
    """By canonical code, with their wording: published grades, or else those of transcripts."""
    if sizes := class_sizes(context.catalog):
        return sizes, "about {:,.0f} students a term"
    rater = context.campus.trained(ComplexityRater)
    outcomes = rater.outcomes if rater else {}
    return {code: each["graded"] for code, each in outcomes.items()}, "{:,} grades on file"


def _unusual(catalog: Catalog) -> dict[str, int]:
    """How many of these hold: it is arranged or an orientation, dormant, or for graduates."""
    timetable, timed = offerings(catalog), not catalog.offerings.is_empty()
    return {
        code: (course.rules.shell or is_orientation(course.title))
        + (timed and not timetable.rhythms(code))
        + catalog.is_graduate(code)
        for code, course in catalog.courses.items()
    }
