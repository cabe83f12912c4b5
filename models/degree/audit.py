"""The degree audit: what is complete, in progress and left."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from data.programs import Having, Program
from data.prose.wording import listed, selector_in_words
from models.degree.assignment import Assignment, Placing, by_effort, is_waived
from models.degree.blueprint import Part, Slot, blueprint
from models.degree.transcript import Transcript
from models.degree.wording import count

Progress = Literal["complete", "in_progress", "left"]

_MOST_SELECTORS_WORDED = 6
_TWO_LEVELS = re.compile(r"^(.+) at the (\d+) level or \1 at the (\d+) level$")


@dataclass(frozen=True, slots=True)
class Advance:
    program: str
    """The program's name."""
    requirement: str
    named: bool
    """The requirement names the course, perhaps among alternatives."""
    required: bool
    """It names the course and accepts no other."""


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
            grade = f" ({part.min_grade} or better)" if part.min_grade else ""
            return (part.course or self._pool_words(part)) + grade
        needed, parts = self._lacking(part)
        if len(parts) == 1:
            return self._words(parts[0], nested)
        words = [self._words(each, nested=True) for each in parts]
        text = listed(words, "or" if needed == 1 else "and")
        text = f"{needed} of {text}" if 1 < needed < len(parts) else text
        return f"({text})" if nested else text

    def _pool_words(self, slot: Slot) -> str:
        fill, assignment = self._assignment.fills[slot.index], self._assignment
        more = "more " if assignment.placed[slot.index] else ""
        lacking = {"credit": fill.credits_expected, "course": fill.courses_expected}
        catalog, sources = assignment.transcript.catalog, []
        if len(slot.selectors) == 1 and isinstance(only := slot.selectors[0], Having):
            more += f"{only.attribute} "
        else:
            for selector in slot.selectors:
                if isinstance(selector, Having):
                    sources.append(f"{selector.attribute} courses")
                elif not (course := catalog.find(selector)):
                    sources.append(selector_in_words(selector))
                elif assignment.is_open(slot, course.code):
                    sources.append(course.code)
        if len(sources) > _MOST_SELECTORS_WORDED:
            sources[_MOST_SELECTORS_WORDED - 1 :] = ["others"]
        amount = listed([count(number, more + unit) for unit, number in lacking.items() if number])
        pool = _TWO_LEVELS.sub(r"\1 at the \2 or \3 level", listed(sources, "or"))
        return f"{amount} from {pool}" if pool else amount


class ProgramAudit:
    def __init__(self, transcript: Transcript, program: Program) -> None:
        self.transcript, self.program = transcript, program
        self.assignment = Assignment(transcript, blueprint(transcript.catalog, program))
        indices = range(len(program.requirements))
        self.requirements = [RequirementAudit(self.assignment, index) for index in indices]
        total = program.credits or 0
        self.gpa_met = None if transcript.gpa is None else not transcript.below(program.min_gpa)
        """None while there is no GPA."""
        self.credits_met = transcript.credits_earned >= total
        self.complete = (
            self.credits_met
            and self.gpa_met is not False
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
        found = [
            (slot, Advance(self.program.name, each.name, named, named and certain))
            for each in self.requirements
            for slot, certain in each.open_slots()
            for named in [slot.course is not None]
        ]
        return dict(sorted(found, key=lambda pair: (not pair[1].required, not pair[1].named)))

    def advances(self, code: str) -> list[Advance]:
        rivalry, found = self.assignment.blueprint.rivalry, dict[int, Advance]()
        for slot, advance in self.wanted.items():
            if code in slot.codes and self.assignment.is_open(slot, code):
                found.setdefault(rivalry(slot), advance)
        return list(found.values())


class Audit:
    """The student's declared programs, or those given. Each may count what another counts."""

    def __init__(self, transcript: Transcript, programs: Iterable[Program] | None = None) -> None:
        self.transcript = transcript
        chosen = transcript.programs if programs is None else programs
        self.programs = [ProgramAudit(transcript, program) for program in chosen]

    @property
    def complete(self) -> bool:
        return all(each.complete for each in self.programs)

    def advances(self, code: str) -> list[Advance]:
        """The unmet requirements that taking this course would advance, all at once."""
        return [advance for each in self.programs for advance in each.advances(code)]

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
