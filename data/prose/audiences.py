"""Phrases about who may enrol: class standing, and majors and minors."""

import re

from data.prose.lexicon import pattern
from data.prose.vocabulary import Vocabulary, plain_name
from data.rules import Check, InProgram, Rule, Standing, all_of

_RANKS = (
    "freshm|first|1", "sophomore|second|2", "junior|third|3|upper", "senior|fourth|4",
    "(?<!under)grad",
)  # fmt: skip
_FRESHMAN, _SENIOR, _GRADUATE = 0, 3, 4


def read_audience(text: str, vocabulary: Vocabulary, subject: str) -> Rule | None:
    """None where the phrase says nothing about standing or programs."""
    opening = pattern("(?:(?P<closed><closed_to>)|<open_to>) ").match(text)
    closed = bool(opening and opening["closed"])
    exclusive = bool(opening) or text.lower().endswith("only")
    people = pattern("<audience_tail>").sub("", text[opening.end() if opening else 0 :], count=1)
    if pattern("<narrative>").search(pattern("who (?:are|have)").sub("", people)):
        return None
    levels = pattern(
        "(?P<levels><levels>)(?P<up><or_better>)?(?P<noun><standing_word>)?(?P<above><or_better>)?"
    ).search(people)
    if not levels:
        return _program(people, text, vocabulary, subject, closed)
    before, after = _strip(people[: levels.start()]), _strip(people[levels.end() :])
    rest = f"{before} {after}".strip()
    plural = pattern("<level_plural>").search(levels["levels"])
    if rest and not (levels["noun"] or plural or pattern("<people>").search(rest)):
        return None
    by_year = not pattern("freshm|sophomore|junior|senior|grad").search(levels["levels"])
    if rest and (closed or by_year or pattern(r",|\b(?:or|and|non)\b").search(before)):
        return Check(check=text)
    open_ended = levels["up"] or levels["above"] or pattern("<at_least>").search(people)
    bounded = not open_ended and bool(exclusive or plural)
    bounds = _bounds(levels["levels"].lower(), bounded, bool(open_ended), closed, vocabulary)
    if bounds is None:
        return Check(check=text)
    if rest:
        bounds.append(_program(rest, text, vocabulary, subject, False) or Check(check=text))
    return all_of(bounds or [Standing(standing="freshman")])


def _strip(words: str) -> str:
    return pattern("^<audience_filler>").sub("", words.strip(" ,"), count=1)


def _bounds(
    levels: str, bounded: bool, open_ended: bool, closed: bool, vocabulary: Vocabulary
) -> list[Rule] | None:
    """None where the institution defines no such standing."""
    ranks = {rank for rank, words in enumerate(_RANKS) if re.search(words, levels)}
    if "undergrad" in levels:
        ranks |= set(range(_GRADUATE))
    if closed:
        ranks = set(range(min(ranks))) if open_ended else set(range(len(_RANKS))) - ranks
    if not ranks or (closed and len(ranks) <= max(ranks) - min(ranks)):
        return None
    low, high = min(ranks), max(ranks)
    capped = closed or bounded or (not open_ended and (low == _FRESHMAN or low < high))
    wanted = [(low, False)] if low > _FRESHMAN else []
    if capped and (high < _SENIOR or (high == _SENIOR and low == _FRESHMAN)):
        wanted.append((high, True))
    bounds: list[Rule] = []
    for rank, at_most in wanted:
        names = ("freshman", *vocabulary.institution.standing, "graduate")
        name = next((each for each in names if re.search(_RANKS[rank], each.lower())), None)
        if name is None:
            return None
        bounds.append(Standing(standing=name, at_most=at_most))
    return bounds


def _program(
    people: str, text: str, vocabulary: Vocabulary, subject: str, closed: bool
) -> Rule | None:
    """A program leaf only where the record can settle it: a college's students are a `Check`."""
    kinds = {word[:5].lower() for word in pattern("<program_word>").findall(people)}
    others = pattern(r"\bnon[- ]").search(people)
    names = plain_name(
        _strip(pattern(r"\bnon[- ]|(?:and|or) minors?|<program_word>").sub("", people))
    )
    if not kinds and people == text and _strip(people) == people and "student" not in people:
        return None
    listed = re.split(r",? or |, |/", _strip(people))
    named = [
        _matching(each, kinds, vocabulary)
        for each in ([names or subject] if len(listed) == 1 else listed)
    ]
    codes = tuple(dict.fromkeys(code for each in named for code in each))
    if not all(named):
        unsure = (
            not kinds
            or not names
            or any(pattern("<umbrella>").search(plain_name(x)) for x in listed)
        )
        near = any(
            plain_name(each.name) in names for each in vocabulary.programs if each.code not in codes
        )
        if unsure or near or pattern(r"\b(?:must|should|are|is)\b|\d").search(names):
            return Check(check=text) if kinds else None
    words = pattern(r"\bnon[- ]").sub("", _strip(people))
    if not pattern("<people>").search(words):
        words = f"students in {words}"
    return InProgram(
        program=words if names else f"{subject} {words.lower()}",
        codes=codes,
        excluded=closed != bool(others),
    )


def _matching(name: str, kinds: set[str], vocabulary: Vocabulary) -> list[str]:
    name = pattern(r"\bnon[- ]|(?:and|or) minors?").sub("", name)
    parts = [vocabulary.programs_named(name)]
    if not parts[0]:
        parts = [vocabulary.programs_named(part) for part in name.split(" and ")]
    return [
        program.code
        for part in (parts if all(parts) else [])
        for program in part
        if ("minor" if program.kind == "minor" else "major") in (kinds or {"major"})
    ]
