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
    """A noun phrase that can follow "needs". Nested groups are bracketed."""
    if not isinstance(rule, rules.AllOf | rules.AnyOf | rules.AtLeast):
        return _leaf(rule)
    parts = [
        f"({in_words(child)})" if rules.children(child) else in_words(child)
        for child in rules.children(rule)
    ]
    if isinstance(rule, rules.AtLeast):
        return f"{rule.at_least} of {listed(parts)}"
    return listed(parts, "and" if isinstance(rule, rules.AllOf) else "or")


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
            return f"being {'outside' if rule.excluded else 'among'} {rule.program}"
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
    return f"{amount} from {listed([_selector(each) for each in rule.pattern], 'or')}{others}"


def _selector(selector: str) -> str:
    match = _SELECTOR.fullmatch(selector)
    if not match:
        return selector
    subject = "any subject" if match["subject"] == "*" else match["subject"]
    if match["digit"]:
        return f"{subject} at the {match['digit']}{'0' * len(match['rest'])} level"
    return f"{subject} numbered {match['floor']} or above" if match["floor"] else subject
