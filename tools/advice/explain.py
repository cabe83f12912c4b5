"""Why, why not, and why one above another, from the list as it was shown."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

from data.catalog import Catalog
from data.errors import InvalidInputError, NotFoundError
from data.recommendations import Scored, ShownList
from data.storage.lists import load_lists
from models.internships.skill_gap import HeldSkill, LackingSkill
from models.ranking.explanation import NOTICEABLE, Account, Explainer, Finding, Outcome, gaps, plain
from tools.advice.recommend_courses import RecommendationArguments, advise
from tools.context import Context
from tools.declaration import tool
from tools.listing_answers import about_details, about_skills, find_listing
from tools.results import Arguments, Card, Result

_COURSE_LIST = "recommend_courses"
_LISTS_SEARCHED = 20
_WEIGHTS = (0.45, "counted most"), (0.2, "counted a lot"), (0, "counted a little")


class ExplainArguments(Arguments):
    course: str | None = None
    """A course code."""
    opportunity: str | None = None
    """An opportunity's or internship's id, or words of its title or employer."""
    aspect: Literal["why", "skills", "details", "applying"] = "why"
    """`why` also answers why not. For an opportunity or internship, `skills` says which it asks
    for, which the student lacks and what teaches them, `details` what and where it is, and
    `applying` its deadline and link."""
    skill: str | None = None
    """One skill: which course would teach it?"""
    other: str | None = None
    """A second course or opportunity: why is the first above this one?"""
    position: int | None = Field(None, ge=1)
    """The item's place in the latest list. With nothing given, the first."""
    list_id: int | None = Field(None, ge=1, le=2**31)
    """A stored list, in place of the latest."""
    on: date | None = None
    """Explain the latest list that was shown on or before this day."""


class Weighed(BaseModel):
    name: str
    meaning: str
    weight: str
    """How much it counted, in words."""
    share: float
    """Its share of all that counted for and against; negative where against."""
    evidence: str
    value: float | None = None
    """For staff only, like `lead`."""
    lead: float | None = None
    """How far it is above the same part of `compared_with`."""


class Explanation(Result):
    outcome: Outcome = "unknown"
    course: str | None = None
    opportunity: str | None = None
    title: str | None = None
    """The opportunity's."""
    place: int | None = None
    compared_with: str | None = None
    reason: str = ""
    parts: list[Weighed] = []
    examples: list[str] = []
    """Courses and placements that support it; never people."""
    views: dict[str, str] = {}
    what_would_change: list[str] = []
    skills_held: list[HeldSkill] = []
    skills_lacking: list[LackingSkill] = []
    facts: dict[str, str] = {}
    """What a card shows for an `aspect` other than `why`."""
    list_id: int | None = None
    shown_at: datetime | None = None
    score: float | None = None
    """For staff only, like `versions`."""
    versions: dict[str, str] = {}

    def cards(self) -> list[Card]:
        if self.declined:
            return []
        facts = self.facts | {
            part.name: " ".join(filter(None, (_headline(part), part.evidence)))
            for part in self.parts
            if part.share or part.value is not None
        }
        facts |= {
            "Your related courses" if self.course else "Examples": ", ".join(self.examples),
            "What would change it": " ".join(self.what_would_change),
        }
        if self.score is not None:
            facts |= {f"Model: {name}": view for name, view in self.views.items()}
        return [
            Card(
                title=self.course or self.title or "",
                subtitle="" if self.score is None else f"Score {self.score:.2f}",
                facts={name: value for name, value in facts.items() if value},
                badges=[self.outcome.replace("_", " ")] * (self.outcome != "unknown"),
                course=self.course,
                opportunity=self.opportunity,
            )
        ]


def _headline(part: Weighed) -> str:
    figure = "" if part.value is None else f" ({part.value:+.2f})"
    return f"{part.weight.capitalize()}{figure}."


def _weighed(scored: Scored, rival: Scored | None, staff: bool) -> Iterator[Weighed]:
    whole = sum(abs(part.value) for part in scored.parts) or 1
    leads = gaps(scored, rival) if rival and staff else {}
    for part in sorted(scored.parts, key=lambda part: -part.value):
        share = round(part.value / whole, 2) if abs(part.value) > NOTICEABLE else 0
        weight = next((words for least, words in _WEIGHTS if share > least), "did not count")
        yield Weighed(
            name=part.name,
            meaning=plain(part.name),
            weight="counted against it" if share < 0 else weight,
            share=share,
            evidence=part.evidence,
            value=part.value if staff else None,
            lead=leads.get(part.name),
        )


def _identify(
    catalog: Catalog, text: str, lists: list[ShownList], course: bool
) -> tuple[str, bool]:
    """The id that the text names, and whether it is a course's."""
    found = catalog.find(text)
    if not (found and course):
        shown = [x.id for each in lists if each.tool != _COURSE_LIST for x in each.items]
        # A stored list can still explain a listing that the catalogue has since dropped.
        if item := text if text in shown else find_listing(catalog, text, shown):
            return item, False
    if found or course:
        return catalog.course(text).code, True
    raise NotFoundError(f'No opportunity is called "{text[:60]}". Use its id or its title.')


def _tools_for(catalog: Catalog, item: str, course: bool) -> tuple[str, ...]:
    if course:
        return (_COURSE_LIST,)
    listing = catalog.opportunities.get(item)
    internship = listing is None or listing.kind == "internship"
    return ("recommend_opportunities", *["match_internships"] * internship)


