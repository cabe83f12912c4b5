"""Assigns courses to several programs at once, where one limits what they may both count.

Each program is assigned alone. While a limit is broken, a course that is counted twice is given to
one side or the other, or stays with both. Giving a course up never helps a program, so the first
arrangement that a best-first search finds within the limits is the best.
"""

import heapq
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count
from typing import NamedTuple

from data.programs import Program
from models.degree.assignment import Assignment, Holding
from models.degree.blueprint import blueprint
from models.degree.transcript import Transcript

_MOST_STEPS = 1000
"""After these, a program with a limit simply gives up courses until it is within it."""


class _Arrangement(NamedTuple):
    ceded: tuple[frozenset[int], ...]
    """For each program, the positions of the holdings that it has given up."""
    kept: frozenset[tuple[int, int]]
    """Programs, each with a holding that is to stay within its limit."""


def _counted_twice(own: Assignment, everyone: Sequence[Assignment]) -> list[Holding]:
    others = {position for each in everyone if each is not own for position in each.exclusive}
    return [holding for position, holding in sorted(own.exclusive.items()) if position in others]


def overlap_used(own: Assignment, everyone: Sequence[Assignment]) -> float:
    limit = own.blueprint.program.overlap
    return sum(limit.weight(x.credits) for x in _counted_twice(own, everyone)) if limit else 0


def _over_its_limit(everyone: Sequence[Assignment]) -> int | None:
    for index, each in enumerate(everyone):
        limit = each.blueprint.program.overlap
        if limit and overlap_used(each, everyone) > limit.most:
            return index
    return None


def _ways_out(now: _Arrangement, index: int, twice: list[Holding]) -> Iterator[_Arrangement]:
    """The first is that the program itself gives a course up."""
    for position in [x.position for x in twice if (index, x.position) not in now.kept][:1]:
        for own in (True, False):
            ceded = (
                x | {position} if (at == index) == own else x for at, x in enumerate(now.ceded)
            )
            yield now._replace(ceded=tuple(ceded))
        yield now._replace(kept=now.kept | {(index, position)})


def assign(transcript: Transcript, programs: Sequence[Program]) -> list[Assignment]:
    """By the priorities of one program's assignment. At each, those with no limit come first."""

    @cache
    def alone(index: int, ceded: frozenset[int]) -> Assignment:
        return Assignment(transcript, blueprint(transcript.catalog, programs[index]), ceded)

    def assigned(arrangement: _Arrangement) -> list[Assignment]:
        return [alone(index, ceded) for index, ceded in enumerate(arrangement.ceded)]

    def cost(arrangement: _Arrangement) -> tuple[float, ...]:
        ranked = sorted(assigned(arrangement), key=lambda x: bool(x.blueprint.program.overlap))
        unfillable, *others = zip(*(each.score for each in ranked), strict=True)
        return sum(unfillable), *chain.from_iterable(others)

    now, steps = _Arrangement((frozenset(),) * len(programs), frozenset()), count()
    waiting: list[tuple[tuple[float, ...], int, int, _Arrangement]] = []
    while (index := _over_its_limit(found := assigned(now))) is not None:
        twice, step = _counted_twice(found[index], found), next(steps)
        if step >= _MOST_STEPS:
            now = next(_ways_out(now._replace(kept=frozenset()), index, twice))
            alone(index, now.ceded[index]).optimal = False
            continue
        for order, way in enumerate(_ways_out(now, index, twice)):
            heapq.heappush(waiting, (cost(way), -step, order, way))
        now = heapq.heappop(waiting)[-1]
    return found
