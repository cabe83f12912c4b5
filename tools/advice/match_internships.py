"""Internships, co-ops and jobs."""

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
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_RUNNERS_UP = 10


class InternshipArguments(Arguments):
    topic: str | None = None
    """What the work should be about."""
    place: str | None = None
    """A city or state, or both with a comma."""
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


def _lack_in_words(lack: LackingSkill) -> str:
    if not lack.courses:
        return lack.skill
    field = lack.courses[0].teaches
    courses = listed([teacher.course for teacher in lack.courses], "or")
    return f"{lack.skill} (take {courses}{'' if field == lack.skill else f' for {field}'})"


def _card(item: Match) -> Card:
    outcomes = (item.outcomes or {}).items()
    facts = {
        "You would": "; ".join(task.text.rstrip(".") for task in item.tasks[:3]),
        "You have": ", ".join(
            f"{held.skill} ({held.course}{', in progress' if held.in_progress else ''})"
            for held in item.skills_held
        ),
        "Not yet in your courses": ", ".join(map(_lack_in_words, item.skills_lacking)),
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
        skills_held=gap.held(row),
        skills_lacking=gap.lacking(row),
        outcomes=fit.outcomes_of(row) or None,
        cautions=cautions(posting, opportunity.deadline is not None),
        duplicates=duplicates,
    )


def _sought(arguments: InternshipArguments) -> str:
    kind = {True: "remote ", False: "in-person ", None: ""}[arguments.remote]
    about = f' about "{arguments.topic[:80]}"' if arguments.topic else ""
    where = f" in {arguments.place[:80]}" if arguments.place else ""
    return f"{kind}internships{about}{where}"


def _summary(fit: Fit, items: list[Match], sought: str) -> str:
    if not fit.personal:
        return (
            f"I don't know your courses or goals yet, so here is a sample of the open {sought}. "
            "Tell me what work interests you and I can do better."
        )
    names = [" at ".join(filter(None, (item.title, item.organization))) for item in items[:3]]
    if not fit.topic_met:
        return f"I found no {sought} as such. The nearest: {'; '.join(names)}."
    summary = f"Of the {sought} open to you, the best match is {names[0]}. {items[0].reason}"
    if lack := next((each for each in items[0].skills_lacking if each.courses), None):
        teacher = lack.courses[0]
        taught = "it" if teacher.teaches == lack.skill else teacher.teaches
        provided = ", if you meet its conditions" if teacher.status == "conditional" else ""
        summary += (
            f" It also asks for {lack.skill}: {teacher.course} ({teacher.title}) teaches "
            f"{taught}, and should be open to you in {teacher.term}{provided}."
        )
    return f"{summary} Also worth a look: {'; '.join(names[1:])}." if names[1:] else summary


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
    outcomes_only = arguments.method == "wil"
    fit = Fit(matcher, record, arguments.topic, arguments.avoid, arguments.outcome, outcomes_only)
    transcript = context.derived(Transcript)
    wishes = Wishes(arguments.place, arguments.remote, arguments.exclude, arguments.degree)
    picks, left_out = select(fit, transcript, wishes, arguments.limit + _RUNNERS_UP, date.today())
    if not picks:
        summary = f"I found no {_sought(arguments)} that are open to you."
        return Matches(summary=summary, declined=True)

    scored, gap, items = [fit.scored(pick.index) for pick in picks], SkillGap(fit, transcript), []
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
