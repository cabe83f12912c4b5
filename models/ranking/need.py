"""How much a student's degree needs each course."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import log

from data import rules
from data.prose.wording import listed
from data.rules import Rule
from models.degree.audit import Advance, Audit
from models.degree.blueprint import blueprint
from models.degree.bottlenecks import waiting_on
from models.degree.eligibility import ways_in
from models.ranking.screening import Screen
from models.search.content import stated_category
from models.search.words import catalog_words

REQUIRED, ALTERNATIVE, STEPPING_STONE = 4.0, 3.4, 3.0
GENERAL, EVERY_MAJOR, GATEWAY = 1.9, 0.8, 0.2
"""Without a major: general education, what the majors share, and what opens other courses."""
POOL = 4.6
"""Scaled down by the size of the pool, since a wide one is met without trying."""
_A_YEAR = 30
NO_USE = -0.8
"""While requirements are unmet, for a course that advances none."""
EACH_TERM_WAITING, MOST_TERMS_WAITING = 0.6, 3
ALSO, ALSO_IF_NAMED = 0.5, 0.1
"""How much each further requirement adds. A named course would be taken in any case."""


@dataclass
class Need:
    value: float = 0.0
    evidence: str = ""
    advances: list[Advance] = field(default_factory=list)
    """The weightiest first."""
    choice: frozenset[str] = frozenset()
    """Where one course among several will do: all of them."""

    purpose: str = ""
    """The requirement or category that it chiefly serves."""

    @property
    def required(self) -> bool:
        return any(each.required for each in self.advances)


class Needs:
    def __init__(self, screen: Screen, codes: Sequence[str]) -> None:
        self.screen, self.catalog = screen, screen.catalog
        wanted = [pair for each in screen.audit.programs for pair in each.wanted.items()]
        self._weights = {
            advance: self._weight(advance, len(slot.codes)) for slot, advance in wanted
        }
        self._choices: dict[Advance, set[str]] = {}
        for slot, advance in wanted:
            if advance.named and not advance.required:
                self._choices.setdefault(advance, set()).update(slot.codes)
        named = list(dict.fromkeys(slot.course for slot, _ in wanted if slot.course))
        self._waiting = waiting_on(screen.transcript, named)
        self._stones = self._stepping_stones()
        counted = set[str]().union(*(slot.codes for slot, _ in wanted), self._stones)
        self._undeclared = not screen.audit.programs
        self._unneeded = Need(NO_USE, "It meets none of your remaining requirements.")
        if not wanted:
            self._unneeded = Need()
        self.of = {
            code: self._need(code) if code in counted or self._undeclared else self._unneeded
            for code in codes
        }

    def _weight(self, advance: Advance, size: int) -> float:
        if advance.named:
            return REQUIRED if advance.required else ALTERNATIVE
        return POOL * self._scarcity(size)

    def _scarcity(self, size: int) -> float:
        return 1 - log(size + 3) / log(len(self.catalog.courses) + 4)

    def _missing(self, rule: Rule) -> list[list[str]]:
        """For each unmet clause of a rule, the courses that would do."""
        if self.screen.eligibility.judge(rule):
            return []
        if isinstance(rule, rules.CourseNeeded):
            return [[rule.course]]
        if isinstance(rule, rules.AllOf):
            return [choice for part in rule.all for choice in self._missing(part)]
        parts = ways_in(rule) if isinstance(rule, rules.AnyOf) else rules.children(rule)
        return [[code for part in parts for choice in self._missing(part) for code in choice]]

    def _stepping_stones(self) -> dict[str, tuple[str, frozenset[str]]]:
        """Courses that no requirement names, but without which a required one stays shut."""
        found: dict[str, tuple[str, frozenset[str]]] = {}
        waiting = [(code, code) for code in self.screen.audit.required]
        for code, goal in waiting:
            rule = self.screen.eligibility.rulebook.rules.get(code)
            for choice in self._missing(rule) if rule else ():
                known = [each for each in choice if each in self.catalog.courses]
                if self.screen.named.isdisjoint(known) and not found.keys() & set(known):
                    found |= dict.fromkeys(known, (goal, frozenset(known)))
                    if not self.screen.open(known):
                        waiting += [(each, goal) for each in known[:1]]
        return found

    @cached_property
    def majors_naming(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for program in self.catalog.programs:
            for slot in blueprint(self.catalog, program).slots:
                for code in slot.codes if slot.course and program.kind == "major" else ():
                    found.setdefault(code, set()).add(program.name)
        return found

    @cached_property
    def _general(self) -> dict[str, float]:
        """Each category's worth: more where few courses meet it, less once the student has one."""
        words, taken = catalog_words(self.catalog), self.screen.transcript.taken
        return {
            name: GENERAL * self._scarcity(len(codes)) / (1 if taken.isdisjoint(codes) else 3)
            for name, codes in (words.stated_categories | words.attributes).items()
        }

    def _keeps_options_open(self, code: str) -> Need:
        course, majors = self.catalog.courses[code], self.majors_naming.get(code, set())
        marks = course.attributes or tuple(filter(None, [stated_category(course.description)]))
        later = len(set(map(self.catalog.canonical, self.catalog.unlocks.get(code, ()))))
        value = max(map(self._general.__getitem__, marks), default=0) + GATEWAY * log(1 + later)
        value += EVERY_MAJOR * len(majors) / max(len(self.catalog.programs), 1)
        # A longer record shows a direction, beside which open options and one major count less.
        credits = self.screen.transcript.credits_earned
        value /= 1 + credits / _A_YEAR
        named = f"{len(majors)} majors" if len(majors) > 1 else "".join(majors) * (not credits)
        clauses = [
            marks and f"counts as {listed(marks)}",
            named and f"is part of {named}",
            later > 2 and f"is a prerequisite for {later} courses",
        ]
        said = [clause for clause in clauses if clause and isinstance(clause, str)]
        return Need(value, f"It {listed(said)}." if said else "", purpose=next(iter(marks), ""))

    def _need(self, code: str) -> Need:
        if self._undeclared:
            return self._keeps_options_open(code)
        advances = sorted(self.screen.audit.advances(code), key=lambda each: -self._weights[each])
        weights = [self._weights[each] for each in advances]
        if code in self._stones:
            goal, choice = self._stones[code]
            how = "one way in to" if len(choice) > 1 else "on the way to"
            evidence = f"It is {how} {goal}, which your degree requires."
            return Need(STEPPING_STONE + ALSO * sum(weights), evidence, advances, choice)
        if not advances:
            return self._unneeded
        first, chain = advances[0], self._waiting.get(code, [])
        value = weights[0] + (ALSO_IF_NAMED if first.named else ALSO) * sum(weights[1:])
        value += EACH_TERM_WAITING * min(len(chain), MOST_TERMS_WAITING)
        if first.required:
            evidence = f"It is required for {first.program}"
        elif first.named:
            evidence = f"It is one way to meet {first.requirement} in {first.program}"
        else:
            names: dict[str, list[str]] = {}
            for each in advances:
                names.setdefault(each.program, []).append(each.requirement)
            towards = [f"{listed(each)} in {program}" for program, each in names.items()]
            evidence = f"It counts towards {', and '.join(towards)}"
        if chain:
            evidence += f", and it comes before {' and then '.join(chain[:2])}"
        return Need(value, f"{evidence}.", advances, self._rivals(code, first), first.requirement)

    def _rivals(self, code: str, advance: Advance) -> frozenset[str]:
        """The named courses that the requirement would stop wanting once this one is taken."""
        if advance not in self._choices:
            return frozenset()
        after = Audit(self.screen.transcript.assuming([code], self.screen.term))
        return frozenset(
            each
            for each in self._choices[advance]
            if not any(x.named for x in after.advances(each))
        )
