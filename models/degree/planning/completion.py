"""A program's requirements as constraints. Past courses are reassigned too, as in the audit."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from data.programs import Limit
from models.degree.assignment import holdings, is_waived, placings
from models.degree.blueprint import EXCLUSIVE, Blueprint, Part, Slot
from models.degree.planning.constraints import Schedule, Term, total, whole


class _Course(NamedTuple):
    """A holding, or a course that the plan may take."""

    key: int | str
    code: str
    credits: float
    times: Term
    most: int


class Completion:
    """`set_aside` holds the parts that no plan can meet, which count as met here. A program that
    is `competing` with another may leave a course uncounted."""

    def __init__(
        self,
        schedule: Schedule,
        blueprint: Blueprint,
        set_aside: Collection[Part],
        competing: bool = False,
    ) -> None:
        self._schedule, self._blueprint, self._set_aside = schedule, blueprint, set_aside
        self._competing = competing
        self._counted: dict[Slot, list[tuple[Term, _Course]]] = defaultdict(list)
        self._exclusive: dict[int | str, tuple[Term, _Course]] = {}
        transcript, catalog = schedule.transcript, schedule.catalog
        retaken = set()
        for holding in holdings(transcript):
            course = catalog.canonical(holding.course)
            fits: dict[Slot, Term] = {x.slot: 1 for x in placings(transcript, blueprint, holding)}
            again = [
                code for code in schedule.by_course.get(course, ()) if schedule.is_retake(code)
            ]
            if again and course not in retaken:
                retaken.add(course)
                better = total(schedule.times[code] for code in again)
                fits = dict.fromkeys(blueprint.fitting(holding.course), better) | fits
            self._share(fits, _Course(holding.position, holding.course, holding.credits, 1, 1))
        for code, times in schedule.times.items():
            if not schedule.is_retake(code):
                credited = not transcript.excluded_by(code)
                fits = {slot: times for slot in blueprint.fitting(code) if credited or slot.course}
                most = schedule.rounds[catalog.canonical(code)]
                self._share(fits, _Course(code, code, schedule.earns(code), times, most))

    def _share(self, fits: dict[Slot, Term], course: _Course) -> None:
        """Counts a course in at most one of the slots that compete for it."""
        model, rivals = self._schedule.model, defaultdict(list)
        for slot in fits:
            rivals[self._blueprint.rivalry(slot)].append(slot)
        for rivalry, slots in rivals.items():
            if len(slots) == 1 and not self._competing and course.code not in slots[0].limited:
                self._counted[slots[0]].append((fits[slots[0]], course))
                continue
            uses = [model.new_int_var(0, course.most, "") for _ in slots]
            model.add(total(uses) <= course.times)
            for slot, use in zip(slots, uses, strict=True):
                model.add(use <= fits[slot])
                self._counted[slot].append((use, course))
            if rivalry == EXCLUSIVE:
                self._exclusive[course.key] = total(uses), course

    def overlap(self, limit: Limit, programs: Sequence[Completion]) -> Term:
        """At least what this program and any other both count, in hundredths."""
        model, amounts = self._schedule.model, []
        for key, (use, course) in self._exclusive.items():
            others = [
                x._exclusive[key][0] for x in programs if x is not self and key in x._exclusive
            ]
            if others:
                twice = model.new_int_var(0, course.most, "")
                for other in others:
                    model.add(twice >= use + other - course.times)
                amounts.append(whole(limit.weight(course.credits)) * twice)
        return total(amounts)

    def met(self, part: Part) -> Term:
        schedule = self._schedule
        if part in self._set_aside:
            return True
        if not isinstance(part, Slot):
            return schedule.at_least(part.needed, [self.met(each) for each in part.parts])
        if is_waived(schedule.transcript, part):
            return True
        uses: dict[int | None, list[Term]] = defaultdict(list)
        credits: dict[int | None, list[Term]] = defaultdict(list)
        for use, course in self._counted[part]:
            uses[part.limited.get(course.code)].append(use)
            credits[part.limited.get(course.code)].append(whole(course.credits) * use)
        for at, limit in enumerate(part.limits):
            if limit.credits is None:
                schedule.model.add(total(uses[at]) <= limit.courses)
            else:
                allowed = schedule.model.new_int_var(0, whole(limit.credits), "")
                schedule.model.add(allowed <= total(credits[at]))
                credits[at] = [allowed]
        return schedule.provided(
            total(map(total, uses.values())) >= part.courses,
            total(map(total, credits.values())) >= whole(part.credits),
        )
