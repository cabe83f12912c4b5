"""The degree audit: what is complete, in progress and left."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from data.programs import Having, Limit, Program, Selector
from data.prose.wording import listed, selector_in_words
from models.degree.assignment import Assignment, Placing, by_effort, is_waived
from models.degree.blueprint import EXCLUSIVE, Part, Slot, blueprint
from models.degree.overlap import assign, overlap_used
from models.degree.transcript import Transcript, average
from models.degree.wording import count, rounded

Progress = Literal["complete", "in_progress", "left"]

_MOST_SELECTORS_WORDED = 6
_AT_A_LEVEL = re.compile(r"(.+) at the (\d+) level")


@dataclass(frozen=True, slots=True)
class Advance:
    program: str
    """The program's name."""
    requirement: str
    named: bool
    """The requirement names the course, perhaps among alternatives."""
    required: bool
    """It names the course and accepts no other."""
    exclusive: bool = True
    """The requirement does not share its courses."""


@dataclass(frozen=True, slots=True)
class GpaStanding:
    name: str
    """`GPA`, or the program's name for a GPA over some of the courses."""
    minimum: float
    gpa: float | None
    """To two places. None until one of the courses is graded."""

    @property
    def low(self) -> bool:
        return self.gpa is not None and self.gpa < self.minimum


def limit_in_words(limit: Limit) -> str:
    return count(limit.most, "course" if limit.credits is None else "credit")


class RequirementAudit:
    def __init__(self, assignment: Assignment, index: int) -> None:
        self._assignment, self._tree = assignment, assignment.blueprint.trees[index]
        self.name = assignment.blueprint.program.requirements[index].name
        short = assignment.shortfall(self._tree, assignment.fills)
        self.met = not short.unmet
        self.status: Progress = (
            "left" if short.unmet_expected else "in_progress" if short.unmet else "complete"
        )
        """`in_progress` means that passing the current courses completes it."""
        self.credits_left = short.credits_expected
        """Beyond the courses in progress; a course not yet chosen counts the default credits."""
        self.blocked = bool(short.unfillable)
        """No course that is still open to the student can complete it."""

    def _nearest(self, part: Part) -> Iterator[Slot]:
        if isinstance(part, Slot):
            yield part
            return
        assignment = self._assignment
        ranked = sorted(
            part.parts, key=lambda each: by_effort(assignment.shortfall(each, assignment.fills))
        )
        for each in part.parts:
            if each in ranked[: part.needed]:
                yield from self._nearest(each)

    @cached_property
    def counted(self) -> list[Placing]:
        return [
            x for slot in self._nearest(self._tree) for x in self._assignment.placed[slot.index]
        ]

    @property
    def waived(self) -> list[str]:
        transcript = self._assignment.transcript
        return [str(x.course) for x in self._nearest(self._tree) if is_waived(transcript, x)]

    def _lacking(self, part: Part) -> tuple[int, list[Part]]:
        """How many more of a branch's parts are needed, and those that could still be completed."""
        assert not isinstance(part, Slot)
        short = {x: self._assignment.shortfall(x, self._assignment.fills) for x in part.parts}
        unmet = [each for each in part.parts if short[each].unmet_expected]
        needed = part.needed - (len(part.parts) - len(unmet))
        fillable = [each for each in unmet if not short[each].unfillable]
        return needed, fillable if len(fillable) >= needed else unmet

    def open_slots(self) -> Iterator[tuple[Slot, bool]]:
        """Each slot that still wants a course, and whether there is no way round it."""

        def walk(part: Part, certain: bool) -> Iterator[tuple[Slot, bool]]:
            if isinstance(part, Slot):
                yield part, certain
                return
            needed, parts = self._lacking(part)
            for each in parts:
                yield from walk(each, certain and needed == len(parts))

        if self.status == "left":
            yield from walk(self._tree, True)

    @cached_property
    def left(self) -> str:
        """What remains beyond the courses in progress, as a noun phrase; empty if nothing does."""
        return self._words(self._tree, nested=False) if self.status == "left" else ""

    def _words(self, part: Part, nested: bool) -> str:
        if isinstance(part, Slot):
            conditions = "; ".join(self._conditions(part))
            return (part.course or self._pool_words(part)) + f" ({conditions})" * bool(conditions)
        needed, parts = self._lacking(part)
        if len(parts) == 1:
            return self._words(parts[0], nested)
        words = [self._words(each, nested=True) for each in parts]
        text = listed(words, "or" if needed == 1 else "and")
        text = f"{needed} of {text}" if 1 < needed < len(parts) else text
        return f"({text})" if nested else text

    def _conditions(self, slot: Slot) -> Iterator[str]:
        if slot.min_grade:
            yield f"{slot.min_grade} or better"
        if slot.resident:
            yield "taken here"
        for limit, room in zip(slot.limits, self._assignment.fills[slot.index].room, strict=True):
            unit = "course" if limit.credits is None else "credit"
            amount = count(room, unit if room == limit.most else f"more {unit}")
            sources = _sources(limit.pool)
            yield f"at most {amount} from {sources}" if room else f"no more from {sources}"

    def _pool_words(self, slot: Slot) -> str:
        fill, assignment = self._assignment.fills[slot.index], self._assignment
        more = "more " if assignment.placed[slot.index] else ""
        lacking = {"credit": fill.credits_expected, "course": fill.courses_expected}
        catalog, sources = assignment.transcript.catalog, list[Selector]()
        if len(slot.selectors) == 1 and isinstance(only := slot.selectors[0], Having):
            more += f"{only.attribute} "
        else:
            for selector in slot.selectors:
                course = catalog.find(selector) if isinstance(selector, str) else None
                if not course or assignment.is_open(slot, course.code):
                    sources.append(course.code if course else selector)
        amount = listed([count(number, more + unit) for unit, number in lacking.items() if number])
        return f"{amount} from {_sources(sources)}" if sources else amount


