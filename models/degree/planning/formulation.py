"""One request as one model, with each thing asked for as a demand that can be named."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from ortools.sat.python import cp_model

from models.degree.audit import Audit, limit_in_words
from models.degree.blueprint import Part
from models.degree.planning.completion import Completion
from models.degree.planning.constraints import Schedule, Term, total, whole
from models.degree.planning.pacing import excess
from models.degree.planning.request import Request, Terms
from models.degree.review import credit_limit
from models.degree.timetable import clashing
from models.degree.wording import count

_BELOW_FULL_TIME = 20
"""Per credit; more than any elective costs, so that a term is filled wherever it can be."""


class Formulation:
    def __init__(
        self,
        audit: Audit,
        request: Request,
        terms: Sequence[int],
        earliest: Mapping[str, int],
        rounds: Mapping[str, int],
        set_aside: Collection[Part],
    ) -> None:
        self.request, self.transcript = request, audit.transcript
        self.schedule = Schedule(audit.transcript, terms, earliest, rounds)
        self.model = self.schedule.model
        self.demands: dict[str, Term] = {}
        """By its wording: the student's own wishes, then the institution's rules. A conflict
        is told in terms of the earliest ones that suffice."""
        self._solution: list[int] = []
        self.below_full_time = self._below_full_time()
        self._wishes()
        self._limits()
        for program in request.programs:
            if program.credits:
                earned = self.schedule.credits_before(terms[-1] + 1)
                words = f"earning {program.credits:g} credits in all"
                self._demand(words, earned >= whole(program.credits))
        completions = [
            Completion(self.schedule, each.assignment.blueprint, set_aside, audit.competing)
            for each in audit.programs
        ]
        for each, completion in zip(audit.programs, completions, strict=True):
            if audit.competing and (limit := each.program.overlap):
                words = (
                    f"the limit of {limit_in_words(limit)} shared between {each.program.name} "
                    "and another program"
                )
                self._demand(words, completion.overlap(limit, completions) <= whole(limit.most))
            for found, tree in zip(each.requirements, each.assignment.blueprint.trees, strict=True):
                left = f" ({found.left})" if found.left else ""
                self._demand(
                    f"{found.name} in {each.program.name}{left}", completion.met(tree) == 1
                )

    def _demand(self, words: str, *inequalities: Term) -> None:
        if words not in self.demands:
            self.demands[words] = self.schedule.flag()
        for inequality in inequalities:
            self.model.add(inequality).only_enforce_if(self.demands[words])

    def _wishes(self) -> None:
        schedule, request = self.schedule, self.request
        label, end = schedule.catalog.calendar.label, schedule.terms[-1]
        for code, term in request.pinned.items():
            ways = [x for at, x in schedule.taken.get(code, {}).items() if term in (None, at)]
            when = "" if term is None else f" in {label(term)}"
            self._demand(f"taking {code}{when}", total(ways) >= 1)
        for code in sorted(request.excluded):
            self._demand(f"leaving out {code}", total(schedule.until(code, end, True)) <= 0)
        for code, term in request.failing.items():
            self._demand(f"failing {code}", total(schedule.until(code, term, True)) <= 0)
        own = request.own_limit(self.transcript)
        for term in schedule.terms:
            courses = schedule.weighed(term, dict.fromkeys(schedule.taken, 1))
            if term in request.terms_off:
                self._demand(f"taking {label(term)} off", courses <= 0)
            if request.graduate_by is not None and term > request.graduate_by:
                self._demand(f"graduating by {label(request.graduate_by)}", courses <= 0)
            if own is not None and own < credit_limit(self.transcript, term):
                words = f"taking at most {count(own, 'credit')} a term"
                self._demand(words, *schedule.within(term, own))

    def _limits(self) -> None:
        calendar = self.schedule.catalog.calendar
        for term in self.schedule.terms:
            limit, season = credit_limit(self.transcript, term), calendar.season(term)
            when = f"in {season}" if season in calendar.optional else "a term"
            words = f"the limit of {count(limit, 'credit')} {when}"
            self._demand(words, *self.schedule.within(term, limit))

    def _below_full_time(self) -> Term:
        """A cost in hundredths of a credit."""
        schedule, least = self.schedule, whole(self.request.minimum(self.transcript))
        calendar = schedule.catalog.calendar
        return _BELOW_FULL_TIME * total(
            excess(schedule, least - schedule.load[term], least)
            for term in schedule.terms[:-1]
            if term not in self.request.terms_off and calendar.season(term) not in calendar.optional
        )

    def hint(self, terms: Terms) -> None:
        for code, by_term in self.schedule.taken.items():
            for term, chosen in by_term.items():
                self.model.add_hint(chosen, code in terms.get(term, ()))

    def resume(self) -> None:
        """Starts the next search from the last plan found."""
        for index, value in enumerate(self._solution):
            self.model.add_hint(self.model.get_int_var_from_proto_index(index), value)

    def solve(
        self,
        seconds: float,
        effort: float = math.inf,
        demands: Collection[str] | None = None,
        thorough: bool = True,
    ) -> tuple[Terms | None, bool]:
        """A plan if one was found, and whether the search ran to its end.

        `effort` is in the solver's deterministic seconds, so the same request gives the same plan
        on a slow machine and a fast one. A `thorough` linear relaxation is the better at ruling
        plans out, and the other at finding a tight one.
        """
        while True:
            model, solver = self.model.clone(), cp_model.CpSolver()
            model.add_bool_and(
                self.demands[x] for x in (self.demands if demands is None else demands)
            )
            _configure(solver.parameters, seconds, effort, thorough)
            status = solver.solve(model)
            if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                return None, status == cp_model.INFEASIBLE
            terms = {
                term: [
                    code
                    for code, by_term in self.schedule.taken.items()
                    if term in by_term and solver.boolean_value(by_term[term])
                ]
                for term in self.schedule.terms
            }
            # Pairs that clash are in the model already; larger sets are rare, and added as met.
            catalog = self.schedule.catalog
            clashes = [(x, group) for x in terms for group in clashing(catalog, x, terms[x])]
            if not clashes:
                self._solution = list(solver.response_proto.solution)
                return terms, status == cp_model.OPTIMAL
            for term, group in clashes:
                self.schedule.keep_apart(term, group)

    def conflict(self, seconds: float, effort: float) -> list[str]:
        """Demands that cannot all be met, although without any one of them the rest can."""

        def impossible(demands: list[str]) -> bool:
            plan, settled = self.solve(seconds, effort, demands)
            return plan is None and settled

        def narrowed(kept: list[str], doubtful: list[str]) -> list[str]:
            """The doubtful demands that are needed, found by halves."""
            if impossible(kept):
                return []
            if len(doubtful) == 1:
                return doubtful
            first, second = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
            second = narrowed(kept + first, second)
            return narrowed(kept + second, first) + second

        return narrowed([], list(self.demands))


def _configure(parameters: Any, seconds: float, effort: float, thorough: bool) -> None:
    parameters.num_workers = 1
    parameters.max_time_in_seconds = max(seconds, 0.0)
    # These models are small: a thorough presolve takes longer than the search that it saves.
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.max_presolve_iterations = 1
    parameters.linearization_level = 2 if thorough else 1
    parameters.max_deterministic_time = effort
    parameters.relative_gap_limit = 0.002
