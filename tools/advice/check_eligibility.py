"""Whether a student may take a course, and if not, the shortest way there."""

from pydantic import BaseModel

from data.errors import InvalidInputError
from data.prose.wording import listed
from data.rules import courses_named
from models.degree.audit import Audit
from models.degree.eligibility import NO, UNKNOWN, Eligibility, StatusName
from models.degree.offerings import Basis, offerings
from models.degree.planning.obstacles import obstacle
from models.degree.planning.request import Request
from models.degree.reasons import Reasons, bar, explain, retake_for
from models.degree.review import as_of, offering_problem
from models.degree.routes import Routes
from models.degree.transcript import Transcript
from models.degree.wording import provided
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_BADGES = {"yes": "eligible", "no": "not eligible", "unknown": "needs checking"}


class EligibilityArguments(Arguments):
    course: str
    """A course code."""
    term: str | None = None
    """Next term if left out."""


class RouteStep(BaseModel):
    term: str
    courses: list[str]


class EligibilityResult(Result):
    course: str
    title: str
    term: str
    status: StatusName
    missing: list[str] = []
    conditions: list[str] = []
    checks: list[str] = []
    """Clauses that need a person."""
    ways_in: list[str] = []
    """Exceptions that the catalogue allows, such as consent."""
    route: list[RouteStep] = []
    """Where something is missing: the shortest way, ending with the course itself."""
    offering: Basis | None
    """None where the course is not expected in that term. It does not bear on `status`."""
    next_offered: str | None = None

    def cards(self) -> list[Card]:
        facts = {
            "Term": self.term,
            "Missing": "; ".join(self.missing),
            "Provided that": "; ".join(self.conditions),
            "To confirm": "; ".join(self.checks),
            "Other ways in": "; ".join(self.ways_in),
            "Shortest way": " → ".join(f"{listed(x.courses)} ({x.term})" for x in self.route),
        }
        badges = [_BADGES.get(self.status, self.status)]
        badges += ["not offered then"] if self.offering is None else []
        facts = {name: value for name, value in facts.items() if value}
        card = Card(title=self.course, subtitle=self.title, facts=facts, badges=badges)
        return [card.model_copy(update={"course": self.course})]


@tool()
def check_eligibility(context: Context, arguments: EligibilityArguments) -> EligibilityResult:
    """May I take this course? Says what is missing and the shortest way there."""
    catalog, calendar = context.catalog, context.catalog.calendar
    course, term = catalog.course(arguments.course), calendar.resolve(arguments.term)
    code, label = course.code, calendar.label(term)
    if term < calendar.current:
        raise InvalidInputError(f"{label} is over. Ask about this term or a later one.")
    transcript = context.derived(Transcript)
    eligibility = Eligibility(as_of(transcript, term)[0])
    pointless = bar(Eligibility(transcript), code)
    reasons = Reasons(code, NO) if pointless else explain(eligibility, code)
    absent = offering_problem(transcript, code, term)
    route, way = _route(transcript, code) if reasons.missing else ([], "")
    if pointless:
        summary = f"No. {pointless}"
    elif absent and reasons.verdict is not NO:
        summary = f"{absent.text} {reasons.sentence}"
    else:
        summary = f"{_answer(reasons, label, bool(route))} {way}".strip()
    offering = offerings(catalog).basis(code, term)
    notes = _notes(Eligibility(transcript), reasons, bool(pointless))
    if absent and reasons.missing:
        notes.append(absent.text)
    elif offering == "projected" and reasons.verdict is not NO:
        usual = offerings(catalog).in_words(code)
        notes.append(f"The timetable for {label} is not out; {code} {usual}.")
    return EligibilityResult(
        summary=summary,
        notes=notes,
        course=code,
        title=course.title,
        term=label,
        status=reasons.verdict.status,
        missing=reasons.missing,
        conditions=reasons.conditions,
        checks=reasons.checks,
        ways_in=reasons.ways_in,
        route=route,
        offering=offering,
        next_offered=calendar.label(absent.instead) if absent and absent.instead else None,
    )


def _answer(reasons: Reasons, term: str, reachable: bool) -> str:
    if reasons.verdict is NO:
        return f"{'Not yet' if reachable else 'No'}: {reasons.sentence}"
    if reasons.verdict is UNKNOWN:
        return f"Possibly: {reasons.sentence} Ask the department before you register."
    return f"Yes, you can take {reasons.course} in {term}{provided(reasons.conditions)}."


def _route(transcript: Transcript, code: str) -> tuple[list[RouteStep], str]:
    request, audit, catalog = Request(()), Audit(transcript), transcript.catalog
    limits = {term: request.limit(transcript, term) for term in request.terms(transcript)}

    def cost(course: str) -> float:
        """A course that the degree asks for anyway is hardly a detour."""
        advances = audit.advances(course)
        return 0.1 if any(each.named for each in advances) else 0.9 if advances else 1.0

    routes = Routes(transcript, limits, audit.spoilers - {code}, cost)
    if routes.to(code) is None:
        routes = Routes(transcript, limits, cost=cost)
    route = routes.to(code)
    if route is None:
        said = tuple(f"{code} {verb}" for verb in ("needs", "is only for", "is not open"))
        return [], " ".join(x for x in obstacle(routes, code) if not x.startswith(said))
    steps = [
        RouteStep(
            term=catalog.calendar.label(routes.terms[position]),
            courses=[course for course, at in route.steps.items() if at == position],
        )
        for position in sorted(set(route.steps.values()))
    ]
    if len(route.steps) == 1:
        return steps, f"With full terms until then, you could take it in {steps[0].term}."
    way = ", then ".join(f"{listed(step.courses)} in {step.term}" for step in steps)
    return steps, f"The shortest way is {way}."


def _notes(eligibility: Eligibility, reasons: Reasons, pointless: bool) -> list[str]:
    transcript, code, notes = eligibility.transcript, reasons.course, []
    course = transcript.catalog.courses[code]
    if credit := transcript.passed.get(code):
        if asked := retake_for(eligibility, code):
            grade = credit.attempt.grade
            notes.append(f"This is a retake: you have {grade}, and {asked[1]} asks for {asked[0]}.")
        elif pointless and credit.attempt.points is not None:
            replaces = transcript.catalog.institution.retakes == "replace"
            effect = "replaces the old one" if replaces else "is averaged with the old one"
            notes.append(f"If you are allowed to retake it, the new grade {effect} in your GPA.")
    if pointless:
        return notes
    if not course.listed:
        notes.append(f"{code} has no entry in the catalogue, so its rules are not known.")
    claimed = set(transcript.record.profile.self_reported) - transcript.taken
    if reasons.missing and (
        named := claimed.intersection(courses_named(course.rules.prerequisite))
    ):
        notes.append(
            f"You told me that you took {listed(sorted(named))}, but only your transcript counts. "
            "Ask the registrar to record it."
        )
    if advised := [each for each in course.rules.recommended if each not in transcript.taken]:
        notes.append(f"The catalogue recommends {listed(advised)} first, without requiring it.")
    return notes
