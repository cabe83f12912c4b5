"""A program's requirements as trees of slots, with their selectors resolved to codes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from data.catalog import Catalog
from data.programs import Group, PoolLimit, Program, Selector

EXCLUSIVE = -1
"""The rivalry of the requirements that do not share."""


@dataclass(frozen=True, eq=False)
class Slot:
    """Where courses are counted: one named course, or a pool."""

    index: int
    requirement: int
    codes: frozenset[str]
    """Every code that fits, twins included."""
    min_grade: str | None
    resident: bool
    course: str | None = None
    """The named course; None for a pool."""
    credits: float = 0
    courses: int = 1
    selectors: tuple[Selector, ...] = ()
    limits: tuple[PoolLimit, ...] = ()
    limited: Mapping[str, int] = field(default_factory=dict)
    """For each code that falls under one of the limits, its position."""


@dataclass(frozen=True, eq=False)
class Branch:
    """So many of these parts."""

    needed: int
    parts: tuple[Branch | Slot, ...]


Part = Branch | Slot


def slots_of(part: Part) -> Iterator[Slot]:
    if isinstance(part, Slot):
        yield part
    else:
        for each in part.parts:
            yield from slots_of(each)


class Blueprint:
    def __init__(self, catalog: Catalog, program: Program) -> None:
        self.catalog, self.program = catalog, program
        self.slots: list[Slot] = []
        self.trees = [self._branch(x, index, x) for index, x in enumerate(program.requirements)]
        self.gpa_codes = [self._select(x.pool) - self._select(x.excluding) for x in program.gpas]
        self.slots_by_requirement = [list(slots_of(tree)) for tree in self.trees]
        self._fitting: dict[str, tuple[Slot, ...]] = {}

    def rivalry(self, slot: Slot) -> int:
        """Slots with the same number cannot count the same course."""
        return slot.requirement if self.program.requirements[slot.requirement].shares else EXCLUSIVE

    def fitting(self, code: str) -> tuple[Slot, ...]:
        if code not in self._fitting:
            self._fitting[code] = tuple(slot for slot in self.slots if code in slot.codes)
        return self._fitting[code]

    def _branch(self, group: Group, requirement: int, outer: Group) -> Part:
        min_grade, resident = group.min_grade or outer.min_grade, group.resident or outer.resident
        group = group.model_copy(update={"min_grade": min_grade, "resident": resident})

        def part(item: str | Group) -> Part:
            if isinstance(item, Group):
                return self._branch(item, requirement, group)
            course = self.catalog.find(item)
            if course is None and self.catalog.select(item):
                return part(Group.model_validate({"courses": 1, "from": [item]}))
            code = course.code if course else item
            codes = frozenset(self.catalog.twins(code))
            self.slots.append(Slot(len(self.slots), requirement, codes, min_grade, resident, code))
            return self.slots[-1]

        parts = [part(item) for item in group.all]
        if group.any:
            parts.append(Branch(group.choose, tuple(map(part, group.any))))
        if group.pool:
            parts.append(self._pool(group, requirement))
        return parts[0] if len(parts) == 1 else Branch(len(parts), tuple(parts))

    def _pool(self, group: Group, requirement: int) -> Slot:
        limits = reversed(list(enumerate(group.limits)))
        slot = Slot(
            len(self.slots),
            requirement,
            self._select(group.pool) - self._select(group.excluding),
            group.min_grade,
            group.resident,
            credits=group.credits or 0,
            courses=group.courses or 0,
            selectors=group.pool,
            limits=group.limits,
            limited={code: at for at, limit in limits for code in self._select(limit.pool)},
        )
        self.slots.append(slot)
        return slot

    def _select(self, selectors: tuple[Selector, ...]) -> frozenset[str]:
        codes = (code for selector in selectors for code in self.catalog.select(selector))
        return frozenset(twin for code in codes for twin in self.catalog.twins(code))


@lru_cache(maxsize=2)
def _blueprints(catalog: Catalog) -> dict[Program, Blueprint]:
    return {}


def blueprint(catalog: Catalog, program: Program) -> Blueprint:
    held = _blueprints(catalog)
    return held.get(program) or held.setdefault(program, Blueprint(catalog, program))
