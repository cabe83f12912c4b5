"""The saved plan: read it, edit it, approve it. Every answer rechecks it against the record."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated

from pydantic import BaseModel, Field

from data.errors import InvalidInputError, NotFoundError
from data.plans import SavedPlan
from data.storage.plans import load_plan, store_approval, store_plan
from models.degree.eligibility import Eligibility
from models.degree.reasons import bar
from models.degree.review import first_fit, review_plan
from models.degree.transcript import Transcript
from models.degree.wording import count
from tools.context import Context
from tools.declaration import tool
from tools.degree.plans import PlannedTerm, PlanProblem, coming_term, shown_problems, shown_terms
from tools.results import Arguments, Card, Result

Terms = dict[int, list[str]]

_MOST_TERMS, _MOST_COURSES = 60, 30


class ShowPlanArguments(Arguments):
    pass


class SavePlanArguments(Arguments):
    terms: dict[str, Annotated[list[str], Field(max_length=_MOST_COURSES)]] = Field(
        max_length=_MOST_TERMS
    )
    """Course codes by term. It takes the place of the saved plan."""


class RemoveArguments(Arguments):
    course: str
    term: str | None = None
    """Needed only for a course that is planned more than once."""


class AddArguments(Arguments):
    course: str
    term: str | None = None
    """If left out, the first term in which the course fits."""


class MoveArguments(Arguments):
    course: str
    term: str
    """Where it goes."""
    from_term: str | None = None
    """Needed only for a course that is planned more than once."""


class ApproveArguments(Arguments):
    version: int
    """The version that was read, so that a change made since is not approved unseen."""


class PlanApproval(BaseModel):
    advisor: str
    created: datetime
    lapsed: bool
    """The plan has changed since."""


class SavedPlanResult(Result):
    version: int
    terms: list[PlannedTerm]
    problems: list[PlanProblem]
    complete: bool
    """Whether passing all of it would complete the declared programs."""
    lacking: list[str]
    approval: PlanApproval | None

    def cards(self) -> list[Card]:
        return [term.card() for term in self.terms]


def _shown(context: Context, saved: SavedPlan, done: str = "") -> SavedPlanResult:
    review = review_plan(context.derived(Transcript), saved.terms)
    problems, lacking = review.problems, review.lacking
    complete = bool(review.audit.programs) and not lacking and not problems
    if not saved.terms:
        state = "You have no saved plan yet. Add a course, or ask for a plan to graduation."
    elif problems:
        state = f"Your plan has {count(len(problems), 'problem')}. {problems[0].text}"
    elif complete and review.terms:
        last = context.catalog.calendar.label(review.terms[-1].term)
        state = f"Your plan breaks no rule and completes your requirements in {last}."
    else:
        state = "Your plan breaks no rule."
    notes = [x for term in review.terms for each in term.courses for x in each.checks]
    if saved.terms and lacking:
        notes.insert(0, f"Still to plan: {'; '.join(lacking)}.")
    approval = None
    if given := saved.approval:
        lapsed = not saved.approved
        approval = PlanApproval(advisor=given.advisor, created=given.created, lapsed=lapsed)
    if approval and approval.lapsed:
        notes.append(f"The plan has changed since {approval.advisor} approved it.")
    return SavedPlanResult(
        summary=f"{done} {state}".strip(),
        notes=notes,
        version=saved.version,
        terms=shown_terms(context, review),
        problems=shown_problems(context.catalog, problems),
        complete=complete,
        lacking=lacking,
        approval=approval,
    )


def _edited(context: Context, edit: Callable[[Terms], str]) -> SavedPlanResult:
    """Reads and writes in one transaction, so that two edits at once both take effect."""
    catalog, student = context.catalog, context.record.id
    with context.database.write() as session:
        terms = {x: list(codes) for x, codes in load_plan(session, catalog, student).terms.items()}
        done = edit(terms)
        if len(terms) > _MOST_TERMS or any(len(codes) > _MOST_COURSES for codes in terms.values()):
            raise InvalidInputError("That is more than a plan can hold. Remove something first.")
        saved = store_plan(session, catalog, student, terms)
    return _shown(context, saved, done)


def _take_out(context: Context, terms: Terms, code: str, term: str | None) -> None:
    catalog = context.catalog
    only = None if term is None else catalog.calendar.resolve(term)
    found = [
        (at, each)
        for at, codes in sorted(terms.items())
        for each in codes
        if each in catalog.twins(code) and only in (None, at)
    ]
    if not found:
        raise NotFoundError(f"{code} is not in the plan{f' for {term}' if term else ''}.")
    at, planned = found[-1]
    terms[at].remove(planned)


def _put_in(context: Context, terms: Terms, code: str, term: int) -> str:
    if set(context.catalog.twins(code)).isdisjoint(terms.setdefault(term, [])):
        terms[term].append(code)
    return f"{code} is planned for {context.catalog.calendar.label(term)}."


@tool()
def show_plan(context: Context, arguments: ShowPlanArguments) -> SavedPlanResult:
    """The saved plan, rechecked against the record as it is now."""
    with context.database.read() as session:
        saved = load_plan(session, context.catalog, context.record.id)
    return _shown(context, saved)


@tool()
def save_plan(context: Context, arguments: SavePlanArguments) -> SavedPlanResult:
    """Saves a whole plan, such as one from plan_terms."""

    def edit(terms: Terms) -> str:
        terms.clear()
        for label, codes in arguments.terms.items():
            for code in codes:
                term = coming_term(context.catalog, label)
                _put_in(context, terms, context.catalog.course(code).code, term)
        return "Saved."

    return _edited(context, edit)


@tool()
def add_to_plan(context: Context, arguments: AddArguments) -> SavedPlanResult:
    """Adds a course to the saved plan. One that breaks a rule is kept, and flagged."""
    catalog, transcript = context.catalog, context.derived(Transcript)
    code = catalog.course(arguments.course).code

    def edit(terms: Terms) -> str:
        coming = (term for term in terms if term > catalog.calendar.current)
        planned = [term for term in coming if not set(catalog.twins(code)).isdisjoint(terms[term])]
        if planned and not (arguments.term and transcript.may_repeat(code)):
            return f"{code} is already planned for {catalog.calendar.label(planned[0])}."
        if arguments.term:
            return _put_in(context, terms, code, coming_term(catalog, arguments.term))
        if pointless := bar(Eligibility(transcript), code):
            raise InvalidInputError(f"{pointless} To plan it all the same, name a term.")
        return _put_in(context, terms, code, first_fit(transcript, terms, code))

    return _edited(context, edit)


@tool()
def move_in_plan(context: Context, arguments: MoveArguments) -> SavedPlanResult:
    """Moves a planned course to another term."""
    code = context.catalog.course(arguments.course).code

    def edit(terms: Terms) -> str:
        _take_out(context, terms, code, arguments.from_term)
        return _put_in(context, terms, code, coming_term(context.catalog, arguments.term))

    return _edited(context, edit)


@tool()
def remove_from_plan(context: Context, arguments: RemoveArguments) -> SavedPlanResult:
    """Takes a course out of the saved plan."""
    code = context.catalog.course(arguments.course).code

    def edit(terms: Terms) -> str:
        _take_out(context, terms, code, arguments.term)
        return f"{code} is out of the plan."

    return _edited(context, edit)


@tool(roles=("advisor",))
def approve_plan(context: Context, arguments: ApproveArguments) -> SavedPlanResult:
    """Approves the saved plan as it stands. The approval lapses when the plan changes."""
    advisor, student = context.caller.id or context.caller.role, context.record.id
    with context.database.write() as session:
        store_approval(session, student, advisor, arguments.version)
        saved = load_plan(session, context.catalog, student)
    return _shown(context, saved, "Approved.")
