"""A plan for every term to graduation."""

from typing import Literal

from pydantic import BaseModel, Field

from data.errors import InvalidInputError
from data.prose.wording import listed
from data.storage.plans import load_plan
from models.degree.bottlenecks import bottlenecks
from models.degree.eligibility import Eligibility
from models.degree.planning.request import Outcome, Request
from models.degree.reasons import bar
from models.degree.review import PlanReview, review_plan
from models.degree.transcript import Transcript
from models.degree.wording import count
from tools.context import Context
from tools.declaration import tool
from tools.degree.graduation import cost_of_wishes, term_number, with_optional_seasons
from tools.degree.outlook import preferences
from tools.degree.plan_notes import plan_notes
from tools.degree.plans import PlannedTerm, coming_term, shown_terms
from tools.degree.programs import declaring, find_program, none_declared, titled, undescribed
from tools.results import Arguments, Card, Result


class PlanArguments(Arguments):
    aspect: Literal["plan", "graduation"] = "plan"
    """What the summary answers first: what to take, or how soon and at what cost in terms."""
    terms: int | None = Field(default=None, ge=1)
    """How many terms to show: 1 for next term alone. Every term to graduation if left out."""
    term: str | None = None
    """The one term to show, out of the plan to graduation."""
    graduate_by: str | None = None
    """The last term that may be used."""
    max_credits: float | None = Field(default=None, gt=0)
    """The most credits in a term."""
    part_time: bool = False
    summer: bool = False
    """Whether summers may be used."""
    seasons: list[str] = Field(default=[], max_length=10)
    """Other optional seasons that may be used."""
    terms_off: list[str] = Field(default=[], max_length=20)
    courses: list[str] = Field(default=[], max_length=40)
    """Courses that must be in the plan."""
    pinned: dict[str, str] = Field(default={}, max_length=80)
    """Courses that must be in a given term: code to term."""
    exclude: list[str] = Field(default=[], max_length=200)
    """Courses to leave out."""
    program: str | None = None
    """A major to plan in place of the declared one, or a minor to add."""
    topic: str | None = Field(default=None, max_length=500)
    """What the electives should lean towards."""
    seconds: float = Field(default=20, ge=0, le=60)
    """How long to search for the earliest graduation."""


class PlanBottleneck(BaseModel):
    course: str
    text: str


class PlanResult(Result):
    feasible: bool = False
    complete: bool = False
    """Whether passing all of the plan completes the programs."""
    optimal: bool = False
    """False where the search ran out of time before ruling out an earlier graduation."""
    programs: list[str] = []
    graduation: str | None = None
    credits: float = 0
    terms: list[PlannedTerm] = []
    bottlenecks: list[PlanBottleneck] = []
    conflicts: list[str] = []
    """Where the request is impossible: what cannot all hold together."""
    earliest_graduation: str | None = None
    """Where `graduate_by` is too soon."""

    def cards(self) -> list[Card]:
        return [term.card() for term in self.terms]


@tool()
def plan_terms(context: Context, arguments: PlanArguments) -> PlanResult:
    """Plan my next term, or every term to the earliest graduation."""
    from models.degree.planning.planner import plan

    transcript = context.derived(Transcript)
    if arguments.program:
        transcript = declaring(transcript, find_program(transcript, arguments.program))
    if not transcript.programs:
        return PlanResult(summary=none_declared(transcript), declined=True)
    only = coming_term(context.catalog, arguments.term) if arguments.term else None
    request, notes = _request(transcript, arguments, only)
    topics = [arguments.topic] if arguments.topic else []
    outcome = plan(transcript, request, preferences(context, transcript, topics))
    if outcome.terms is None:
        result = _refusal(transcript, outcome)
    else:
        review = review_plan(transcript, outcome.terms)
        result = _proposal(context, transcript, review, request, arguments, only)
        result.optimal = not outcome.timed_out
        result.notes = plan_notes(transcript, request, outcome, review)
    result.programs = [program.code for program in transcript.programs]
    result.notes += [*notes, *undescribed(transcript), *_saved_plan_problems(context)]
    return result


