"""A program's requirements as constraints. Past courses are reassigned too, as in the audit."""

from collections import defaultdict
from collections.abc import Collection

from models.degree.assignment import holdings, is_waived, placings
from models.degree.blueprint import Blueprint, Part, Slot
from models.degree.planning.constraints import Schedule, Term, total, whole


class Completion:
    """`set_aside` holds the parts that no plan can meet, which count as met here."""

    def __init__(
        self, schedule: Schedule, blueprint: Blueprint, set_aside: Collection[Part]
    ) -> None:
        self._schedule, self._blueprint, self._set_aside = schedule, blueprint, set_aside
        self._counted: dict[Slot, list[tuple[Term, float]]] = defaultdict(list)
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
            self._share(fits, holding.credits, times=1, most=1)
        for code, times in schedule.times.items():
            if not schedule.is_retake(code):
                credited = not transcript.excluded_by(code)
                fits = {slot: times for slot in blueprint.fitting(code) if credited or slot.course}
                most = schedule.rounds[catalog.canonical(code)]
                self._share(fits, schedule.earns(code), times, most)

    def _share(self, fits: dict[Slot, Term], credits: float, times: Term, most: int) -> None:
        """Counts a course in at most one of the slots that compete for it."""
        model, rivals = self._schedule.model, defaultdict(list)
        for slot in fits:
            rivals[self._blueprint.rivalry(slot)].append(slot)
        for slots in rivals.values():
            if len(slots) == 1:
                self._counted[slots[0]].append((fits[slots[0]], credits))
                continue
            uses = [model.new_int_var(0, most, "") for _ in slots]
            model.add(total(uses) <= times)
            for slot, use in zip(slots, uses, strict=True):
                model.add(use <= fits[slot])
                self._counted[slot].append((use, credits))

    def met(self, part: Part) -> Term:
        schedule = self._schedule
        if part in self._set_aside:
            return True
        if not isinstance(part, Slot):
            return schedule.at_least(part.needed, [self.met(each) for each in part.parts])
        if is_waived(schedule.transcript, part):
            return True
        counted = self._counted[part]
        return schedule.provided(
            total(use for use, _ in counted) >= part.courses,
            total(whole(credits) * use for use, credits in counted) >= whole(part.credits),
        )
