"""What can be told without a solver: how soon a requirement can be met, and why some never can."""

from collections import defaultdict
from collections.abc import Iterator

from data.prose.wording import listed
from data.rules import courses_named
from models.degree.assignment import holdings, is_waived, placings
from models.degree.audit import ProgramAudit
from models.degree.blueprint import Part, Slot
from models.degree.offerings import offerings
from models.degree.planning.shortlist import Candidates
from models.degree.reasons import explain
from models.degree.routes import Routes

_THIN_POOL = "Too few of the courses that would count are offered and open to you."
_LARGE_POOL = 150
"""A larger pool is not searched for its nearest courses: any that can be reached will do."""


class Prospects:
    """Bounds that ignore credit limits and the competition between requirements."""

    def __init__(self, audit: ProgramAudit, candidates: Candidates, routes: Routes) -> None:
        self._audit, self._candidates, self._routes = audit, candidates, routes
        transcript, blueprint = audit.transcript, audit.assignment.blueprint
        self._held = [
            x for each in holdings(transcript) for x in placings(transcript, blueprint, each)
        ]
        self._terms: dict[Part, int | None] = {}

    def terms(self, part: Part) -> int | None:
        """The fewest terms in which the part could be met; None if never."""
        if part not in self._terms:
            if isinstance(part, Slot):
                self._terms[part] = self._slot(part)
            else:
                found = sorted(x for x in map(self.terms, part.parts) if x is not None)
                self._terms[part] = found[part.needed - 1] if len(found) >= part.needed else None
        return self._terms[part]

    def _slot(self, slot: Slot) -> int | None:
        held = [each.holding.credits for each in self._held if each.slot is slot]
        credits, courses = slot.credits - sum(held), slot.courses - len(held)
        if is_waived(self._audit.transcript, slot) or (credits <= 0 and courses <= 0):
            return 0
        catalog, codes = self._routes.catalog, self._candidates.for_slot(self._audit, slot)
        found = ((route.ready, code) for code in codes if (route := self._routes.to(code)))
        seen = set()
        for ready, code in found if len(codes) > _LARGE_POOL else sorted(found):
            if catalog.canonical(code) not in seen:
                seen.add(catalog.canonical(code))
                rounds = len(self._routes.terms) if catalog.courses[code].rules.repeatable else 1
                credits, courses = credits - rounds * catalog.credits(code), courses - rounds
            if credits <= 0 and courses <= 0:
                return 1 if len(codes) > _LARGE_POOL else ready + 1
        return None

    def out_of_reach(self, part: Part) -> Iterator[Slot]:
        """As few slots as must be excused for the rest of the part to be met."""
        if self.terms(part) is not None:
            return
        if isinstance(part, Slot):
            yield part
            return
        excused = sorted((list(self.out_of_reach(each)) for each in part.parts), key=len)
        for slots in excused[: part.needed]:
            yield from slots


def obstacle(routes: Routes, code: str, seen: tuple[str, ...] = ()) -> list[str]:
    """Why no plan can include the course: sentences that lead from it to the root cause."""
    transcript, catalog = routes.transcript, routes.catalog
    if code not in catalog.courses:
        return [f"{code} is not in the catalogue."]
    if not routes.uncredited and (other := transcript.excluded_by(code)):
        return [f"{code} earns no credit after {other}."]
    if not any(offerings(catalog).runs(code, term) for term in routes.terms):
        return [f"{code} {offerings(catalog).in_words(code)}, so it is not planned."]
    sentence = explain(routes.eligibility, code).sentence
    for needed in courses_named(catalog.courses[code].rules.prerequisite):
        if needed in sentence and needed not in transcript.taken and not routes.to(needed):
            if needed in (*seen, code):
                return [sentence, "These prerequisites go round in a circle."]
            return [sentence, *obstacle(routes, needed, (*seen, code))]
    return [sentence]


def set_aside(candidates: Candidates, routes: Routes) -> tuple[set[Part], list[str]]:
    """What no plan could ever meet, so that the rest can be planned; and each cause, once."""
    slots: set[Part] = set()
    causes: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for each in candidates.audit.programs:
        prospects = Prospects(each, candidates, routes)
        for found, tree in zip(each.requirements, each.assignment.blueprint.trees, strict=True):
            for slot in prospects.out_of_reach(tree):
                slots.add(slot)
                why = obstacle(routes, slot.course) if slot.course else [_THIN_POOL]
                causes[why[-1]].append((found.name, why))
    return slots, [
        f"{listed(list(dict(affected)))} cannot be completed as things stand. "
        + " ".join(min(affected, key=lambda pair: len(pair[1]))[1])
        for affected in causes.values()
    ]
