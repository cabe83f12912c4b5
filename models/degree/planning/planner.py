"""Finds the earliest graduation, then the courses that suit best, then their best order."""

import time
from collections import Counter
from dataclasses import replace
from itertools import accumulate, combinations

from data.prose.wording import listed
from models.degree.audit import Audit
from models.degree.planning.constraints import total, whole
from models.degree.planning.formulation import Formulation
from models.degree.planning.obstacles import Prospects, obstacle, set_aside
from models.degree.planning.pacing import pacing_cost
from models.degree.planning.preferences import Costs, Preferences
from models.degree.planning.request import Outcome, Request, Terms
from models.degree.planning.shortlist import Candidates, Shortlist
from models.degree.review import offering_problem
from models.degree.routes import Routes
from models.degree.transcript import Transcript

_BREADTHS = (1, 4)
_CHOOSING_EFFORT, _PACING_EFFORT = 0.25, 0.15
_EFFORT_FOR_EACH_SECOND, _CONFLICT_EFFORT = 0.05, 1.0
_LAST_RESORT_SECONDS = 15.0
_NO_LIMIT = 1000.0


def plan(
    transcript: Transcript, request: Request, preferences: Preferences | None = None
) -> Outcome:
    return _Planner(transcript, request, preferences or Preferences()).run()


def earliest_graduation(transcript: Transcript, request: Request) -> Outcome:
    """The same search without the polish: its last term is the answer, its courses merely valid."""
    return _Planner(transcript, request, Preferences(), polish=False).run()


