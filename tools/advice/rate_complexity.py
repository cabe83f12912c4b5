"""How hard a course is, on what evidence, and how ready the student is for it."""

from dataclasses import replace

from models.complexity.levels import Level, Method
from models.complexity.next_level import Progression
from models.complexity.preparation import Preparation, preparation
from models.complexity.rater import Basis, ComplexityRater, Opinion
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_BASES: dict[Basis, str] = {
    "institution": "The institution's own rating",
    "outcomes": "Students' results, against the institution's other courses",
    "few_outcomes": "A small number of results, with similar courses",
    "model": "Its text and structure, and the results of similar courses",
    "structure": "Its level and prerequisites alone",
}
_WORDS = {
    "low": "one of the easier courses",
    "medium": "of middling difficulty",
    "high": "one of the harder courses",
}


class ComplexityArguments(Arguments):
    course: str
    """A course code."""
    method: Method | None = None
    """One model's view alone, formed without the course's own grades. `hybrid` is the paper's."""


class Complexity(Result):
    course: str
    title: str
    level: Level
    confidence: float | None
    """The chance that the level is right; null where it comes from structure alone."""
    estimate: bool
    basis: Basis
    evidence: list[str]
    methods: dict[str, Opinion]
    """Each model's view. Empty where the data could not train one."""
    preparation: Preparation | None

    def cards(self) -> list[Card]:
        facts = {"Complexity": self.level, "Based on": _BASES[self.basis]}
        if self.confidence is not None and self.basis != "institution":
            facts["Confidence"] = f"{self.confidence:.0%}"
        if self.preparation and self.preparation.readiness not in ("unknown", "taken"):
            facts["Your preparation"] = self.preparation.readiness
        evidence = "; ".join(self.evidence)
        return [
            Card(
                title=self.course,
                subtitle=self.title,
                text=evidence[:1].upper() + evidence[1:],
                facts=facts,
                badges=["Estimate"] * self.estimate,
                course=self.course,
            )
        ]


@tool(student="optional")
def rate_complexity(context: Context, arguments: ComplexityArguments) -> Complexity:
    """How hard is a course, why, and how does my preparation compare?"""
    catalog, rater = context.catalog, context.model(ComplexityRater)
    course = catalog.course(arguments.course)
    rating, notes = rater.rating(course.code), []
    if arguments.method in rating.opinions:
        opinion = rating.opinions[arguments.method]
        rating = replace(rating, level=opinion.level, confidence=opinion.confidence, basis="model")
        notes.append(
            f"This is the {arguments.method} model's view, formed without the course's own grades."
        )
    elif arguments.method:
        notes.append(f"The {arguments.method} model has no view of this course. {rater.describe()}")
    elif rating.estimate:
        history = "few results" if rating.outcome else "no grade history"
        notes.append(f"This is an estimate: {course.code} has {history} on file.")
    if rating.level == "low" and rating.basis != "institution" and (course.level or 0) >= 300:
        notes.append(
            "The rating is for students who have reached this level. The material is advanced."
        )
    verb = "is probably" if rating.estimate else "is"
    summary = f"{course.code} {verb} {_WORDS[rating.level]} here ({rating.level} complexity)"
    summary += f": {'; '.join(rating.evidence)}." if rating.evidence else "."
    prepared = None
    if context.selected:
        prepared = preparation(
            course.code, Progression(catalog, context.selected, rater.streams), rater
        )
        summary += f" {prepared.text}"
    return Complexity(
        summary=summary,
        notes=notes,
        course=course.code,
        title=course.title,
        level=rating.level,
        confidence=rating.confidence,
        estimate=rating.estimate,
        basis=rating.basis,
        evidence=list(rating.evidence),
        methods=rating.opinions,
        preparation=prepared,
    )