def _best_list(catalog: Catalog, lists: list[ShownList], item: str) -> tuple[Explainer, Finding]:
    """The latest list that had something to say about the item: after "show me more", that is the
    one before."""
    findings = []
    for shown in lists:
        explainer = Explainer(catalog, shown)
        findings.append((explainer, explainer.find(item)))
        if findings[-1][1].outcome not in ("filtered", "unknown"):
            return findings[-1] if findings[-1][1].outcome == "shown" else findings[0]
    return findings[0]


def _stored(context: Context, arguments: ExplainArguments) -> list[ShownList]:
    # A student's "the first one" is never in a list that only their advisor saw.
    own = context.caller.role == "student" and arguments.list_id is None
    with context.database.read() as session:
        lists = load_lists(
            session,
            context.record.id,
            list_id=arguments.list_id,
            viewer=str(context.caller) if own else None,
            limit=None if arguments.on else _LISTS_SEARCHED,
        )
    if arguments.list_id and not lists:
        raise NotFoundError(f"This student has no list {arguments.list_id}.")
    return [x for x in lists if x.created.astimezone().date() <= (arguments.on or date.max)]


def _result(
    context: Context, explainer: Explainer, found: Finding, account: Account, course: bool
) -> Explanation:
    shown, staff = explainer.shown, context.caller.role != "student"
    answer = Explanation(
        summary=account.text,
        outcome=found.outcome,
        course=found.id if course else None,
        opportunity=None if course else found.id,
        title=None if course else found.name,
        place=found.place,
        compared_with=account.rival.id if account.rival else None,
        reason=found.rule,
        what_would_change=account.changes,
        list_id=shown.id,
        shown_at=shown.created if shown.id else None,
        versions=shown.versions if staff else {},
    )
    if scored := found.scored:
        answer.reason = found.rule or scored.reason
        answer.parts = list(
            _weighed(scored, account.rival.scored if account.rival else None, staff)
        )
        answer.examples, answer.views = scored.examples, scored.views
        answer.score = scored.score if staff else None
    if shown.id is None:
        answer.notes.append("I had not shown you a course list, so this goes by today's.")
    elif shown.created.astimezone().date() != date.today():
        answer.notes.append(f"This is about the list of {shown.created.astimezone():%d %B %Y}.")
    return answer


def _about_listing(
    context: Context, arguments: ExplainArguments, lists: list[ShownList]
) -> Explanation:
    """With none named, the one at `position` in the latest list of opportunities."""
    catalog, lists = context.catalog, [x for x in lists if x.tool != _COURSE_LIST and x.items]
    if arguments.course:
        raise InvalidInputError("That is for an opportunity. Ask me to describe the course.")
    if arguments.opportunity:
        item = _identify(catalog, arguments.opportunity, lists, course=False)[0]
    elif lists:
        item = _at(lists[0], arguments.position)
    else:
        summary = "Which one? Name it, or ask for internships or opportunities first."
        return Explanation(summary=summary, declined=True)
    if (listing := catalog.opportunities.get(item)) is None:
        raise NotFoundError(f"{item} is not a listed opportunity.")
    if arguments.aspect == "skills" or arguments.skill:
        answer = about_skills(context, listing, arguments.skill)
    else:
        answer = about_details(context, listing, applying=arguments.aspect == "applying")
    return Explanation(
        summary=answer.text,
        notes=["Skills are read from descriptions, so what you learned elsewhere doesn't show."]
        * bool(answer.lacking),
        declined=answer.declined,
        opportunity=item,
        title=listing.title,
        facts=answer.facts,
        skills_held=answer.held,
        skills_lacking=answer.lacking,
    )


def _at(shown: ShownList, position: int | None) -> str:
    if (position or 1) > len(shown.items):
        raise InvalidInputError(f"That list has only {len(shown.items)} items.")
    return shown.items[(position or 1) - 1].id


@tool()
def explain(context: Context, arguments: ExplainArguments) -> Explanation:
    """Why was this recommended, why was that not, or why is one above another? For an opportunity,
    also what it is and which skills it needs."""
    catalog, lists = context.catalog, _stored(context, arguments)
    if arguments.aspect != "why" or arguments.skill:
        return _about_listing(context, arguments, lists)
    if named := arguments.course or arguments.opportunity:
        item, course = _identify(catalog, named, lists, course=bool(arguments.course))
        tools = _tools_for(catalog, item, course)
        lists = [shown for shown in lists if shown.tool in tools]
        if not lists and course and not (arguments.on or arguments.list_id):
            lists = list(filter(None, [advise(context, RecommendationArguments())[1]]))
    if not lists or not lists[0].items:
        summary = "I have no such list to explain. Ask for recommendations first."
        return Explanation(summary=summary, declined=True)
    if not named:
        lists = lists[:1]
        item, course = _at(lists[0], arguments.position), lists[0].tool == _COURSE_LIST

    explainer, found = _best_list(catalog, lists, item)
    if not arguments.other:
        answer = _result(context, explainer, found, explainer.account(found), course)
        if found.id != item:
            answer.summary = f"{item} is the same course as {found.id}. {answer.summary}"
        return answer
    other, other_is_course = _identify(catalog, arguments.other, lists, course)
    if other == item or other_is_course != course:
        raise InvalidInputError("Name two different courses, or two different opportunities.")
    account = explainer.compare(found, explainer.find(other))
    return _result(context, explainer, found, account, course)
