"""What can be told without a solver: how soon a requirement can be met, and why some never can."""

from collections.abc import Iterator

from data.rules import courses_named
from models.degree.assignment import holdings, is_waived, placings
from models.degree.audit import ProgramAudit
from models.degree.blueprint import Part, Slot
from models.degree.eligibility import Eligibility
from models.degree.offerings import offerings
from models.degree.planning.shortlist import Candidates
from models.degree.reasons import explain
from models.degree.routes import Routes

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


def obstacle(routes: Routes, code: str, seen: tuple[str, ...] = ()) -> str:
    """Why no plan can include the course."""
    transcript, catalog = routes.transcript, routes.catalog
    if code not in catalog.courses:
        return f"{code} is not in the catalogue."
    if other := transcript.excluded_by(code):
        return f"{code} earns no credit after {other}."
    if not any(offerings(catalog).runs(code, term) for term in routes.terms):
        return f"{code} {offerings(catalog).in_words(code)}, so it is not planned."
    eligibility = Eligibility(transcript, alongside=(), strict=True)
    sentence = explain(eligibility, code).sentence
    for needed in courses_named(catalog.courses[code].rules.prerequisite):
        if needed in sentence and needed not in transcript.taken and not routes.to(needed):
            if needed in (*seen, code):
                return f"{sentence} These prerequisites go round in a circle."
            return f"{sentence} {obstacle(routes, needed, (*seen, code))}"
    return sentence