def _sources(selectors: Iterable[Selector]) -> str:
    words = [
        f"{each.attribute} courses" if isinstance(each, Having) else selector_in_words(each)
        for each in selectors
    ]
    if len(words) > _MOST_SELECTORS_WORDED:
        words[_MOST_SELECTORS_WORDED - 1 :] = ["others"]
    levels = [_AT_A_LEVEL.fullmatch(each) for each in words]
    pairs = [(each[1], each[2]) for each in levels if each]
    subjects, numbers = (list(dict.fromkeys(pair[at] for pair in pairs)) for at in (0, 1))
    if len({*pairs}) == len(words) == len(subjects) * len(numbers):
        return f"{listed(subjects, 'or')} at the {listed(numbers, 'or')} level"
    return listed(words, "or")


def gpa_standings(transcript: Transcript, program: Program) -> list[GpaStanding]:
    """Each least GPA that a program states, the overall one first."""
    found = []
    if program.min_gpa is not None:
        found.append(GpaStanding("GPA", program.min_gpa, rounded(transcript.gpa)))
    selected = blueprint(transcript.catalog, program).gpa_codes if program.gpas else []
    for stated, codes in zip(program.gpas, selected, strict=True):
        gpa = average(each for each in transcript.graded if each.course in codes)
        found.append(GpaStanding(stated.name, stated.min_gpa, rounded(gpa)))
    return found


class ProgramAudit:
    def __init__(
        self, transcript: Transcript, program: Program, assignment: Assignment | None = None
    ) -> None:
        """Without an `assignment` made together with other programs', it stands alone."""
        self.transcript, self.program = transcript, program
        self.assignment = assignment or assign(transcript, [program])[0]
        indices = range(len(program.requirements))
        self.requirements = [RequirementAudit(self.assignment, index) for index in indices]
        total = program.credits or 0
        self.gpas = gpa_standings(transcript, program)
        self.complete = (
            transcript.credits_earned >= total
            and not any(each.low for each in self.gpas)
            and all(each.met for each in self.requirements)
        )
        asked = zip(program.requirements, self.requirements, strict=True)
        self.credits_left = max(
            total - transcript.credits_earned - transcript.credits_pending,
            sum(found.credits_left for stated, found in asked if not stated.shares),
            *(each.credits_left for each in self.requirements),
        )
        """The fewest credits still to take after those in progress, leaving prerequisites aside."""

    @cached_property
    def wanted(self) -> dict[Slot, Advance]:
        """The slots that still want a course, named courses first."""
        found = []
        for each in self.requirements:
            for slot, certain in each.open_slots():
                named, rivalry = slot.course is not None, self.assignment.blueprint.rivalry(slot)
                facts = named, named and certain, rivalry == EXCLUSIVE
                found.append((slot, Advance(self.program.name, each.name, *facts)))
        return dict(sorted(found, key=lambda pair: (not pair[1].required, not pair[1].named)))

    def advances(self, code: str) -> list[Advance]:
        rivalry, found = self.assignment.blueprint.rivalry, dict[int, Advance]()
        for slot, advance in self.wanted.items():
            if code in slot.codes and self.assignment.is_open(slot, code):
                found.setdefault(rivalry(slot), advance)
        return list(found.values())


class Audit:
    """The student's declared programs, or those given. Each may count what another counts, up
    to its `overlap`."""

    def __init__(self, transcript: Transcript, programs: Iterable[Program] | None = None) -> None:
        self.transcript = transcript
        chosen = list(transcript.programs if programs is None else programs)
        self._assignments = assign(transcript, chosen)
        self.programs = [
            ProgramAudit(transcript, x.blueprint.program, x) for x in self._assignments
        ]

    @property
    def competing(self) -> bool:
        """Whether a limit on overlap applies."""
        return len(self.programs) > 1 and any(each.program.overlap for each in self.programs)

    @property
    def complete(self) -> bool:
        return all(each.complete for each in self.programs)

    def advances(self, code: str) -> list[Advance]:
        """The unmet requirements that taking this course would advance, all at once."""
        found = {each: each.advances(code) for each in self.programs}
        for each in self.programs:
            limit, own = each.program.overlap, found[each]
            if limit and any(x.exclusive for y in found if y is not each for x in found[y]):
                room = limit.most - self.overlap_used(each)
                if limit.weight(self.transcript.catalog.credits(code)) > room:
                    found[each] = [x for x in own if x.required or not x.exclusive]
        return [advance for advances in found.values() for advance in advances]

    def overlap_used(self, program: ProgramAudit) -> float:
        """In the unit of the program's `overlap`."""
        return overlap_used(program.assignment, self._assignments)

    @cached_property
    def required(self) -> list[str]:
        """The named courses still to take that have no alternative."""
        wanted = (pair for each in self.programs for pair in each.wanted.items())
        return list(dict.fromkeys(str(slot.course) for slot, why in wanted if why.required))

    @cached_property
    def named(self) -> frozenset[str]:
        """Every code of the named courses still wanted, alternatives included."""
        slots = (slot for each in self.programs for slot in each.wanted if slot.course)
        return frozenset(code for slot in slots for code in slot.codes)

    @cached_property
    def spoilers(self) -> frozenset[str]:
        """Other courses after which one of the named ones would earn no credit."""
        courses = self.transcript.catalog.courses
        excluding = (
            x for code in self.named if code in courses for x in courses[code].rules.excludes
        )
        return frozenset(excluding) - self.named
