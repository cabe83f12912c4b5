"""Internships, co-ops and jobs."""

from dataclasses import fields
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from data.prose.wording import listed
from data.recommendations import Part, Scored, ShownList
from models.degree.transcript import Transcript
from models.internships.conditions import CompanySize, DegreeLevel, Setting
from models.internships.fit import OUTCOME_NAMES, Fit, Outcome
from models.internships.matcher import InternshipMatcher
from models.internships.postings import Task
from models.internships.selection import Wishes, cautions, select
from models.internships.skill_gap import HeldSkill, LackingSkill, SkillGap
from models.opportunities.openings import past_season
from tools.context import Context
from tools.declaration import tool
from tools.listing_answers import name_of, skill_facts, where_to_learn
from tools.results import Arguments, Card, Result

_RUNNERS_UP = 10


class InternshipArguments(Arguments):
    topic: str | None = None
    """What the work should be about, or an employer's name."""
    place: str | None = None
    """A city or state, or both with a comma. Join several with "or"."""
    remote: bool | None = None
    """True for remote work only, false for none."""
    outcome: Outcome | None = None
    """What the student most wants to grow."""
    avoid: list[str] = Field([], max_length=10)
    """Topics to leave out."""
    exclude: list[str] = Field([], max_length=500)
    """Ids of postings to leave out."""
    degree: DegreeLevel | None = None
    """The degree that the student is studying for, where the record does not show it."""
    limit: int = Field(5, ge=1, le=50)
    """How many to list."""
    method: Literal["default", "wil"] = "default"
    """`wil` ranks by the predicted outcomes alone."""


class Match(BaseModel):
    id: str
    title: str
    organization: str
    location: str
    deadline: date | None
    url: str
    score: float
    """The sum of `parts`."""
    parts: list[Part]
    reason: str
    examples: list[str]
    tasks: list[Task]
    tasks_read_by: str
    setting: Setting | None
    company_size: CompanySize | None
    lowest_degree: DegreeLevel | None
    skills_held: list[HeldSkill]
    skills_lacking: list[LackingSkill]
    outcomes: dict[str, float] | None
    """The ratings that the student is predicted to give; null without outcome data."""
    cautions: list[str]
    duplicates: list[str]
    """The ids of near-identical postings that were merged into this one."""


class Matches(Result):
    items: list[Match] = []
    list_id: int | None = None

    def cards(self) -> list[Card]:
        return [_card(item) for item in self.items]


def _card(item: Match) -> Card:
    outcomes = (item.outcomes or {}).items()
    facts = {
        "You would": "; ".join(task.text.rstrip(".") for task in item.tasks[:3]),
        **skill_facts(item.skills_held, item.skills_lacking),
        "Predicted ratings": ", ".join(f"{OUTCOME_NAMES[name]} {x:.1f}" for name, x in outcomes),
        "Deadline": str(item.deadline or ""),
        "Check": " ".join(item.cautions),
        "Link": item.url,
        "Also listed as": ", ".join(item.duplicates[:5]),
    }
    badges = (item.setting, item.company_size and f"{item.company_size} employer")
    return Card(
        title=item.title,
        subtitle=", ".join(filter(None, (item.organization, item.location))),
        text=item.reason,
        facts={name: value for name, value in facts.items() if value},
        badges=[badge.replace("_", " ") for badge in badges if badge],
        opportunity=item.id,
    )


def _match(fit: Fit, gap: SkillGap, scored: Scored, duplicates: list[str]) -> Match:
    board = fit.matcher.board
    row = board.row[scored.id]
    opportunity, posting = board.opportunities[row], board.postings[row]
    return Match(
        **opportunity.model_dump(include={"organization", "deadline", "url"}),
        **scored.model_dump(include={"id", "title", "score", "parts", "reason", "examples"}),
        **posting.model_dump(include={"tasks", "setting", "company_size", "lowest_degree"}),
        location=posting.place,
        tasks_read_by=posting.read_by,
        skills_held=gap.held(posting.skills),
        skills_lacking=gap.lacking(posting.skills, board.vectors[row]),
        outcomes=fit.outcomes_of(row) or None,
        cautions=cautions(board, row, past_season(fit.space.catalog, date.today())),
        duplicates=duplicates,
    )


