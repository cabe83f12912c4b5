"""Every stretch of a message that names something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import OSA

from agent.language import lexicon
from agent.language.lexicon import TOKEN, is_chatter, is_ordinary, pattern, table, title_words
from agent.language.names import Familiar, Names
from data.codes import split_code
from data.records import StudentRecord

Kind = Literal[
    "course", "unknown", "title", "field", "subject", "instructor", "person", "student", "detail"
]
"""A field is a title used as a topic, as in "machine learning courses"."""

_LONGEST_TITLE = 14
_NOT_A_NUMBER = re.compile(r"[- ]?(?:level|lvl|\+)|'?s\b")
_CODE_SHAPE = re.compile(r"\b([a-z]{2,12})[ -]?(\d{3,4}[a-z]?)\b")
_BARE_NUMBER = re.compile(r"(?<![\w.$])\d{3,4}(?![\w%]|[.,]\d)")
_STUDENT_ID = re.compile(r"\b[A-Z]\d{1,2}\b|\b[a-zA-Z]{0,2}\d{6,}\b")
_NAME = re.compile(r"[A-Z][a-z]+(?:[-'][A-Z][a-z]+)?(?: [A-Z][a-z]+)*")


@dataclass(frozen=True)
class Mention:
    kind: Kind
    start: int
    end: int
    values: tuple[str, ...] = ()
    """For a course or a title, several where it could be any of them."""
    argument: str = ""
    """Which one a detail fills."""

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


class MentionFinder:
    def __init__(self, text: str, names: Names, familiar: Familiar) -> None:
        self.text, self.names, self.familiar = text, names, familiar
        self.cased, self.low = lexicon.unaccented(text), lexicon.folded(text)
        self.tokens = list(TOKEN.finditer(self.low))
        self._found: list[Mention] = []
        self._taken = bytearray(len(text))

    def find(self, advisee: StudentRecord | None, is_staff: bool) -> list[Mention]:
        """In order and without overlaps. The surer kinds claim their text first."""
        self._claim(*self._codes(spoken=False))
        self._claim(*self._instructors())
        if is_staff:
            self._claim(*self._selected_student(advisee))
        details = list(self._details())
        self._claim(*(each for each in details if self._holds_number(each)))
        self._claim(*self._near_codes())
        self._claim(*self._codes(spoken=True))
        self._claim(*self._bare_numbers())
        self._claim(*self._discussed_by_subject())
        self._claim(*details, *self._subjects(), *self._titles())
        self._claim(*self._people())
        return sorted(self._found, key=lambda each: each.start)

    def _holds_number(self, mention: Mention) -> bool:
        return bool(re.search(r"\d", self.low[mention.start : mention.end]))

    def _free(self, start: int, end: int) -> bool:
        return not any(self._taken[start:end])

    def _claim(self, *candidates: Mention) -> None:
        for each in sorted(candidates, key=lambda each: each.start - each.end):
            if self._free(each.start, each.end):
                self._taken[each.start : each.end] = b"\1" * (each.end - each.start)
                self._found.append(each)

    def _windows(self, longest: int) -> Iterator[tuple[int, int, list[re.Match[str]]]]:
        for first in range(len(self.tokens)):
            for last in range(first, min(first + longest, len(self.tokens))):
                start, end = self.tokens[first].start(), self.tokens[last].end()
                if not self._free(start, end):
                    break
                yield start, end, self.tokens[first : last + 1]

    def _codes(self, spoken: bool) -> Iterator[Mention]:
        """`spoken` codes begin with an everyday word, as in "how hard is 374"."""
        for start, end, tokens in self._windows(5):
            written = self.text[start:end]
            course = self.names.catalog.find(written)
            if not course or len(written) < 3 or _NOT_A_NUMBER.match(self.low, end):
                continue
            whole = not (self.low[start - 1 : start].isalnum() or self.low[end : end + 1].isalnum())
            everyday = is_ordinary(tokens[0][0]) and " " in written and not written.isupper()
            if (
                not whole
                or everyday != spoken
                or not (written.isupper() or re.search(r"\d", written))
            ):
                continue
            if not (spoken and self._familiar_number(course.digits, start)):
                yield Mention("course", start, end, (course.code,))

    def _near_codes(self) -> Iterator[Mention]:
        """`physics 211`, `mth 241`, and codes that the catalogue lacks."""
        catalog = self.names.catalog
        for start, end, tokens in self._windows(3):
            subject = self.names.subjects.get(self.low[start : tokens[-1].start()].strip())
            course = subject and catalog.find(f"{subject} {tokens[-1][0]}")
            if course and tokens[-1][0].isdigit():
                yield Mention("course", start, end, (course.code,))
        for match in _CODE_SHAPE.finditer(self.low):
            word, number = match[1], match[2]
            written = self.cased[match.start(1) : match.end(1)]
            shouted = written.isupper() and not self.cased.isupper()
            asks = is_ordinary(word) or (
                is_chatter(word) and word.upper() not in self.names.prefixes
            )
            if asks and not (shouted or _is_subject_name(word)):
                continue
            near = [
                code
                for code in self.names.numbered.get(number, ())
                if self._mistyped(word, split_code(code)[0].lower())
            ]
            if near:
                yield Mention("course", *match.span(), self.names.likeliest(near, self.familiar))
            elif shouted or self._could_be_subject(word, number, match.start()):
                yield Mention("unknown", *match.span(), (f"{word} {number}".upper(),))

    def _mistyped(self, word: str, prefix: str) -> bool:
        known = word.upper() in self.names.prefixes or _is_subject_name(word)
        swapped = sorted(word) == sorted(prefix)
        close = swapped or (len(word) > 2 and len(prefix) > 3 and word[0] == prefix[0])
        return not known and close and OSA.distance(word, prefix) == 1

    def _could_be_subject(self, word: str, number: str, start: int) -> bool:
        """Not so for the verb in "thinking of tackling 374"."""
        if word.upper() in self.names.prefixes or _is_subject_name(word) or number == "101":
            return True
        return (len(word) < 5 and word not in self.names.vocabulary) or not (
            self._familiar_number(number, start)
        )

    def _familiar_number(self, digits: str, start: int) -> list[str]:
        """The courses of that number in the subject last named, or else in a familiar one."""
        earlier = [each for each in self._found if each.kind == "course" and each.start < start]
        named = [each.values[0] for each in sorted(earlier, key=lambda each: -each.start)]
        codes = self.names.numbered.get(digits, [])
        discussed = sorted(self.familiar.discussed, key=lambda code: code not in codes)
        for subject in (split_code(code)[0] for code in (*named, *discussed)):
            if same := [code for code in codes if split_code(code)[0] == subject]:
                return same
        return [code for code in codes if split_code(code)[0] in self.familiar.subjects]

    def _bare_numbers(self) -> Iterator[Mention]:
        for match in _BARE_NUMBER.finditer(self.low):
            codes = self._familiar_number(match[0], match.start())
            if codes := codes or self.names.numbered.get(match[0], []):
                yield Mention("course", *match.span(), self.names.likeliest(codes, self.familiar))

    def _discussed_by_subject(self) -> Iterator[Mention]:
        """ "The stat one", where just one of the courses under discussion is in that subject."""
        for match in pattern("subject_one").finditer(self.low):
            subject = self.names.subjects.get(match["v"])
            codes = {x for x in self.familiar.discussed if split_code(x)[0] == subject}
            if len(codes) == 1 and not self.low.startswith((" with", " that"), match.end()):
                yield Mention("course", *match.span(), tuple(codes))

    def _details(self) -> Iterator[Mention]:
        for argument, rule, value in lexicon.detail_rules():
            for match in rule.finditer(self.low):
                span = match.span("at" if "at" in rule.groupindex else 0)
                yield Mention("detail", *span, (match.expand(value),), argument)
        catalog = self.names.catalog
        requirements = {each.name for program in catalog.programs for each in program.requirements}
        for argument, known in (
            ("attribute", self.names.attributes),
            ("requirement", requirements),
        ):
            for name in sorted(known):
                # A one-word name, such as "Writing", may as well be a topic.
                proof = "" if " " in name else r"(?= (?:requirement|gen|credit|elective|categor))"
                for match in re.finditer(rf"\b{re.escape(name.lower())}\b{proof}", self.low):
                    yield Mention("detail", *match.span(), (name,), argument)

    def _subjects(self) -> Iterator[Mention]:
        for start, end, _ in self._windows(3):
            said, written = self.low[start:end], self.cased[start:end]
            shouted = written.isupper() and not self.cased.isupper()
            if is_chatter(said) and not (shouted or _is_subject_name(said)):
                continue
            if said == "history" and pattern("not_the_subject").search(self.low[:start]):
                continue
            if subject := self.names.subjects.get(said):
                yield Mention("subject", start, end, (subject,))

    def _titles(self) -> Iterator[Mention]:
        spelled = {each[0]: title_words(self.names.respelled(each[0])) for each in self.tokens}
        for start, end, tokens in self._windows(_LONGEST_TITLE):
            said = [each[0] for each in tokens]
            if not (spelled[said[0]] and spelled[said[-1]]) or "?" in self.low[start:end]:
                continue
            if said[-1] == "i" and (
                len(said) < 2 or not spelled[said[-2]] or "," in self.low[start:end]
            ):
                continue  # The pronoun, not the numeral.
            key = tuple(word for each in said for word in spelled[each])
            content = [each for each in said if spelled[each] and not each.isdigit()]
            everyday = [is_ordinary(self.names.respelled(each)) for each in content]
            capitals = self.cased[start].isupper() and self.cased[tokens[-1].start()].isupper()
            exact = self.names.titled(key)
            if exact and all(everyday) and not (len(key) > 2 or (capitals and len(key) > 1)):
                continue
            partial = len(key) > 1 and content and not any(everyday) and not said[0].isdigit()
            partial = partial and not re.search(r",| (?:and|or|to|with) ", self.low[start:end])
            codes = self.names.containing(key) if exact or partial else set()
            if codes := codes if exact else self.names.undergraduate(codes):
                field = pattern("after_field").match(self.low[end:])
                courses = () if field else self._meant(codes, key, capitals or key[-1].isdigit())
                yield Mention("field" if field else "title", start, end, courses)

    def _meant(self, codes: set[str], key: tuple[str, ...], quoted: bool) -> tuple[str, ...]:
        meant = self.names.likeliest(codes, self.familiar, key, quoted)
        advanced = (self.names.catalog.courses[meant[0]].level or 0) > 200
        if len(key) == 2 and key[1] in ("1", "2", "3") and advanced and not self.names.titled(key):
            return self.names.in_sequence(key, self.familiar) or meant
        return meant

    def _instructors(self) -> Iterator[Mention]:
        for start, end, tokens in self._windows(4):
            if len(tokens) > 1 and (name := self.names.instructors.get(self.low[start:end])):
                yield Mention("instructor", start, end, (name,))
        for match in pattern("honorific").finditer(self.low):
            name = _NAME.match(self.cased, match.end()) or TOKEN.match(self.low, match.end())
            word = name[0].split()[0].lower().removesuffix("'s") if name else ""
            capital = name and name[0][0].isupper()
            if name and not is_ordinary(word) and (capital or word not in self.names.vocabulary):
                end = match.end() + len(name[0].removesuffix("'s"))
                yield Mention("instructor", match.start(), end, (self.text[match.end() : end],))

    def _selected_student(self, advisee: StudentRecord | None) -> Iterator[Mention]:
        own = [advisee.id, advisee.name, *advisee.name.split()] if advisee else []
        for name in own:
            if name in own[:2] or lexicon.folded(name) not in self.names.vocabulary:
                for match in re.finditer(rf"\b{re.escape(lexicon.folded(name))}\b", self.low):
                    if match[0] and not is_ordinary(match[0]):
                        yield Mention("student", *match.span())
        for match in pattern("selected_student").finditer(self.low):
            yield Mention("student", *match.span())

    def _people(self) -> Iterator[Mention]:
        for match in _STUDENT_ID.finditer(self.cased):
            yield Mention("person", *match.span(), (match[0],))
        for match in pattern("login").finditer(self.low):
            yield Mention("person", *match.span("v"), (match["v"],))
        for start, end, tokens in self._windows(3):
            said = [each[0].removesuffix("'s") for each in tokens]
            end -= 2 * tokens[-1][0].endswith("'s")
            if not _NAME.fullmatch(self.cased[start:end]) or any(map(is_ordinary, said)):
                continue
            opens = not self.low[:start].strip() or self.low[:start].rstrip()[-1] in ".?!"
            supported = len(said) > 1 or self.low.startswith(("'s", " teach", " taught"), end)
            if (supported or not opens) and not set(said) <= self.names.vocabulary:
                yield Mention("person", start, end, (self.text[start:end],))


def _is_subject_name(word: str) -> bool:
    return any(word in spellings.split("|") for spellings in table("subjects"))
