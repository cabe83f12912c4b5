"""Prerequisite trees. The field names are the keys of a rule's JSON form."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Discriminator, Tag


class Node(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class AllOf(Node):
    all: tuple[Rule, ...]


class AnyOf(Node):
    any: tuple[Rule, ...]


class AtLeast(Node):
    at_least: int
    of: tuple[Rule, ...]


class CourseNeeded(Node):
    """A pass in one course. `concurrent` also accepts taking it in the same term."""

    course: str
    min_grade: str | None = None
    concurrent: bool = False
    or_equivalent: bool = False


class Pattern(Node):
    """Some courses, or some credits, among those that the selectors (`WRI 1xx`) match."""

    pattern: tuple[str, ...]
    courses: int | None = None
    credits: float | None = None
    min_grade: str | None = None
    concurrent: bool = False
    excluding: tuple[str, ...] = ()
    """Codes that do not count, although a selector matches them."""


class Standing(Node):
    """At least this standing: a key of the institution's `standing`, or `graduate`."""

    standing: str
    at_most: bool = False
    """No higher than this standing instead: `freshman` is below every key of `standing`."""


class CreditsEarned(Node):
    credits_earned: float


class MinimumGpa(Node):
    gpa: float


class InProgram(Node):
    """A restriction in the catalogue's words, with the known programs that those words name."""

    program: str
    codes: tuple[str, ...] = ()
    excluded: bool = False


class Consent(Node):
    consent: str


class Check(Node):
    """A clause for a person: a fact that records lack, words that were not understood, or the
    doubt attached to the looser of two readings, on which a plan must not rely."""

    check: str
    kind: Literal["fact", "unread", "ambiguous"] = "fact"


def _kind(rule: Any) -> str | None:
    keys = rule if isinstance(rule, dict) else getattr(rule, "__dict__", ())
    return next((key for key in keys if key in _KINDS), None)


_KINDS = frozenset(next(iter(kind.model_fields)) for kind in Node.__subclasses__())

Rule = Annotated[
    Annotated[AllOf, Tag("all")]
    | Annotated[AnyOf, Tag("any")]
    | Annotated[AtLeast, Tag("at_least")]
    | Annotated[CourseNeeded, Tag("course")]
    | Annotated[Pattern, Tag("pattern")]
    | Annotated[Standing, Tag("standing")]
    | Annotated[CreditsEarned, Tag("credits_earned")]
    | Annotated[MinimumGpa, Tag("gpa")]
    | Annotated[InProgram, Tag("program")]
    | Annotated[Consent, Tag("consent")]
    | Annotated[Check, Tag("check")],
    Discriminator(_kind),
]


def children(rule: Rule) -> tuple[Rule, ...]:
    if isinstance(rule, AllOf):
        return rule.all
    if isinstance(rule, AnyOf):
        return rule.any
    return rule.of if isinstance(rule, AtLeast) else ()


def leaves(rule: Rule | None) -> Iterator[Rule]:
    if rule is None:
        return
    if isinstance(rule, AllOf | AnyOf | AtLeast):
        for child in children(rule):
            yield from leaves(child)
    else:
        yield rule


def all_of(rules: Iterable[Rule]) -> Rule:
    """The conjunction of at least one rule, flattened and without repeats."""
    parts = _distinct(
        x for rule in rules for x in (rule.all if isinstance(rule, AllOf) else [rule])
    )
    return parts[0] if len(parts) == 1 else AllOf(all=parts)


def any_of(rules: Iterable[Rule]) -> Rule:
    """The disjunction of at least one rule, flattened and without repeats."""
    parts = _distinct(
        x for rule in rules for x in (rule.any if isinstance(rule, AnyOf) else [rule])
    )
    return parts[0] if len(parts) == 1 else AnyOf(any=parts)


def _distinct(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(dict.fromkeys(rules))


def map_leaves(rule: Rule, change: Callable[[Rule], Rule]) -> Rule:
    if not isinstance(rule, AllOf | AnyOf | AtLeast):
        return change(rule)
    changed = tuple(map_leaves(child, change) for child in children(rule))
    if isinstance(rule, AtLeast):
        return AtLeast(at_least=rule.at_least, of=changed)
    return all_of(changed) if isinstance(rule, AllOf) else any_of(changed)


def courses_named(rule: Rule | None) -> list[str]:
    return list(dict.fromkeys(x.course for x in leaves(rule) if isinstance(x, CourseNeeded)))


class CourseRules(Node):
    """All that the catalogue's prose says about taking one course."""

    prerequisite: Rule | None = None
    """What the prerequisite and corequisite texts require."""
    restriction: Rule | None = None
    """Who may enrol, as stated elsewhere in the description."""
    recommended: tuple[str, ...] = ()
    """Courses that are advised and not required."""
    notes: tuple[str, ...] = ()
    """Advice and remarks in the prerequisite text, in the catalogue's words."""
    same_as: tuple[str, ...] = ()
    """Every cross-listed or renumbered code of this course; symmetric and transitive."""
    see: str | None = None
    """The course whose description and rules this one inherits."""
    excludes: tuple[str, ...] = ()
    """Courses after which this one earns no credit."""
    repeatable: bool = False
    repeat_limit: float | None = None
    """The most credits that repeating can earn."""
    shell: bool = False
    """Independent study, thesis, open seminar and the like: arranged, so never recommended."""
