"""Finds the courses that a sentence names, and stands one character in for each."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from data.codes import split_code
from data.prose.lexicon import pattern
from data.prose.vocabulary import Vocabulary

_FIRST_MARK = 0xE000
_WIDEST_RANGE = 100
_NUMBER = r"[A-Z]?\d{1,5}(?:[A-Z]{1,2}\d?)?"
_PARTS = re.compile(rf"(.*?[\s_-]*?)({_NUMBER})")
_DIGITS = re.compile(r"\d+")
_RANGE = re.compile(r" ?(?:-|to|through) ?(?P<subject>[A-Z]{2,8} ?)?(?P<last>\d{2,5})\b(?!%)")
_LETTER = re.compile(r"(?P<joint>, or |, and |, | or | and |/)(?P<letter>[A-Z])\b(?![+-]| \w)")


@dataclass
class Masked:
    """A sentence in which each course is one private-use character."""

    text: str = ""
    codes: list[str] = field(default_factory=list)

    def add(self, code: str) -> None:
        self.text += chr(_FIRST_MARK + len(self.codes))
        self.codes.append(code)

    def codes_in(self, text: str) -> list[str]:
        return [self.codes[ord(mark) - _FIRST_MARK] for mark in pattern("<course>").findall(text)]

    def restore(self, text: str) -> str:
        return text.translate(dict(enumerate(self.codes, _FIRST_MARK))).strip(" ,;:")


def mask(sentence: str, vocabulary: Vocabulary, subject: str = "", titles: bool = True) -> Masked:
    """Bare numbers take the last subject named, or else `subject`. With `titles`, a title that
    follows its code is absorbed into it."""
    masked, candidates, at = Masked(), _candidates(vocabulary), 0
    while match := candidates.search(sentence, at):
        masked.text += sentence[at : match.start()]
        codes = _codes(match, masked, vocabulary, subject)
        if not codes:
            # "and 125" is no code, but its number may be one.
            at = match.start("number") if match["subject"] else match.end()
            masked.text += sentence[match.start() : at]
            continue
        for index, code in enumerate(codes):
            masked.text += "/" * bool(index)
            masked.add(code)
        at = _continue_code(sentence, match.end(), masked, vocabulary)
        at = _skip_title(sentence, at, masked.codes[-1], vocabulary) if titles else at
    masked.text += sentence[at:]
    # A lecture and its laboratory, `CHEM 121/121L`, are both needed.
    for index, (first, second) in enumerate(zip(masked.codes, masked.codes[1:], strict=False)):
        if second == f"{first}L":
            masked.text = masked.text.replace(
                f"/{chr(_FIRST_MARK + index + 1)}", f" and {chr(_FIRST_MARK + index + 1)}"
            )
    return masked


@lru_cache(maxsize=4)
def _candidates(vocabulary: Vocabulary) -> re.Pattern[str]:
    odd = "".join(f"{re.escape(code)}|" for code in vocabulary.odd_codes)
    spaced = "".join(f"(?i:{re.escape(each)})|" for each in vocabulary.subjects if " " in each)
    return re.compile(
        rf"(?<![\w.])(?:(?P<whole>{odd}\d{{1,2}}[A-Z]?\.\d{{3,4}}[A-Z]?|\d\d:\d{{3}}:\d{{3}}"
        rf"|(?<![A-Z] )\d\d-\d{{3}})|(?:(?P<others>(?:[A-Z]{{2,8}} ?/ ?)*)"
        rf"(?P<subject>{spaced}[A-Za-z][A-Za-z&_]*?)(?P<gap> ?- ?|[ *]?))??(?P<number>{_NUMBER}))"
        r"(?![\w]|\.\d\d)"
    )


def _codes(match: re.Match[str], masked: Masked, vocabulary: Vocabulary, own: str) -> list[str]:
    if match["whole"]:
        return [vocabulary.spell(match["whole"])]
    if pattern("<not_a_course_number>").match(match.string, match.end()):
        return []
    number = match["number"]
    if not match["subject"]:
        return _shortened(number, masked, vocabulary, own)
    subject = _subject(match["subject"], number, vocabulary)
    if not subject:
        return []
    others = re.findall("[A-Z]+", match["others"])
    return [vocabulary.spell(f"{each} {number}") for each in (*others, subject)]


def _subject(word: str, number: str, vocabulary: Vocabulary) -> str | None:
    subject, digits = word.upper(), sum(map(str.isdigit, number))
    ordinary = pattern("<not_a_subject>").fullmatch(word)
    if subject in vocabulary.subjects:
        exists = vocabulary.find(f"{subject} {number}")
        if word.isupper():
            return subject if exists or not pattern("and|or").fullmatch(word) else None
        return subject if not ordinary and (exists or digits > 2) else None
    if ordinary or len(word) < 2:
        return None
    if word.isupper():
        return subject if len(word) <= 10 and len(number) > 1 else None
    if not word.istitle() or digits < 3:
        return None
    named = vocabulary.subject_named(word, "")
    starts = (subject[:length] for length in range(len(subject), 0, -1))
    found = named or next((each for each in starts if vocabulary.find(f"{each} {number}")), None)
    return found or (subject if len(word) <= 5 and not re.match(r"(19|20)\d\d", number) else None)


def _shortened(number: str, masked: Masked, vocabulary: Vocabulary, own: str) -> list[str]:
    if masked.text and not pattern("<shortened>").search(masked.text[-30:]):
        return []
    if not masked.codes:
        course = vocabulary.find(f"{own} {number}") if own else None
        return [course.code] if course and len(number) > 2 else []
    parts = _PARTS.fullmatch(masked.codes[-1])
    if not parts or not parts[1][:1].isalpha():
        return []
    code = vocabulary.spell(parts[1] + number)
    digits, last_digits = (sum(map(str.isdigit, each)) for each in (number, parts[2]))
    return [code] if digits >= min(last_digits, 3) or vocabulary.find(code) else []


def _continue_code(sentence: str, at: int, masked: Masked, vocabulary: Vocabulary) -> int:
    """Reads on through `MUSC 171-195` and `CS 106A or B`."""
    code = masked.codes[-1]
    while code[-1].isalpha() and (letter := _LETTER.match(sentence, at)):
        masked.text += letter["joint"]
        masked.add(vocabulary.spell(code[:-1] + letter["letter"]))
        at = letter.end()
    span, (subject, first) = _RANGE.match(sentence, at), split_code(code)
    if not span or not first or (span["subject"] or subject).strip() != subject:
        return at
    last = int(first[: -len(span["last"])] + span["last"])
    if not 0 < last - int(first) <= _WIDEST_RANGE:
        return at
    numbers = (f"{each:0{len(first)}}" for each in range(int(first) + 1, last + 1))
    codes = [vocabulary.spell(_DIGITS.sub(each, code)) for each in numbers]
    joint = " or " if pattern("<choice_before_range>").search(masked.text) else " and "
    for each in [each for each in codes if vocabulary.find(each)] or codes:
        masked.text += joint
        masked.add(each)
    return span.end()


def _skip_title(sentence: str, at: int, code: str, vocabulary: Vocabulary) -> int:
    course = vocabulary.find(code)
    if course and course.title:
        for opening, closing in ((" ", ""), (" - ", ""), (": ", ""), (", ", ""), (" (", ")")):
            written = f"{opening}{course.title}{closing}".casefold()
            end = at + len(written)
            if sentence[at:end].casefold() == written and not sentence[end : end + 1].isalnum():
                at = end
                break
    while title := pattern("<title_after_code>").match(sentence, at):
        at = title.end()
    return at
