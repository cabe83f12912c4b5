"""Decides which requirement counts each course.

Most courses fit one slot. The contested ones are placed by dynamic programming over how full the
slots are, which is exact: two partial assignments that fill the slots alike have the same future.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from models.degree.blueprint import EXCLUSIVE, Blueprint, Part, Slot
from models.degree.transcript import Credit, Transcript

_MOST_STATES = 5000
"""Beyond this many partial assignments only the best are kept, so that no program can hang."""
_SMALL_POOL = 40


@dataclass(eq=False)
class Holding:
    """One course on the record, however many attempts it took; or one round of a repeatable one."""

    position: int
    """Among the transcript's holdings, which is how two programs know it for the same."""
    course: str
    credits: float
    attempts: list[Credit]


class Placing(NamedTuple):
    holding: Holding
    slot: Slot
    credit: Credit
    """The attempt that the slot accepts, which is one in progress only where no pass will do."""

    @property
    def limited(self) -> bool:
        return self.holding.course in self.slot.limited


class Fill(NamedTuple):
    """What a slot still lacks, by passed courses alone and with those in progress."""

    credits: float
    courses: int
    credits_expected: float
    courses_expected: int
    room: tuple[float, ...] = ()
    """What each of the slot's limits still allows."""

    def after(self, placing: Placing) -> Fill:
        holding, slot, credit = placing
        return self.taking(slot, holding.course, holding.credits, not credit.pending)

    def taking(self, slot: Slot, code: str, credits: float, passed: bool) -> Fill:
        room = self.room
        if room and (at := slot.limited.get(code)) is not None:
            if room[at] <= 0:
                return self
            limit = slot.limits[at]
            credits = credits if limit.credits is None else min(credits, room[at])
            room = (*room[:at], room[at] - limit.weight(credits), *room[at + 1 :])
        lacking = (
            max(0.0, self.credits - credits) if passed else self.credits,
            max(0, self.courses - 1) if passed else self.courses,
            max(0.0, self.credits_expected - credits),
            max(0, self.courses_expected - 1),
        )
        return self if lacking == self[:4] else Fill(*lacking, room if any(lacking) else ())


FULL = Fill(0.0, 0, 0.0, 0)


class Shortfall(NamedTuple):
    """Compared in this order; less is better."""

    unfillable: float = 0
    """Credits that no course still open to the student could supply."""
    unmet_expected: int = 0
    unmet: int = 0
    credits_expected: float = 0
    credits: float = 0
    named: int = 0
    """Named courses lacking: of two equal assignments, the one that fills these reads best."""


def _total(shortfalls: Sequence[Shortfall]) -> Shortfall:
    return Shortfall(*map(sum, zip(*shortfalls, strict=True)))


def holdings(transcript: Transcript) -> list[Holding]:
    found: list[Holding] = []
    latest: dict[str, Holding] = {}
    for credit in transcript.credits:
        canonical = transcript.catalog.canonical(credit.course)
        if credit.redundant and canonical in latest:
            latest[canonical].attempts.append(credit)
        else:
            latest[canonical] = Holding(len(found), credit.course, credit.credits, [credit])
            found.append(latest[canonical])
    return found


def placings(transcript: Transcript, blueprint: Blueprint, holding: Holding) -> list[Placing]:
    """Every slot that could count the course. One that earns no credit can still be named."""
    slots = blueprint.fitting(holding.course)
    if transcript.substitutes:
        codes = transcript.meets(holding.attempts[0])
        slots = tuple(slot for slot in blueprint.slots if not codes.isdisjoint(slot.codes))
    found = []
    for slot in slots:
        if slot.course or not holding.attempts[0].redundant:
            for credit in holding.attempts:
                elsewhere = slot.resident and transcript.is_transferred(credit)
                if transcript.reaches(credit, slot.min_grade) and not elsewhere:
                    found.append(Placing(holding, slot, credit))
                    break
    return found


def is_waived(transcript: Transcript, slot: Slot) -> bool:
    return slot.course in transcript.waived


def _empty(slot: Slot) -> Fill:
    room = tuple(limit.most for limit in slot.limits)
    return Fill(slot.credits, slot.courses, slot.credits, slot.courses, room)


