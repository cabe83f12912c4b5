"""Phrases about who may enrol: class standing, and majors and minors."""

import re

from data.prose.lexicon import pattern
from data.prose.vocabulary import Vocabulary, plain_name
from data.rules import Check, InProgram, Rule, Standing, all_of, any_of

_RANKS = (
    "freshm|first|1", "sophomore|second|2", "junior|third|3|upper", "senior|fourth|4",
    "(?<!under)grad",
)  # fmt: skip
_LONGEST_NAME = 7
_FRESHMAN, _SENIOR, _GRADUATE = 0, 3, 4


def read_audience(text: str, vocabulary: Vocabulary, subject: str) -> Rule | None:
    """None where the phrase says nothing about standing or programs."""
    opening = pattern("(?:(?P<closed><closed_to>)|<open_to>) ").match(text)
    closed = bool(opening and opening["closed"])
    exclusive = bool(opening) or text.lower().endswith("only")
    people = pattern("<audience_tail>").sub("", text[opening.end() if opening else 0 :], count=1)
    if pattern("<narrative>").search(pattern("who (?:are|have)").sub("", people)):
        return None
    if opening and pattern("<consent_word>").search(people):
        return Check(check=text)
    levels = pattern(
        "(?P<levels><levels>)(?P<up><or_better>)?(?P<noun><standing_word>)?(?P<above><or_better>)?"
    ).search(people)
    if not levels:
        return _program(people, text, vocabulary, subject, closed)
    before, after = _strip(people[: levels.start()]), _strip(people[levels.end() :])
    rest = f"{before} {after}".strip()
    plural = pattern("<level_plural>").search(levels["levels"])
    if rest and not (levels["noun"] or plural or pattern("<people>").search(rest)):
        return _program(people, text, vocabulary, subject, closed) if opening else None
    by_year = not pattern("freshm|sophomore|junior|senior|grad").search(levels["levels"])
    unfinished = pattern(r"\b(?:in|of|with)$").search(people)
    if unfinished or (rest and (by_year or pattern(r",|\b(?:or|and|non)\b").search(before))):
        return Check(check=text)
    open_ended = levels["up"] or levels["above"] or pattern("<at_least>").search(people)
    bounded = not open_ended and bool(exclusive or plural)
    bounds = _bounds(levels["levels"].lower(), bounded, bool(open_ended), closed, vocabulary)
    if bounds is None:
        return Check(check=text)
    if rest and closed:
        # "Not for first-time freshmen" spares everyone else, unless it goes on to name others.
        alone = bounds and not pattern(r"<levels>|,|\b(?:or|and|nor)\b").search(rest)
        return any_of([all_of(bounds), Check(check=text)]) if alone else Check(check=text)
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
        if ranks - {_GRADUATE}:
            return None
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
    words, negations = pattern(r"\bnon[- ]").subn("", _strip(people))
    if not kinds and words == text and not pattern("<people>").search(words):
        return None
    if pattern(r"<program_word> (?!in\b|or\b|and\b|students$)").search(words):
        return None
    names = re.split(r",? or |, (?:and )?|/", pattern("(?:and|or) minors?").sub("", words))
    bare = not any(map(plain_name, names))
    names = [subject] if bare else list(filter(None, map(plain_name, names)))
    named = [_matching(name, kinds, vocabulary) for name in names]
    unmatched = [name for name, codes in zip(names, named, strict=True) if not codes]
    if unmatched and (bare or not kinds or any(_is_vague(x, vocabulary) for x in unmatched)):
        return None
    if not pattern("<people>|<program_word>").search(words):
        words = f"students in {words}"
    return InProgram(
        program=f"{subject} {words.lower()}" if bare else words,
        # Without a program's file, the name itself may be what a student's record states.
        codes=tuple(dict.fromkeys([code for each in named for code in each] + unmatched)),
        excluded=closed != bool(negations),
    )


def _is_vague(name: str, vocabulary: Vocabulary) -> bool:
    """Whether a student in a program of another name might still be meant."""
    known = (plain_name(program.name) for program in vocabulary.programs)
    overlaps = any(f" {x} " in f" {name} " or f" {name} " in f" {x} " for x in known)
    return overlaps or len(name.split()) > _LONGEST_NAME or bool(pattern("<umbrella>").search(name))


def _matching(name: str, kinds: set[str], vocabulary: Vocabulary) -> list[str]:
    parts = [vocabulary.programs_named(name)]
    if not parts[0]:
        parts = [vocabulary.programs_named(part) for part in name.split(" and ")]
    return [
        program.code
        for part in (parts if all(parts) else [])
        for program in part
        if ("minor" if program.kind == "minor" else "major") in (kinds or {"major"})
    ]
