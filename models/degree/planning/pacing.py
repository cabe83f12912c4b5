"""Orders the chosen courses: foundations first, even loads, hard and advanced ones apart."""

import math
from collections import Counter
from collections.abc import Mapping

from data.rules import CourseNeeded, leaves
from models.degree.bottlenecks import waiting_on
from models.degree.offerings import offerings
from models.degree.planning.constraints import Schedule, Term, total, whole
from models.degree.planning.shortlist import Candidates

# Penalties, on a scale where putting a named course off by one term costs 20.
_NAMED, _EACH_WAITING_TERM, _EACH_LEVEL = 20, 10, 8
_UNEVEN_CREDIT, _HARD_POINT, _SAME_SUBJECT, _UPPER_LEVEL = 25, 30, 20, 40
_UNSURE_OFFERING, _BEFORE_ADVISED, _AS_REGISTERED = 60, 40, 500


def excess(schedule: Schedule, amount: Term, most: int) -> Term:
    """The amount where it is positive, provided that the objective presses it down."""
    over = schedule.model.new_int_var(0, most, "")
    schedule.model.add(over >= amount)
    return over


def pacing_cost(schedule: Schedule, candidates: Candidates, limits: Mapping[int, float]) -> Term:
    """For a schedule whose courses are all to be taken. In hundredths, like the credits."""
    catalog, preferences = schedule.catalog, candidates.costs.preferences
    share = {term: limit / sum(limits.values()) for term, limit in limits.items()}
    credits = {code: catalog.credits(code) for code in schedule.taken}
    subject, _ = Counter(catalog.courses[code].subject for code in credits).most_common(1)[0]
    spread = (
        (_UPPER_LEVEL, {code: int((catalog.courses[code].level or 0) >= 300) for code in credits}),
        (_HARD_POINT, {code: preferences.hardness.get(code, 0) for code in credits}),
        (_SAME_SUBJECT, {code: int(catalog.courses[code].subject == subject) for code in credits}),
    )
    costs = _order(schedule, candidates)
    amount = sum(credits[code] * schedule.rounds[catalog.canonical(code)] for code in credits)
    uneven = []
    for term, load in schedule.load.items():
        fair = amount * share[term]
        uneven.append(excess(schedule, load - whole(math.ceil(fair)), whole(amount)))
        uneven.append(excess(schedule, whole(math.floor(fair)) - load, whole(amount)))
        for penalty, weights in spread:
            even = math.ceil(sum(weights.values()) * share[term])
            for allowed in (even, even + 1):
                over = excess(schedule, schedule.weighed(term, weights) - allowed, 2 * len(weights))
                costs.append(penalty * over)
    return 100 * total(costs) + _UNEVEN_CREDIT * total(uneven)


def _order(schedule: Schedule, candidates: Candidates) -> list[Term]:
    catalog, timetable = schedule.catalog, offerings(schedule.catalog)
    waiting = waiting_on(schedule.transcript, list(schedule.taken))
    levels = {code: (catalog.courses[code].level or 0) / 100 for code in schedule.taken}
    middle, costs = sum(levels.values()) / len(levels), []
    for code, terms in schedule.taken.items():
        urgency = (
            _NAMED * (code in candidates.audit.named)
            + _EACH_WAITING_TERM * len(waiting[code])
            + _EACH_LEVEL * (middle - levels[code])
        )
        advised = _better_first(schedule, code)
        for term, chosen in terms.items():
            cost = urgency * schedule.terms.index(term)
            cost += _UNSURE_OFFERING * (1 - timetable.regularity(code, term))
            cost -= _AS_REGISTERED * (candidates.costs.registered.get(code) == term)
            costs.append(round(cost) * chosen)
            for other in advised:
                early = chosen - total(schedule.until(other, term, inclusive=False))
                costs.append(_BEFORE_ADVISED * excess(schedule, early, 1))
    return costs


def _better_first(schedule: Schedule, code: str) -> list[str]:
    """What the catalogue recommends beforehand, or merely allows alongside. A small course, such
    as a laboratory, belongs with its lecture."""
    catalog, stated = schedule.catalog, schedule.catalog.courses[code].rules
    alongside = [
        leaf.course
        for leaf in leaves(stated.prerequisite)
        if isinstance(leaf, CourseNeeded) and leaf.concurrent
        if min(map(catalog.credits, (code, leaf.course))) >= catalog.institution.default_credits
    ]
    return [other for other in (*stated.recommended, *alongside) if other in schedule.taken]
