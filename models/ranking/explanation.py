"""Why, why not, and why one above another, read from a stored list and from no trained model."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from data.catalog import Catalog
from data.prose.wording import listed
from data.recommendations import Part, Scored, ShownList
from models.internships.fit import PREDICTED, SKILLS
from models.opportunities import signals
from models.opportunities.interest import GRADES
from models.ranking.ledger import Ledger
from models.ranking.scoring import GRADE, INTEREST, NEED, NEXT_LEVEL, RANKER, READINESS
from models.ranking.screening import Bar
from models.ranking.wishes import WISHES

Outcome = Literal["shown", "outscored", "ruled_out", "filtered", "unknown"]

NOTICEABLE = 0.05
_PLAIN = {
    NEED: "what your degree needs",
    RANKER: "what other students take",
    INTEREST: "closeness to your own courses",
    GRADE: "your likely grade",
    NEXT_LEVEL: "following on from your courses",
    READINESS: "how ready you are for it",
    WISHES: "what you asked for",
    signals.TOPIC: "the topic that you asked about",
    signals.STATED: "the interests that you told me of",
    signals.COURSES: "closeness to your own courses",
    signals.PROGRAM: "closeness to your program",
    signals.LIKED: "likeness to what you liked",
    signals.DISLIKES: "what you dislike",
    signals.TIMING: "how current the listing is",
    GRADES: "the interests that your grades show",
    SKILLS: "the skills that you already have",
    PREDICTED: "how you would probably rate it",
}
_LEVERS = {
    NEED: "It would rise once the courses that your degree needs more are behind you.",
    NEXT_LEVEL: "It would rise after a course that leads to it.",
    READINESS: "It would rise with more groundwork, or once its conditions are confirmed.",
}
_REMEDIES = {
    Bar.PREREQUISITE: "It opens once that is met or under way, or an advisor waives it.",
    Bar.NOT_RUNNING: "Ask about a term in which it runs.",
    Bar.DISMISSED: "Tell me to forget that, and I will consider it again.",
    Bar.REPORTED: "Tell me to forget that, and I will consider it again.",
    Bar.ARRANGED: "If it interests you, ask the department or an instructor.",
}
_ASK = "Asking for its topic, or telling me that it interests you, would move it up."


def _ordinal(place: int) -> str:
    words = ("first", "second", "third", "fourth", "fifth")
    return words[place - 1] if place <= len(words) else f"number {place:,}"


def plain(name: str) -> str:
    return _PLAIN.get(name, name.lower())


@dataclass(frozen=True)
class Finding:
    """What became of one course or opportunity."""

    id: str
    name: str
    outcome: Outcome
    scored: Scored | None = None
    place: int | None = None
    """In the list if shown, and otherwise by score where that is known."""
    rule: str = ""
    remedy: str = "No score brings back what a rule has excluded."


@dataclass(frozen=True)
class Account:
    text: str
    changes: list[str] = field(default_factory=list)
    """What would change the outcome."""
    rival: Finding | None = None


def gaps(first: Scored, second: Scored) -> dict[str, float]:
    """How far `first` leads in each part, the widest lead first."""
    found = {part.name: part.value for part in first.parts}
    for part in second.parts:
        found[part.name] = found.get(part.name, 0) - part.value
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def _leads(first: Scored, second: Scored) -> list[str]:
    ahead = {name: gap for name, gap in gaps(first, second).items() if gap > NOTICEABLE}
    widest = max(ahead.values(), default=0)
    return [name for name, gap in ahead.items() if gap >= widest / 3][:2]


def _deciding(part: str, *findings: Finding) -> str:
    """What each had to show in the part that set them apart, under its own name."""
    said = (
        each.name + x.evidence[2:] if x.evidence.startswith("It ") else f"{each.name}: {x.evidence}"
        for each in findings
        for x in (each.scored.parts if each.scored else ())
        if x.name == part and x.evidence
    )
    return "".join(f" {sentence}" for sentence in said)


def _without(scored: Scored, part: Part) -> float:
    return scored.score - sum(each.value for each in scored.parts if each.name == part.name)


class Explainer:
    def __init__(self, catalog: Catalog, shown: ShownList) -> None:
        self.catalog, self.shown = catalog, shown

    @cached_property
    def ledger(self) -> Ledger | None:
        stored = self.shown.context.get("ledger")
        return None if stored is None else Ledger.model_validate(stored)

    def _name(self, item: str, title: str) -> str:
        return item if self.ledger else title or item

    def find(self, item: str) -> Finding:
        if self.ledger:  # A cross-listed course was scored under only one of its codes.
            scored_codes = self.ledger.table()[0]
            item = next((x for x in self.catalog.twins(item) if x in scored_codes), item)
        thing = (self.ledger and self.catalog.find(item)) or self.catalog.opportunities.get(item)
        title = thing.title if thing else ""
        for place, each in enumerate(self.shown.items, 1):
            if each.id == item:
                return Finding(item, self._name(item, each.title), "shown", each, place)
        name = self._name(item, title)
        scored = next((each for each in self.shown.runners_up if each.id == item), None)
        if self.ledger and not scored:
            scored = self.ledger.scored(item, title)
        if rule := self.shown.context.get("left_out", {}).get(item):
            return Finding(item, name, "ruled_out", scored, rule=rule)
        if scored:
            return Finding(item, name, "outscored", scored, self._place_by_score(scored))
        if self.ledger is None:
            return Finding(item, name, "unknown")
        screen = self.ledger.screen(self.catalog)
        if thing and (bar := screen.bar(item)):
            remedy = _REMEDIES.get(bar, Finding.remedy)
            return Finding(
                item, name, "ruled_out", rule=str(screen.why_closed(item)), remedy=remedy
            )
        excluded = map(self.catalog.twins, self.shown.arguments.get("exclude", ()))
        if any(item in twins for twins in excluded):
            return Finding(item, name, "filtered", rule=f"You asked me to leave out {item}.")
        if self.ledger.asked:
            rule = f"That list held only {self.ledger.asked}, and {item} is not among them."
            return Finding(item, name, "filtered", rule=rule)
        return Finding(item, name, "ruled_out", rule=f"The catalogue did not offer {item} then.")

    def _place_by_score(self, scored: Scored) -> int | None:
        if self.ledger is None:
            return None
        codes, values = self.ledger.table()
        totals = values.sum(axis=0)
        return 1 + int((totals > totals[codes.index(scored.id)]).sum())

    def account(self, found: Finding) -> Account:
        if found.scored and found.outcome == "shown":
            return self._why(found, found.scored)
        if found.scored and found.outcome == "outscored":
            return self._why_not(found, found.scored)
        if found.outcome == "filtered":
            return Account(found.rule, ["Ask again without that condition."])
        if found.outcome == "ruled_out":
            name, rule = found.name, found.rule
            rule = f"it{rule.removeprefix(name)}" if rule.startswith(f"{name} ") else rule
            rule = rule[:1].lower() + rule[1:] if rule[1:2].islower() else rule
            return Account(f"I left out {name} because {rule}", [found.remedy])
        stored = len(self.shown.items) + len(self.shown.runners_up)
        text = f"{found.name} was not among the {stored} best matches for that request."
        return Account(text, [_ASK])

    def _why(self, found: Finding, scored: Scored) -> Account:
        support = sorted((x for x in scored.parts if x.value > NOTICEABLE), key=lambda x: -x.value)
        mainly = (
            f", mainly for {plain(support[0].name)}" if len(scored.parts) > 1 and support else ""
        )
        more = [x.evidence for x in support if x.evidence not in scored.reason and x.name != GRADE]
        against = [x.evidence for x in scored.parts if x.value < -NOTICEABLE and x.name != GRADE]
        text = [
            f"I recommended {found.name}: it came {_ordinal(found.place or 1)}{mainly}.",
            scored.reason,
            *more[:1],
        ]
        if any(against):
            text.append(f"Against it: {' '.join(filter(None, against))}")
        changes = list(scored.conditions)
        others = [x for x in (*self.shown.items, *self.shown.runners_up) if x.id != scored.id]
        if len(scored.parts) > 1 and support and others:
            changes.append(self._if_ignored(found, scored, support[0], others))
        return Account(" ".join(dict.fromkeys(text)), changes)

    def _if_ignored(self, found: Finding, scored: Scored, part: Part, others: list[Scored]) -> str:
        if self.ledger:
            codes, values = self.ledger.table()
            rest = values.sum(axis=0) - values[self.ledger.names.index(part.name)]
            above = int((rest > rest[codes.index(scored.id)]).sum())
        else:
            above = sum(_without(each, part) > _without(scored, part) for each in others)
        if above >= len(self.shown.items):
            then = "drop off the list"
        else:
            then = f"come {_ordinal(above + 1)}" if above else "score highest"
        return f"If {plain(part.name)} did not count, {found.name} would {then}."

    def _why_not(self, found: Finding, scored: Scored) -> Account:
        last = min(self.shown.items, key=lambda each: each.score)
        rival = self.find(last.id)
        if scored.score > last.score + NOTICEABLE:
            text = (
                f"{found.name} scored well enough, but it is like what is already on the list, "
                "so something different took its place."
            )
            return Account(text, ["A longer list, or one on its topic, would show it."], rival)
        text = f"Nothing ruled out {found.name}, but it missed the top {len(self.shown.items)}"
        if self.ledger and found.place:
            text += f": it came {_ordinal(found.place)} of {len(self.ledger.table()[0]):,}"
        lost = _leads(last, scored)
        if not lost:
            return Account(f"{text}, about level with {rival.name}.", [_ASK], rival)
        text += f". It lost to {rival.name} on {listed([plain(name) for name in lost])}."
        text += _deciding(lost[0], rival, found)
        levers = [_LEVERS[name] for name in lost if name in _LEVERS]
        return Account(text, [*levers[:1], _ASK], rival)

    def compare(self, first: Finding, second: Finding) -> Account:
        if first.scored is None or second.scored is None:
            unscored = [self.account(each) for each in (first, second) if each.scored is None]
            text = " ".join(each.text for each in unscored)
            return Account(f"The two were not weighed against each other. {text}", rival=second)

        def order(found: Finding) -> tuple[float, float]:
            place = found.place if found.outcome == "shown" else None
            return place or float("inf"), -found.scored.score if found.scored else 0

        upper, lower = sorted((first, second), key=order)
        assert upper.scored and lower.scored
        won, lost = _leads(upper.scored, lower.scored), _leads(lower.scored, upper.scored)
        text = f"{'' if upper is first else 'In fact '}{upper.name} came above {lower.name}"
        if lower.scored.score > upper.scored.score + NOTICEABLE:
            why = (
                lower.rule or f"{lower.name} is like an earlier pick, and the list is kept varied."
            )
            return Account(f"{text}, although it scored less. {why}", rival=second)
        if not won:
            return Account(f"{text}, but only just: they scored about the same.", rival=second)
        text += f" because of {listed([plain(name) for name in won])}."
        text += _deciding(won[0], upper, lower)
        if lost:
            text += f" {lower.name} did better on {listed([plain(name) for name in lost])}."
        lead = upper.scored.score - lower.scored.score
        decisive = gaps(upper.scored, lower.scored)[won[0]] > lead
        change = "they would change places" if decisive else f"{upper.name} would still be ahead"
        return Account(text, [f"If {plain(won[0])} did not count, {change}."], second)