class _Planner:
    def __init__(
        self,
        transcript: Transcript,
        request: Request,
        preferences: Preferences,
        polish: bool = True,
    ) -> None:
        self.transcript, self.catalog, self.polish = transcript, transcript.catalog, polish
        self.asked, self.request = request, replace(request, graduate_by=None)
        self.audit = Audit(transcript, request.programs)
        self.candidates = Candidates(self.audit, Costs(self.audit, preferences))
        self.terms = request.terms(transcript)
        self.limits = {x: limit for x in self.terms if (limit := request.limit(transcript, x))}
        unlimited = dict.fromkeys(self.terms, _NO_LIMIT)
        self.any_routes = Routes(transcript, unlimited, (), self._cost)
        """Without the student's wishes or the credit limits."""
        self.set_aside, self.reasons = set_aside(self.candidates, self.any_routes)
        if self.set_aside:
            # Where nothing else will do, a course is taken although it earns no credit.
            regardless = Routes(transcript, unlimited, (), self._cost, uncredited=True)
            if len((fewer := set_aside(self.candidates, regardless))[0]) < len(self.set_aside):
                self.any_routes, (self.set_aside, self.reasons) = regardless, fewer
        uncredited = self.any_routes.uncredited
        self.routes = Routes(transcript, self.limits, request.excluded, self._cost, uncredited)
        self.timed_out = False
        self.deadline = time.monotonic() + request.seconds
        self.effort = request.seconds * _EFFORT_FOR_EACH_SECOND
        """For one number of terms, so that a hard case leaves time to try the next."""

    def _cost(self, code: str) -> float:
        return 0.1 if code in self.audit.named else self.candidates.costs.of(code)

    def run(self) -> Outcome:
        if refusal := self._impossible_pins():
            return refusal
        reasons, fewest = self.reasons, self._fewest_terms()
        terms = None if fewest is None else self._search(fewest)
        if terms is None:
            conflicts = self._conflict(len(self.terms))
            return Outcome(None, self.timed_out, conflicts, reasons + self._exclusions())
        last, wanted = max(terms, default=None), self.asked.graduate_by
        if last is not None and wanted is not None and last > wanted:
            conflicts = self._conflict(self.terms.index(last) + 1)
            return Outcome(None, self.timed_out, conflicts, reasons, earliest=last)
        terms = self._pace(terms) if self.polish else terms
        for courses in terms.values():
            courses.sort(key=lambda code: (code not in self.audit.named, code))
        return Outcome(terms, self.timed_out, [], reasons)

    def _impossible_pins(self) -> Outcome | None:
        label = self.catalog.calendar.label
        for code, term in self.request.pinned.items():
            route, why = self.any_routes.to(code), None
            if route is None:
                why = " ".join(obstacle(self.any_routes, code))
            elif term is not None and self.terms[route.ready] > term and len(route.steps) > 1:
                first = listed([step for step in route.steps if step != code])
                soonest = label(self.terms[route.ready])
                why = f"{code} needs {first} first, so {soonest} is the earliest."
            elif term is not None and (absent := offering_problem(self.transcript, code, term)):
                why = absent.text
            if why:
                when = "" if term is None else f" in {label(term)}"
                return Outcome(None, conflicts=[f"taking {code}{when}"], reasons=[why])
        return None

    def _exclusions(self) -> list[str]:
        """Courses that are all needed, and that cannot all earn credit."""
        needed = [x for x in (*self.audit.required, *self.request.pinned) if self.catalog.find(x)]
        return [
            f"Credit is not given for both {one} and {other}."
            for one, other in combinations(dict.fromkeys(needed), 2)
            if one in self.catalog.courses[other].rules.excludes
            and other in self.catalog.courses[one].rules.excludes
        ]

    @property
    def _credits_left(self) -> float:
        needed = max((program.credits or 0 for program in self.request.programs), default=0)
        return needed - self.transcript.credits_earned - self.transcript.credits_pending

    def _fewest_terms(self) -> int | None:
        """A bound on the usable terms that no plan can beat; None if none are enough."""
        bounds, usable = [0], list(self.limits)
        for each in self.audit.programs:
            prospects = Prospects(each, self.candidates, self.routes)
            bounds += [prospects.terms(tree) or 0 for tree in each.assignment.blueprint.trees]
        for code, term in self.request.pinned.items():
            route = self.routes.to(code)
            if route is None or (term is not None and term not in usable):
                return None
            bounds.append(1 + (route.ready if term is None else usable.index(term)))
        required = {self.catalog.canonical(x) for x in self.audit.required if self.routes.to(x)}
        credits = max(self._credits_left, sum(map(self.catalog.credits, required)))
        room = accumulate(self.limits.values(), initial=0.0)
        by_credits = next((terms for terms, most in enumerate(room) if most >= credits), None)
        return None if by_credits is None else max(by_credits, *bounds)

    def _search(self, fewest: int) -> Terms | None:
        if not fewest and all(
            x.status != "left" for each in self.audit.programs for x in each.requirements
        ):
            return {}
        most, fewest = len(self.limits), max(1, fewest)
        for horizon in range(fewest, most + 1):
            if time.monotonic() >= self.deadline:
                self.timed_out = True
                return self._any_plan(horizon)
            if (terms := self._within(horizon)) is not None:
                return terms
            # Before walking through every later term, make sure that some plan exists.
            if horizon == fewest + 1 and not self.timed_out and self._any_plan(most) is None:
                return None
        return None

    def _shortlist(self, routes: Routes, horizon: int, breadth: int) -> Shortlist:
        full_time = self.request.minimum(self.transcript) * (horizon - 1)
        shortlist = Shortlist(self.candidates, routes, horizon, breadth)
        return shortlist.fill(self.request.pinned, max(self._credits_left, full_time))

    def _formulate(self, horizon: int, breadth: int) -> tuple[Formulation, Shortlist]:
        shortlist, usable = self._shortlist(self.routes, horizon, breadth), self.routes.terms
        earliest = {code: usable[route.ready] for code, route in shortlist.routes.items()}
        terms = [term for term in self.terms if term <= usable[horizon - 1]]
        rounds = shortlist.rounds
        return Formulation(
            self.audit, self.request, terms, earliest, rounds, self.set_aside
        ), shortlist

    def _within(self, horizon: int) -> Terms | None:
        for breadth in _BREADTHS:
            formulation, shortlist = self._formulate(horizon, breadth)
            for thorough in (True, False):
                seconds = self.deadline - time.monotonic()
                terms, settled = formulation.solve(seconds, self.effort, thorough=thorough)
                if terms is not None:
                    return self._choose(formulation, shortlist, terms)
                if settled:
                    break
            if shortlist.exhaustive:
                break
        self.timed_out |= not settled
        return None

    def _any_plan(self, horizon: int) -> Terms | None:
        """With ever more terms to spare, which makes a plan ever easier to find."""
        most, spare = len(self.limits), 1
        while True:
            horizon = min(most, horizon + spare)
            formulation, shortlist = self._formulate(horizon, _BREADTHS[horizon == most])
            terms, settled = formulation.solve(_LAST_RESORT_SECONDS)
            if terms is not None:
                return self._choose(formulation, shortlist, terms) if self.timed_out else terms
            if horizon == most:
                self.timed_out |= not settled
                return None
            spare *= 2

    def _choose(self, formulation: Formulation, shortlist: Shortlist, found: Terms) -> Terms:
        if self.polish:
            times = formulation.schedule.times
            costs = total(whole(shortlist.cost(code)) * times[code] for code in times)
            formulation.model.minimize(costs + formulation.below_full_time)
            formulation.resume()
            effort = _CHOOSING_EFFORT * shortlist.breadth
            found = formulation.solve(_LAST_RESORT_SECONDS, effort)[0] or found
        return _trimmed(found)

    def _pace(self, terms: Terms) -> Terms:
        rounds = Counter(code for courses in terms.values() for code in courses)
        if len(terms) < 2:
            return terms
        earliest = dict.fromkeys(rounds, min(terms))
        formulation = Formulation(
            self.audit, self.request, list(terms), earliest, rounds, self.set_aside
        )
        for code, times in formulation.schedule.times.items():
            formulation.model.add(times == rounds[code])
        limits = {term: self.limits.get(term, 0) for term in terms}
        cost = pacing_cost(formulation.schedule, self.candidates, limits)
        formulation.model.minimize(cost + 100 * formulation.below_full_time)
        formulation.hint(terms)
        return _trimmed(formulation.solve(_LAST_RESORT_SECONDS, _PACING_EFFORT)[0] or terms)

    def _conflict(self, horizon: int) -> list[str]:
        """The model is built without the wishes, which then come back one by one as demands."""
        if self.timed_out or not self.polish:
            return []
        lists = [self._shortlist(x, horizon, 1) for x in (self.routes, self.any_routes)]
        earliest = {code: self.terms[0] for each in lists for code in each.routes}
        rounds = lists[0].rounds | lists[1].rounds
        terms = self.terms[:horizon]
        formulation = Formulation(self.audit, self.asked, terms, earliest, rounds, self.set_aside)
        return formulation.conflict(_LAST_RESORT_SECONDS, _CONFLICT_EFFORT)


def _trimmed(terms: Terms) -> Terms:
    last = max((term for term, courses in terms.items() if courses), default=0)
    return {term: courses for term, courses in terms.items() if term <= last}
