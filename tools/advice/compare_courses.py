"""Courses side by side, and which of them fits the student better."""

from collections.abc import Iterator
from itertools import combinations
from typing import Literal

from pydantic import Field

from data.catalog import Catalog
from data.errors import InvalidInputError
from data.prose.wording import listed
from models.complexity.levels import LEVELS, Level
from models.complexity.rater import ComplexityRater
from models.degree.audit import Audit
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from models.grades.predictor import GradePredictor
from tools.context import Context
from tools.course_listing import ListedCourse, Position, list_course, named
from tools.declaration import tool
from tools.degree.course_order import order_in_words
from tools.results import Arguments, Card, Result

_OBSTACLES: dict[Position | None, str] = {
    "no": "you don't meet the rules of {} yet",
    "passed": "you have already completed {}",
    "in_progress": "you are taking {} now",
    "no_credit": "{} would earn you no credit",
}


class CompareArguments(Arguments):
    courses: list[str] = Field(max_length=8)
    """Two or more course codes."""
    term: str | None = None
    """Next term if left out."""
    aspect: Literal["overview", "complexity", "order"] = "overview"
    """What the summary answers first: which to choose, which is harder, or which comes first."""


class ComparedCourse(ListedCourse):
    offered: bool
    """Whether it is expected in the term."""
    unlocks: int
    advances: list[str] = []
    """The student's unmet requirements that it counts towards."""
    required: bool = False
    complexity: Level | None = None
    predicted: float | None = None
    grade_range: str = ""
    """The predicted grade and its 80% range."""


class Comparison(Result):
    items: list[ComparedCourse]
    term: str
    better_fit: str | None = None
    """The course that the rules and the student's degree favour, if one does."""

    def cards(self) -> list[Card]:
        return [
            item.card(
                **{
                    "Counts towards": listed(item.advances),
                    "Complexity": item.complexity or "",
                    "Predicted grade": item.grade_range,
                    "Later courses that name it": str(item.unlocks),
                }
            )
            for item in self.items
        ]


@tool(student="optional")
def compare_courses(context: Context, arguments: CompareArguments) -> Comparison:
    """Courses side by side: which fits better, which is harder, which comes first."""
    catalog = context.catalog
    codes = list(dict.fromkeys(catalog.course(code).code for code in arguments.courses))
    if len(codes) < 2:
        raise InvalidInputError("Name at least two different courses to compare.")
    term = catalog.calendar.resolve(arguments.term)
    label, items = catalog.calendar.label(term), _compared(context, codes, term)
    better, choice = _choice(items, label) if context.selected else (None, "")
    order, links = order_in_words(catalog, codes), list(_overlaps(catalog, codes))
    difficulty = _difficulty(items)
    if arguments.aspect == "complexity":
        sentences = [difficulty or "I have no complexity ratings yet.", _grades(items), *links]
    elif arguments.aspect == "order":
        unordered = (
            "Neither is a prerequisite of the other"
            if len(codes) == 2
            else "None is a prerequisite of another"
        )
        sentences = [*links, order or f"{unordered}, so the order is yours to choose.", choice]
    else:
        sentences = [*links, choice, _in_brief(items), order, difficulty, _grades(items)]
    if len(set(map(catalog.canonical, codes))) == 1:
        better, sentences = None, [*links, "Either code meets the same rules, and it counts once."]
    projected = arguments.aspect != "complexity" and any(
        offerings(catalog).basis(code, term) == "projected" for code in codes
    )
    return Comparison(
        summary=" ".join(filter(None, sentences)),
        notes=[f"{label} is projected from past terms, not yet confirmed."] * projected,
        declined=arguments.aspect == "complexity" and not difficulty,
        items=items,
        term=label,
        better_fit=better,
    )


