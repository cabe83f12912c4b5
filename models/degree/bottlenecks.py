"""The courses on which the rest of a degree waits."""

from collections.abc import Collection
from functools import cache

from data import rules
from data.rules import Rule
from models.degree.audit import Audit
from models.degree.eligibility import Eligibility, ways_in
from models.degree.offerings import offerings
from models.degree.review import PlanReview
from models.degree.transcript import Transcript

_MOST_BOTTLENECKS = 4


def waiting_on(transcript: Transcript, courses: Collection[str]) -> dict[str, list[str]]:
    """For each of the courses, the longest sequence of the others that has to follow it."""
    catalog, eligibility = transcript.catalog, Eligibility(transcript, alongside=(), strict=True)
    among = {twin: code for code in courses for twin in catalog.twins(code)}

    def earlier(rule: Rule) -> set[str]:
        if eligibility.judge(rule):
            return set()
        if isinstance(rule, rules.CourseNeeded):
            return {among[rule.course]} if rule.course in among and not rule.concurrent else set()
        parts = ways_in(rule) if isinstance(rule, rules.AnyOf) else rules.children(rule)
        found = [each for each in map(earlier, parts) if each]
        if isinstance(rule, rules.AnyOf):
            return set.intersection(*found) if found else set()
        return set().union(*found)

    later: dict[str, list[str]] = {code: [] for code in courses}
    for code in courses:
        rule = eligibility.rulebook.rules.get(code)
        for needed in earlier(rule) if rule else ():
            later[needed].append(code)
    trail: set[str] = set()

    @cache
    def longest(code: str) -> list[str]:
        trail.add(code)
        onward = [[each, *longest(each)] for each in later[code] if each not in trail]
        trail.remove(code)
        return max(onward, key=len, default=[])

    return {code: longest(code) for code in courses}


def bottlenecks(transcript: Transcript, review: PlanReview) -> list[tuple[str, str]]:
    """The planned courses that are least safe to put off, each with a sentence on why."""
    catalog, timetable = transcript.catalog, offerings(transcript.catalog)
    calendar, last = catalog.calendar, review.terms[-1].term
    regular = [x.term for x in review.terms if calendar.season(x.term) not in calendar.optional]
    planned = {x.course: each.term for each in review.terms for x in each.courses}
    named, waiting = Audit(transcript).named, waiting_on(transcript, list(planned))
    found = []
    for code, term in planned.items():
        chain = list(waiting[code])
        while chain and chain[-1] not in named:
            chain.pop()
        seldom = not all(timetable.runs(code, each) for each in regular)
        if not chain and not (seldom and code in named):
            continue
        end: int | None = term
        for step in (code, *chain):
            end = end and timetable.next_run(step, calendar.after(end))
        critical = end is None or end > last
        facts = [timetable.in_words(code)] if seldom else []
        facts += [f"has to come before {', then '.join(chain)}"] if chain else []
        text = f"{code} is a bottleneck: it {' and '.join(facts)}"
        if critical:
            text += f", so putting it off beyond {calendar.label(term)} would delay this plan"
        found.append((not critical, -len(chain), term, code, f"{text}."))
    return [(code, text) for *_, code, text in sorted(found)[:_MOST_BOTTLENECKS]]