class Assignment:
    """The holdings at the `ceded` positions are another program's, and fill only the requirements
    that share."""

    def __init__(
        self, transcript: Transcript, blueprint: Blueprint, ceded: Collection[int] = ()
    ) -> None:
        self.transcript, self.blueprint, self.ceded = transcript, blueprint, ceded
        self.fills = [FULL if is_waived(transcript, x) else _empty(x) for x in blueprint.slots]
        self.placed: list[list[Placing]] = [[] for _ in blueprint.slots]
        self.optimal = True
        choices: dict[tuple[Holding, int], list[Placing]] = defaultdict(list)
        for holding in holdings(transcript):
            for placing in placings(transcript, blueprint, holding):
                rivalry = blueprint.rivalry(placing.slot)
                if rivalry != EXCLUSIVE or holding.position not in ceded:
                    choices[holding, rivalry].append(placing)
        contested = self._settle(sorted(choices.values(), key=lambda x: x[0].credit.pending))
        for placing in self._search(contested) if contested else ():
            self._place(placing)

    @cached_property
    def exclusive(self) -> dict[int, Holding]:
        """By position, what the requirements that do not share have counted."""
        placings = (each for placed in self.placed for each in placed)
        rivalry = self.blueprint.rivalry
        return {x.holding.position: x.holding for x in placings if rivalry(x.slot) == EXCLUSIVE}

    @cached_property
    def score(self) -> Shortfall:
        requirements = range(len(self.blueprint.trees))
        return _total([_NOTHING, *(self._score(index, self.fills) for index in requirements)])

    def _place(self, placing: Placing) -> None:
        index = placing.slot.index
        fill = self.fills[index].after(placing)
        if fill != self.fills[index]:
            self.fills[index] = fill
            self.placed[index].append(placing)

    def _settle(self, choices: list[list[Placing]]) -> list[list[Placing]]:
        """Places each course that only one unfilled slot wants, and returns the others."""
        while True:
            contested = []
            for options in choices:
                wanted = [each for each in options if self.fills[each.slot.index] != FULL]
                if len(wanted) > 1 or any(each.limited for each in wanted):
                    contested.append(wanted)
                elif wanted:
                    self._place(wanted[0])
            if len(contested) == len(choices):
                return contested
            choices = contested

    def _search(self, contested: list[list[Placing]]) -> tuple[Placing, ...]:
        contested.sort(key=lambda options: [each.slot.index for each in options])
        last_turn = {x.slot.requirement: turn for turn, row in enumerate(contested) for x in row}
        states: dict[tuple[Fill, ...], tuple[Shortfall, tuple[Placing, ...]]]
        states = {tuple(self.fills): (Shortfall(), ())}
        for turn, options in enumerate(contested):
            closing = [index for index, last in last_turn.items() if last == turn]
            previous, states = states, {}
            # The room under a limit may be better left to another course.
            unplaced: list[tuple[Placing, ...]] = [()] * all(x.limited for x in options)
            moves = [*((each,) for each in options), *unplaced]
            for fills, (closed, made) in previous.items():
                for move in moves:
                    after, cost = list(fills), closed
                    for placing in move:
                        after[placing.slot.index] = fills[placing.slot.index].after(placing)
                    if closing:
                        cost = _total([closed, *(self._score(x, after) for x in closing)])
                    # A requirement with no course left to place is scored and forgotten.
                    for index in closing:
                        for slot in self.blueprint.slots_by_requirement[index]:
                            after[slot.index] = FULL
                    key = tuple(after)
                    if key not in states or cost < states[key][0]:
                        states[key] = cost, made + move
            if len(states) > _MOST_STATES:
                self.optimal = False
                ranked = sorted(
                    states.items(), key=lambda x: (x[1][0], sum(sum(y[:4]) for y in x[0]))
                )
                states = dict(ranked[:_MOST_STATES])
        return min(states.values(), key=lambda state: state[0])[1]

    def _score(self, requirement: int, fills: Sequence[Fill]) -> Shortfall:
        short = self.shortfall(self.blueprint.trees[requirement], fills)
        return short._replace(
            unmet_expected=min(1, short.unmet_expected), unmet=min(1, short.unmet)
        )

    def shortfall(self, part: Part, fills: Sequence[Fill]) -> Shortfall:
        """What a part lacks by its easiest alternatives. `unmet` here counts slots."""
        if not isinstance(part, Slot):
            each = sorted((self.shortfall(child, fills) for child in part.parts), key=by_effort)
            return _total(each[: part.needed])
        fill = fills[part.index]
        if fill == FULL:
            return _NOTHING
        catalog = self.transcript.catalog
        size = catalog.credits(part.course) if part.course else catalog.institution.default_credits
        expected = max(fill.credits_expected, fill.courses_expected * size)
        return Shortfall(
            self._unfillable(part, fill, expected) if expected else 0,
            bool(fill.credits_expected or fill.courses_expected),
            1,
            expected,
            max(fill.credits, fill.courses * size),
            bool(part.course),
        )

    def _unfillable(self, slot: Slot, fill: Fill, expected: float) -> float:
        if len(slot.codes) > _SMALL_POOL:
            return 0
        catalog = self.transcript.catalog
        left = {catalog.canonical(code) for code in slot.codes if self.may_take(slot, code)}
        for code in sorted(left, key=catalog.credits, reverse=True):
            for _ in range(_SMALL_POOL if catalog.courses[code].rules.repeatable else 1):
                fill = fill.taking(slot, code, catalog.credits(code), passed=False)
        return expected if fill.credits_expected or fill.courses_expected else 0

    def is_open(self, slot: Slot, code: str) -> bool:
        """Whether taking the course could add to the slot as it is filled now."""
        room, limit = self.fills[slot.index].room, slot.limited.get(code)
        return self.may_take(slot, code) and (limit is None or not room or room[limit] > 0)

    def may_take(self, slot: Slot, code: str) -> bool:
        """Whether the slot would accept the course, perhaps taken again for a better grade."""
        transcript = self.transcript
        if code not in transcript.catalog.courses or transcript.excluded_by(code):
            return False
        if code not in transcript.taken or transcript.may_repeat(code):
            return True
        credit = transcript.pending.get(code) or transcript.passed.get(code)
        return credit is not None and not transcript.reaches(credit, slot.min_grade)


_NOTHING = Shortfall()


def by_effort(short: Shortfall) -> tuple[float, ...]:
    """Of two alternatives, the one with fewer credits left is the nearer."""
    return (
        short.unfillable,
        bool(short.unmet_expected),
        bool(short.unmet),
        short.credits_expected,
        short.credits,
    )
