"""Small phrases that the degree tools share."""

from collections.abc import Sequence

from data.prose.wording import listed

_PASS = "you pass "


def count(number: float, noun: str) -> str:
    """`1 credit`, `4.5 credits`."""
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def rounded(gpa: float | None) -> float | None:
    return None if gpa is None else round(gpa, 2)


def provided(conditions: Sequence[str]) -> str:
    """` if you pass A and B`, or nothing where there is no condition."""
    passes = [each.removeprefix(_PASS) for each in conditions if each.startswith(_PASS)]
    others = [each for each in conditions if not each.startswith(_PASS)]
    return (
        f" if {listed([_PASS + listed(passes), *others] if passes else others)}"
        if conditions
        else ""
    )


def needed_for(left: str, requirement: str) -> str:
    """`CS 421 for Core`, but plain `3 Humanities credits`."""
    return left if requirement.casefold() in left.casefold() else f"{left} for {requirement}"
