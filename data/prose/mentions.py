"""Finds the courses that a sentence names, and stands one character in for each."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from data.codes import split_code
from data.prose.lexicon import pattern
from data.prose.vocabulary import Vocabulary

_FIRST_MARK = 0xE000
_WIDEST_RANGE = 100
_NUMBER = r"[A-Z]?\d{1,5}(?!X{2})(?:[A-Z]{1,2}\d{0,2})?"
_PARTS = re.compile(rf"(.*[ _-]|\D+)({_NUMBER})")
_DIGITS = re.compile(r"\d+")
_RANGE = re.compile(r" ?(?:-|to|through) ?(?P<subject>[A-Z]{2,8} ?)?(?P<last>\d{2,5})\b(?!%)")
_SEQUENCE = re.compile(r"-(?:\d+)?(?P<letter>[B-F])\b")
_LETTER = re.compile(
    r"(?P<joint>, or |, and |, | or | and |/)(?P<letter>[A-Z])\b(?![+-]|(?<!/.) \w)"
)


def _mark(index: int) -> str:
    return chr(_FIRST_MARK + index)


@dataclass
class Masked:
    """A sentence in which each course is one private-use character."""

    text: str = ""
    codes: list[str] = field(default_factory=list)
    shortened: str = ""
    """The characters of the courses that were written without their subject."""

    def add(self, code: str) -> None:
        self.text += _mark(len(self.codes))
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
            # "and 125" and "OR CS 125" are no codes, but each ends in one.
            at = match.end("first") if match["first"] else match.start("number")
            at = at if at > match.start() else match.end()
            masked.text += sentence[match.start() : at]
            continue
        # A lecture and its laboratory, `CHEM 121/121L`, are both needed.
        slashed = masked.codes and masked.text.endswith(f"{_mark(len(masked.codes) - 1)}/")
        if slashed and _is_laboratory_of(codes[0], masked.codes[-1], vocabulary):
            masked.text = f"{masked.text[:-1]} and "
        # A list that had a course to a line.
        if titles and pattern("<course>(?: -)? $").search(masked.text[-4:]):
            choice = pattern("<choose>[^;]*$").search(masked.text)
            masked.text = masked.text.rstrip(" -") + (
                ", " if choice and not choice["every"] else " and "
            )
        if not (match["subject"] or match["whole"]):
            masked.shortened += _mark(len(masked.codes))
        for index, code in enumerate(codes):
            masked.text += "/" * bool(index)
            masked.add(code)
        at = _continue_code(sentence, match.end(), masked, vocabulary)
        at = _skip_title(sentence, at, masked.codes[-1], vocabulary) if titles else at
    masked.text += sentence[at:]
    if titles and masked.shortened:
        masked.text = _bracket_sequences(masked.text, f"[{masked.shortened}]")
    return masked


def _is_laboratory_of(code: str, lecture: str, vocabulary: Vocabulary) -> bool:
    titles = [course.title if (course := vocabulary.find(x)) else "" for x in (lecture, code)]
    laboratories = [bool(pattern(r"\blab(?:oratory)?\b").search(title)) for title in titles]
    return code == f"{lecture}L" or (all(titles) and laboratories == [False, True])


def _bracket_sequences(text: str, short: str) -> str:
    """In "MATH 171 or MATH 153 and 253", the shared subject shows what "and" joins."""
    course = pattern("<course>").pattern
    pair = rf"(?:(?!{short}){course} and|{course} &) {short}"
    beside_or = (
        rf"(?<= or ){pair}(?! or {short}| and|/)|(?<![,/] )(?<!/){pair}(?= or (?!{short}){course})"
    )
    return re.sub(beside_or, r"(\g<0>)", text)


@lru_cache(maxsize=4)
def _candidates(vocabulary: Vocabulary) -> re.Pattern[str]:
    odd = "".join(f"{re.escape(code)}|" for code in vocabulary.odd_codes)
    numeric = r"\d{1,2}[A-Z]?\.(?!000)\d{3,4}[A-Z]?|\d\d:\d{3}:\d{3}|(?<![A-Z] )\d\d-\d{3}"
    unusual = sorted((x for x in vocabulary.subjects if not x.isalpha()), key=len, reverse=True)
    spaced = "".join(f"(?i:{re.escape(each)})|" for each in unusual)
    subject = (
        r"(?P<others>(?:[A-Z]{2,8} ?/ ?){0,6})(?P<first>[A-Z][A-Z&]{0,4} (?=[A-Z]+ ))??"
        rf"(?P<subject>{spaced}[A-Za-z][A-Za-z&_]{{0,19}})(?: ?- ?|[ *]|(?=\d))"
    )
    return re.compile(
        rf"(?<![\w.&])(?:(?P<whole>{odd}{numeric})|(?:{subject})?(?P<number>{_NUMBER}))"
        r"(?!\w|\.\d\d)"
    )


def _codes(match: re.Match[str], masked: Masked, vocabulary: Vocabulary, own: str) -> list[str]:
    if match["whole"]:
        return [vocabulary.spell(match["whole"])]
    if pattern("<not_a_course_number>").match(match.string, match.end()):
        return []
    number = match["number"]
    if not match["subject"]:
        alone = pattern(r"$|[,;/)]| (?:and|or|with)\b").match(match.string, match.end())
        return _shortened(number, masked, vocabulary, own if alone else "")
    if match["subject"].lower() in ("course", "courses"):
        course = vocabulary.find(f"{own} {number}")
        return [course.code] if course else []
    subject = _subject(match["subject"], number, vocabulary)
    if not subject:
        return []
    if first := match["first"]:
        if subject in vocabulary.subjects or pattern("<not_a_subject>|i+|[b-d]").fullmatch(
            first[:-1]
        ):
            return []
        subject = first + subject
    others = re.findall("[A-Z]+", match["others"])
    if subject in vocabulary.subjects:  # In `SC/MATH 1090`, SC is the faculty.
        others = [each for each in others if each in vocabulary.subjects]
    return [vocabulary.spell(f"{each} {number}") for each in (*others, subject)]


def _subject(word: str, number: str, vocabulary: Vocabulary) -> str | None:
    subject, digits = word.upper(), sum(map(str.isdigit, number))
    ordinary = pattern("<not_a_subject>").fullmatch(word)
    if subject in vocabulary.subjects:
        exists = vocabulary.find(f"{subject} {number}")
        if word.isupper():
            return subject if exists or not pattern("and|or").fullmatch(word) else None
        return subject if not ordinary and (exists or digits > 2) else None
    # Where courses have longer numbers, `LEAP 8` is a level or a score.
    if ordinary or len(word) < 2 or (number.isdigit() and digits < 3 <= (vocabulary.digits or 0)):
        return None
    if word.isupper():
        return subject if len(word) <= 10 and (len(number) > 1 or len(word) > 2) else None
    if not word.istitle():
        return None
    # "Mathematics 408C", where the catalogue has MATH 408C.
    starts = (subject[:length] for length in range(len(subject), 2, -1))
    named = (vocabulary.subject_named(word, "") or subject, *starts)
    if found := next((each for each in named if vocabulary.find(f"{each} {number}")), None):
        return found
    plausible = len(word) <= 4 and digits > 2 and not re.match(r"(19|20)\d\d", number)
    return subject if plausible else None


def _shortened(number: str, masked: Masked, vocabulary: Vocabulary, own: str) -> list[str]:
    if masked.text and not pattern("<shortened>").search(masked.text[-30:]):
        return []
    if not masked.codes:
        course = vocabulary.find(f"{own} {number}") if own else None
        return [course.code] if course and len(number) > 2 else []
    parts = _PARTS.fullmatch(masked.codes[-1])
    # After "English 100", which was not recognised, a bare 101 is not the earlier subject's.
    other_subject = pattern(r"[a-z] \d{3}").search(
        masked.text.rpartition(_mark(len(masked.codes) - 1))[2]
    )
    if not parts or not parts[1][:1].isalpha() or other_subject:
        return []
    code = vocabulary.spell(parts[1] + number)
    digits, last_digits = (sum(map(str.isdigit, each)) for each in (number, parts[2]))
    return [code] if digits >= min(last_digits, 3) or vocabulary.find(code) else []


def _continue_code(sentence: str, at: int, masked: Masked, vocabulary: Vocabulary) -> int:
    """Reads on through `MUSC 171-195`, `MATH 20A-C` and `CS 106A or B`."""
    code = masked.codes[-1]
    if code[-1].isalpha() and (sequence := _SEQUENCE.match(sentence, at)):
        for point in range(ord(code[-1]), ord(sequence["letter"])):
            masked.text += " and "
            masked.add(vocabulary.spell(code[:-1] + chr(point + 1)))
        return sequence.end()
    if code[-1].isdigit() and re.match(r"/L\b", sentence[at : at + 3]):
        masked.text += " and "
        masked.add(vocabulary.spell(f"{code}L"))
        return at + 2
    while code[-1].isalpha() and (letter := _LETTER.match(sentence, at)):
        masked.text += letter["joint"]
        masked.add(vocabulary.spell(code[:-1] + letter["letter"]))
        at = letter.end()
    span, (subject, first) = _RANGE.match(sentence, at), split_code(code)
    if not span or not first or (span["subject"] or subject).strip() != subject:
        return at
    last = int(first[: -len(span["last"])] + span["last"])
    if not 0 < last - int(first) <= _WIDEST_RANGE or len(masked.codes) > 3 * _WIDEST_RANGE:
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
        figure = re.fullmatch(r" ?\(([0-4]\.\d)\)", title[0])
        if (
            figure
            and course
            and course.credit_range
            and float(figure[1]) not in course.credit_range
        ):
            break  # Not its credits, so a grade.
        at = title.end()
    return at
