"""Rule trees back into plain English."""

import re
from collections.abc import Sequence

from data import rules
from data.rules import Rule

_SELECTOR = re.compile(r"(?P<subject>.+?) (?:(?P<digit>\d)(?P<rest>x+)|(?P<floor>\d+)\+|\*)")


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    return f" {conjunction} ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def in_words(rule: Rule) -> str:
    """A noun phrase that can follow "needs". Nested groups are bracketed. Of a list with two
    readings, the stricter is given, with a word on the other."""
    if not rules.children(rule):
        return _leaf(rule)
    members = [each for each in rules.children(rule) if not _is_loose_reading(rule, each)]
    parts = [
        f"({in_words(each)})" if rules.children(each) and len(members) > 1 else in_words(each)
        for each in members
    ]
    if isinstance(rule, rules.AtLeast):
        return f"{rule.at_least} of {listed(parts)}"
    if isinstance(rule, rules.AllOf):
        return listed(parts)
    doubt = " (the wording may also allow fewer of these)" * (
        len(members) < len(rules.children(rule))
    )
    return listed([parts[0] + doubt, *parts[1:]], "or")


def _is_loose_reading(parent: Rule, part: Rule) -> bool:
    if isinstance(parent, rules.AnyOf):
        guarded = any(map(_is_doubt, (part, *rules.children(part))))
        return guarded and part is not parent.any[0]
    following = rules.children(parent)[rules.children(parent).index(part) + 1 :][:1]
    return any(isinstance(x, rules.AnyOf) and any(map(_is_doubt, x.any)) for x in following)


def _is_doubt(rule: Rule) -> bool:
    return isinstance(rule, rules.Check) and rule.kind == "ambiguous"


def _leaf(rule: Rule) -> str:
    match rule:
        case rules.CourseNeeded():
            return rule.course + _conditions(rule)
        case rules.Pattern():
            return _pattern(rule) + _conditions(rule)
        case rules.Standing(standing="senior", at_most=True):
            return "undergraduate standing"
        case rules.Standing():
            return f"{'no more than ' if rule.at_most else ''}{rule.standing} standing"
        case rules.CreditsEarned():
            return f"{rule.credits_earned:g} credits earned"
        case rules.MinimumGpa():
            return f"a GPA of at least {rule.gpa:g}"
        case rules.InProgram():
            return f"a place {'outside' if rule.excluded else 'among'} {rule.program}"
        case rules.Consent():
            return rule.consent
        case _:
            assert isinstance(rule, rules.Check)
            return f'"{rule.check}"'


def _conditions(rule: rules.CourseNeeded | rules.Pattern) -> str:
    conditions = [
        f"{rule.min_grade} or better" if rule.min_grade else "",
        "may be taken alongside" if rule.concurrent else "",
        "or an equivalent" if isinstance(rule, rules.CourseNeeded) and rule.or_equivalent else "",
    ]
    return f" ({'; '.join(filter(None, conditions))})" if any(conditions) else ""


def _pattern(rule: rules.Pattern) -> str:
    count = rule.courses or 1
    amount = f"{count} {'course' if count == 1 else 'courses'}"
    if rule.credits is not None:
        amount = f"{rule.credits:g} credits"
    others = f" other than {listed(rule.excluding)}" if rule.excluding else ""
    return (
        f"{amount} from {listed([selector_in_words(each) for each in rule.pattern], 'or')}{others}"
    )


def selector_in_words(selector: str) -> str:
    """`CS 4xx` gives "CS at the 400 level"."""
    match = _SELECTOR.fullmatch(selector)
    if not match:
        return selector
    subject = "any subject" if match["subject"] == "*" else match["subject"]
    if match["digit"]:
        return f"{subject} at the {match['digit']}{'0' * len(match['rest'])} level"
    return f"{subject} numbered {match['floor']} or above" if match["floor"] else subject