def _request(
    transcript: Transcript, arguments: PlanArguments, only: int | None
) -> tuple[Request, list[str]]:
    catalog, calendar, notes = transcript.catalog, transcript.catalog.calendar, []
    pinned: dict[str, int | None] = {}
    for code in (catalog.course(each).code for each in arguments.courses):
        if pointless := bar(Eligibility(transcript), code):
            notes.append(pointless)
        else:
            pinned[code] = None
    for code, term in arguments.pinned.items():
        pinned[catalog.course(code).code] = coming_term(catalog, term)
    seasons = {name: calendar.find_season(name) for name in arguments.seasons}
    if unknown := [name for name, season in seasons.items() if season is None]:
        raise InvalidInputError(
            f"{unknown[0][:40]} is not a season here: {listed(calendar.seasons)}."
        )
    if arguments.summer and not seasons.setdefault("summer", calendar.find_season("summer")):
        notes.append("This calendar has no summer term.")
    if only is not None:
        seasons["asked"] = calendar.season(only)
    limit = catalog.institution.credits_per_term.max
    if (arguments.max_credits or 0) > limit:
        notes.append(f"A term is limited to {count(limit, 'credit')}, so the plan keeps to that.")
    return Request(
        programs=transcript.programs,
        max_credits=arguments.max_credits,
        part_time=arguments.part_time,
        seasons=tuple(filter(None, seasons.values())),
        terms_off=frozenset(coming_term(catalog, term) for term in arguments.terms_off),
        pinned=pinned,
        excluded=frozenset(catalog.course(code).code for code in arguments.exclude),
        graduate_by=calendar.resolve(arguments.graduate_by) if arguments.graduate_by else None,
        seconds=arguments.seconds,
    ), notes


def _refusal(transcript: Transcript, outcome: Outcome) -> PlanResult:
    earliest = outcome.earliest and transcript.catalog.calendar.label(outcome.earliest)
    if outcome.timed_out:
        summary = "I ran out of time before finding such a plan, or ruling it out."
    elif len(outcome.conflicts) == 1:
        summary = f"No plan allows {outcome.conflicts[0]}."
    else:
        summary = f"No plan can do all of this at once: {'; '.join(outcome.conflicts)}."
    if earliest:
        found = "The earliest plan that I found" if outcome.timed_out else "The earliest plan"
        summary = f"You can't graduate that soon. {summary}" if outcome.conflicts else summary
        summary += f" {found} ends in {earliest}."
    return PlanResult(
        summary=" ".join([summary, *outcome.reasons]),
        conflicts=outcome.conflicts,
        earliest_graduation=earliest or None,
    )


def _proposal(
    context: Context,
    transcript: Transcript,
    review: PlanReview,
    request: Request,
    arguments: PlanArguments,
    only: int | None,
) -> PlanResult:
    terms, complete = shown_terms(context, review), not review.lacking
    result = PlanResult(
        summary="", feasible=True, complete=complete, terms=terms[: arguments.terms]
    )
    names, busy = titled(transcript.programs), [term for term in terms if term.courses]
    if not busy:
        after = " once you pass your current courses" if transcript.credits_pending else ""
        result.summary = f"You need no more courses for {names}{after}."
        if not complete:
            result.summary = f"None of what is left of {names} can be planned."
        return result
    result.credits = sum(term.credits for term in terms)
    result.graduation = terms[-1].term if complete else None
    result.bottlenecks = [
        PlanBottleneck(course=code, text=text) for code, text in bottlenecks(transcript, review)
    ]
    work = f"{count(result.credits, 'more credit')} over {count(len(busy), 'term')}"
    if complete:
        end = context.catalog.calendar.parse(terms[-1].term)
        whole = _finish(transcript, request, end, work, arguments.aspect == "graduation")
    else:
        whole = (
            f"You can finish all that can be planned of {names} in {terms[-1].term}, with {work}."
        )
    focus = busy[0]
    if only is not None:
        label = context.catalog.calendar.label(only)
        result.terms = [term for term in terms if term.term == label]
        focus = result.terms[0] if result.terms else PlannedTerm(term=label, credits=0, courses=[])
    take = f"In {focus.term}, take {listed([each.course for each in focus.courses])}"
    take += f" ({count(focus.credits, 'credit')})."
    take = take if focus.courses else f"You need no courses in {focus.term}."
    sentences = [take, whole] if arguments.terms == 1 or only else [whole, take]
    placed = [
        f"{x.course} in {y.term}" for y in terms for x in y.courses if x.course in request.pinned
    ]
    if placed:
        sentences.insert(
            arguments.aspect == "graduation",
            f"This draft has {listed(placed)}; your saved plan is unchanged.",
        )
    result.summary = " ".join([*sentences, *(each.text for each in result.bottlenecks[:1])])
    return result


def _finish(transcript: Transcript, request: Request, end: int, work: str, how_soon: bool) -> str:
    finish = f"finish {titled(transcript.programs)} in {transcript.catalog.calendar.label(end)}"
    opening = "You can" if request.graduate_by is None else "Yes, you can"
    sentences = [f"{opening} {finish}{' at the earliest' * how_soon}, with {work}."]
    sentences.append(cost_of_wishes(transcript, request, end))
    if how_soon:
        sentences.append(f"It makes {count(term_number(transcript, end), 'regular term')} in all.")
        sentences.append(with_optional_seasons(transcript, request, end))
    return " ".join(filter(None, sentences))


def _saved_plan_problems(context: Context) -> list[str]:
    with context.database.read() as session:
        saved = load_plan(session, context.catalog, context.record.id)
    problems = review_plan(context.derived(Transcript), saved.terms).problems
    if not problems:
        return []
    return [f"Your saved plan has {count(len(problems), 'problem')}. {problems[0].text}"]