def _sought(arguments: InternshipArguments) -> str:
    kind = {True: "remote ", False: "in-person ", None: ""}[arguments.remote]
    about = f' about "{arguments.topic[:80]}"' if arguments.topic else ""
    where = f" in {arguments.place[:80]}" if arguments.place else ""
    without = f" without {listed(arguments.avoid, 'or')[:80]}" if arguments.avoid else ""
    return f"{kind}internships{about}{where}{without}"


def _summary(fit: Fit, items: list[Match], sought: str) -> str:
    first, *rest = (name_of(item.title, item.organization) for item in items[:3])
    if not fit.personal:
        return (
            f"I don't know your courses or goals yet, so here is a sample of the open {sought}, "
            f"starting with {first}. Tell me what work interests you and I can do better."
        )
    if fit.topic and not any(fit.topic.plainly[fit.matcher.board.row[x.id]] for x in items):
        return f"I found only loose matches for {sought}: {'; '.join([first, *rest])}."
    if not any(part.evidence for part in items[0].parts if part.value > 0):
        nearest = "; ".join([first, *rest])
        return f"None of the {sought} is close to your courses or goals. The nearest: {nearest}."
    summary = f"Your best match among the {sought} is {first}. {items[0].reason}"
    # Only what the posting names most is worth a course.
    if lack := next((each for each in items[0].skills_lacking[:2] if each.courses), None):
        summary += f" Your courses don't yet show {lack.skill}. {where_to_learn([lack])}"
    return f"{summary} Also worth a look: {'; '.join(rest)}." if rest else summary


def _notes(fit: Fit, arguments: InternshipArguments) -> list[str]:
    notes = ["Skills and conditions are read from the text. Check the posting before you apply."]
    predicted = fit.outcomes_of(0)
    if not predicted or (arguments.outcome and arguments.outcome not in predicted):
        what = f" for {OUTCOME_NAMES[arguments.outcome]}" if arguments.outcome else ""
        notes.append(
            f"Too few students have rated a placement to predict outcomes{what}, "
            "so these are ranked by fit."
        )
    if predicted and fit.matcher.simulated:
        notes.append("The predicted ratings were learned from simulated ratings.")
    return notes


@tool()
def match_internships(context: Context, arguments: InternshipArguments) -> Matches:
    """Which internships, co-ops or jobs suit the student, and what should they learn for them?"""
    matcher, record = context.model(InternshipMatcher), context.record
    board = matcher.board
    if not board.postings:
        return Matches(summary="The catalogue lists no internships.", declined=True)
    if (arguments.place or "").casefold() == "remote":
        arguments = arguments.model_copy(update={"place": None, "remote": True})
    today, transcript = date.today(), context.derived(Transcript)
    fit = Fit(matcher, record, today, arguments.topic, arguments.outcome, arguments.method == "wil")
    wishes = Wishes(**arguments.model_dump(include={each.name for each in fields(Wishes)}))
    picks, left_out = select(fit, transcript, wishes, arguments.limit + _RUNNERS_UP, today)
    if not picks:
        summary = f"I found no {_sought(arguments)} that are open to you."
        return Matches(summary=summary, declined=True)

    scored = [fit.scored(pick.index) for pick in picks]
    gap, items = SkillGap(matcher.course_skills, transcript), []
    for pick, each in zip(picks[: arguments.limit], scored, strict=False):
        duplicates = [board.opportunities[row].id for row in pick.duplicates[:20]]
        left_out |= dict.fromkeys(
            duplicates, f"It is nearly the same as {each.title}, which is listed."
        )
        items.append(_match(fit, gap, each, duplicates))
    shown = ShownList(
        tool="match_internships",
        arguments=arguments.model_dump(exclude_defaults=True),
        items=scored[: arguments.limit],
        runners_up=scored[arguments.limit :],
        context={"left_out": left_out},
    )
    return Matches(
        summary=_summary(fit, items, _sought(arguments)),
        notes=_notes(fit, arguments),
        items=items,
        list_id=context.remember(shown),
    )