def _compared(context: Context, codes: list[str], term: int) -> list[ComparedCourse]:
    catalog, rater = context.catalog, context.campus.trained(ComplexityRater)
    items = [
        ComparedCourse(
            **dict(list_course(context, code)),
            offered=offerings(catalog).runs(code, term),
            unlocks=len(set(map(catalog.canonical, catalog.unlocks.get(code, ())))),
            complexity=rater.level(code) if rater else None,
        )
        for code in codes
    ]
    if context.selected is None:
        return items
    audit, predictor = Audit(context.derived(Transcript)), context.campus.trained(GradePredictor)
    forecast = predictor.forecast(context.record, codes, term) if predictor else None
    for row, item in enumerate(items):
        advances = audit.advances(item.course)
        item.advances = list(dict.fromkeys(each.requirement for each in advances))
        item.required = any(each.required for each in advances)
        if forecast is not None and item.status != "passed":
            values = (forecast.predicted[row], forecast.low[row], forecast.high[row])
            grade, low, high = (catalog.institution.grades.label(float(x)) for x in values)
            item.predicted, item.grade_range = float(values[0]), f"{grade} ({low} to {high})"
    return items


def _choice(items: list[ComparedCourse], term: str) -> tuple[str | None, str]:
    """Rules first, then degree need. An easier grade is never the reason."""
    obstacles = {
        item.course: _OBSTACLES.get(item.status, f"{{}} is not expected in {term}").format(
            item.course
        )
        for item in items
        if item.status in _OBSTACLES or not item.offered
    }
    possible = [item for item in items if item.course not in obstacles]
    why_not = listed(list(obstacles.values()))
    if not possible:
        return None, f"{'Neither' if len(items) == 2 else 'None'} works for {term}: {why_not}."
    best, *rest = sorted(possible, key=_need, reverse=True)
    aside = f" As for the rest, {why_not}." if obstacles and rest else ""
    if rest and _need(best) == _need(rest[0]):
        tied = listed([item.course for item in possible if _need(item) == _need(best)])
        degree = (
            "serve your degree equally"
            if best.advances
            else "meet no requirement that you have left"
        )
        return None, f"{tied} {degree}, so go by what interests you.{aside}"
    if not rest:
        reason = why_not
    elif best.required:
        reason = f"your degree requires it ({listed(best.advances)})"
    else:
        reason = f"it counts towards {listed(best.advances)}"
    caution = " Some of its rules need checking with the department." * (best.status == "unknown")
    return best.course, f"{named(best)} is the better fit for {term}: {reason}.{aside}{caution}"


def _need(item: ComparedCourse) -> tuple[bool, int]:
    return item.required, len(item.advances)


def _in_brief(items: list[ComparedCourse]) -> str:
    def brief(item: ComparedCourse) -> str:
        worth = item.credits and f"is worth {item.credits} credit{'s' * (item.credits != '1')}"
        needs = f"needs {item.needs}" if item.needs else "has no prerequisites"
        clauses = [worth, item.runs, needs if len(needs) < 70 else ""]
        return f"{named(item)} {'; it '.join(filter(None, clauses)) or 'has prerequisites'}."

    return " ".join(map(brief, items))


def _overlaps(catalog: Catalog, codes: list[str]) -> Iterator[str]:
    for first, second in combinations(codes, 2):
        barred = [
            (code, other)
            for code, other in ((first, second), (second, first))
            if {*catalog.twins(other)} & {*catalog.courses[code].rules.excludes}
        ]
        if second in catalog.twins(first):
            yield f"{first} and {second} are the same course under two codes."
        elif len(barred) == 2:
            yield f"{first} and {second} overlap, so only one of them earns credit."
        elif barred:
            yield "{} earns no credit after {}.".format(*barred[0])


def _difficulty(items: list[ComparedCourse]) -> str:
    rated = {x: [item.course for item in items if item.complexity == x] for x in LEVELS}
    present = [(level, listed(codes), len(codes)) for level, codes in rated.items() if codes]
    if not present:
        return ""
    if len(present) == 1:
        return f"{present[0][1]} are about equally hard: each is rated {present[0][0]} complexity."
    (level, hardest, many), *easier = reversed(present)
    against = listed([f"{each} for {codes}" for each, codes, _ in easier])
    return f"{hardest} {'are' if many > 1 else 'is'} harder: {level} complexity, against {against}."


def _grades(items: list[ComparedCourse]) -> str:
    predicted = [f"{item.grade_range} in {item.course}" for item in items if item.grade_range]
    return f"For you I would expect about {listed(predicted)}." if predicted else ""
