"""Research projects, activities and any other kind of opportunity."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from data.recommendations import Part, ShownList
from models.grades.predictor import GradePredictor
from models.opportunities.interest import InterestScores, listing_shelf
from models.opportunities.lists import find_kind, kinds_in, of_kinds, select
from models.opportunities.openings import past_season
from tools.context import Context
from tools.declaration import tool
from tools.listing_answers import opening_of
from tools.results import Arguments, Card, Result

_RUNNERS_UP = 10


class OpportunityArguments(Arguments):
    kind: str | None = None
    """research, activity, or any other kind that the institution lists. Every kind but
    internships if left out."""
    topic: str | None = None
    """What it should be about."""
    avoid: list[str] = Field([], max_length=20)
    """Topics to stay away from."""
    exclude: list[str] = Field([], max_length=500)
    """Ids to leave out."""
    limit: int = Field(5, ge=1, le=50)
    """How many to list."""
    method: Literal["default", "holistic"] = "default"
    """`holistic` ranks by the interests that the student's grades show, and nothing else."""


class OpportunityItem(BaseModel):
    id: str
    kind: str
    title: str
    organization: str
    location: str
    deadline: date | None
    url: str
    about: str
    score: float
    """The sum of `parts`."""
    parts: list[Part]
    reason: str
    cautions: list[str]
    duplicates: list[str]
    """The ids of near-identical listings that were merged into this one."""


class Opportunities(Result):
    kind: str | None = None
    items: list[OpportunityItem] = []
    list_id: int | None = None

    def cards(self) -> list[Card]:
        return [_card(item) for item in self.items]


def _card(item: OpportunityItem) -> Card:
    facts = {"About": item.about, "Deadline": str(item.deadline or "")}
    facts |= {"Check": " ".join(item.cautions), "Link": item.url}
    if item.duplicates:
        facts["Also listed as"] = ", ".join(item.duplicates[:5])
    return Card(
        title=item.title,
        subtitle=", ".join(filter(None, (item.organization, item.location))),
        text=item.reason,
        facts={name: value for name, value in facts.items() if value},
        badges=[item.kind],
        opportunity=item.id,
    )


def _summary(scores: InterestScores, items: list[OpportunityItem], what: str, met: bool) -> str:
    names = "; ".join(item.title for item in items[1:4])
    if not scores.personal:
        return (
            f"I don't know your interests yet, so here is a varied sample of {what}, starting "
            f"with {items[0].title}. Tell me what you enjoy and I can do better."
        )
    if not met:
        return f"I found only loose matches for {what}: {items[0].title}{names and '; '}{names}."
    summary = f"Your best fit among the {what} is {items[0].title}. {items[0].reason}"
    return f"{summary} Also worth a look: {names}." if names else summary


@tool()
def recommend_opportunities(context: Context, arguments: OpportunityArguments) -> Opportunities:
    """Which research projects, clubs, activities or other opportunities suit the student?"""
    catalog, record, space = context.catalog, context.record, context.campus.space
    listed = kinds_in(catalog)
    if not listed:
        return Opportunities(summary="The catalogue lists no opportunities.", declined=True)
    kind = None
    if arguments.kind and arguments.kind.casefold() not in ("any", "all"):
        kind = find_kind(catalog, arguments.kind)
        if kind is None:
            summary = (
                f'Nothing of the kind "{arguments.kind[:40]}" is listed, only: {", ".join(listed)}.'
            )
            return Opportunities(summary=summary, declined=True)
    kinds = [kind] if kind else [each for each in listed if each != "internship"] or listed

    holistic = arguments.method == "holistic"
    predictor = context.model(GradePredictor)
    today, topic = date.today(), None
    if arguments.topic:
        index = context.campus.index("opportunities")
        topic = listing_shelf(space).match(arguments.topic, of_kinds(catalog, kinds), index)
    scores = InterestScores(space, predictor, record, today, topic, holistic)
    if holistic and not scores.personal:
        summary = "The holistic regressor needs at least two different grades of yours to go on."
        return Opportunities(summary=summary, kind=kind, declined=True)
    limit = arguments.limit + _RUNNERS_UP
    selection = select(
        space, record, scores, kinds, limit, today, arguments.exclude, arguments.avoid
    )
    what = f"{kind} listings" if kind else "opportunities"
    what += f' about "{arguments.topic[:80]}"' if arguments.topic else ""
    if not selection.picks:
        return Opportunities(summary=f"I found no open {what}.", kind=kind, declined=True)

    scored = [scores.scored(pick.index) for pick in selection.picks]
    shown, ids = scored[: arguments.limit], space.opportunities.ids
    items, left_out = [], dict(selection.closed)
    for each, pick in zip(shown, selection.picks, strict=False):
        opportunity, duplicates = catalog.opportunities[each.id], [ids[i] for i in pick.duplicates]
        left_out |= dict.fromkeys(
            duplicates, f"It is nearly the same as {each.title}, which is listed."
        )
        items.append(
            OpportunityItem(
                **opportunity.model_dump(exclude={"description", "text", "extra"}),
                **each.model_dump(include={"score", "parts", "reason"}),
                about=opening_of(opportunity),
                cautions=list(filter(None, [past_season(catalog, today).get(each.id)])),
                duplicates=duplicates,
            )
        )
    list_id = context.remember(
        ShownList(
            tool="recommend_opportunities",
            arguments=arguments.model_dump(exclude_defaults=True),
            items=shown,
            runners_up=scored[arguments.limit :],
            context={"left_out": left_out},
        )
    )
    met = not topic or any(topic.plainly[space.opportunities.row[item.id]] for item in items)
    summary = _summary(scores, items, what, met)
    notes = ["Listings are matched by topic. Check who may apply, and by when."]
    return Opportunities(summary=summary, notes=notes, kind=kind, items=items, list_id=list_id)
