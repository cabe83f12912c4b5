"""Which of some courses has to come before which."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from data.catalog import Catalog
from data.rules import AllOf, AtLeast, Consent, CourseNeeded, Rule, children, leaves


def order_in_words(catalog: Catalog, codes: list[str]) -> str:
    """Empty where none is on the way to another."""
    return " ".join(_links(catalog, codes))


def _links(catalog: Catalog, codes: list[str]) -> Iterator[str]:
    known: dict[str, set[str]] = {}
    for earlier, later in permutations(codes, 2):
        twins, rule = catalog.twins(earlier), catalog.courses[later].rules.prerequisite
        named = [x for x in leaves(rule) if isinstance(x, CourseNeeded) and x.course in twins]
        needed = catalog.canonical(earlier) in _unavoidable(catalog, rule, known)
        if later in twins or not (named or needed):
            continue
        if not needed:
            yield f"{earlier} is one of several ways to meet a prerequisite of {later}."
        elif named and all(each.concurrent for each in named):
            yield f"{earlier} comes before {later} or alongside it."
        else:
            how = "a prerequisite" if named else "among the prerequisites on the way"
            yield f"{earlier} comes before {later}: it is {how}."


def _unavoidable(catalog: Catalog, rule: Rule | None, known: dict[str, set[str]]) -> set[str]:
    """The canonical codes that lie on every way of meeting a rule, short of an exception."""
    if isinstance(rule, CourseNeeded) and (course := catalog.find(rule.course)):
        code = catalog.canonical(course.code)
        if code not in known:
            known[code] = {code}  # Corequisites name each other.
            known[code] = {code} | _unavoidable(catalog, course.rules.prerequisite, known)
        return known[code]
    ways = [x for x in (children(rule) if rule else ()) if not isinstance(x, Consent)]
    needed = rule.at_least if isinstance(rule, AtLeast) else 1
    spare = 0 if isinstance(rule, AllOf) else len(ways) - needed
    counts = Counter(code for each in ways for code in _unavoidable(catalog, each, known))
    return {code for code, count in counts.items() if count > spare}
