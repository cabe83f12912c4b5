"""What the parser knows of one institution: its codes, subjects, programs and scales."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from data.codes import code_key, split_code
from data.courses import Course
from data.institution import Institution
from data.programs import Program
from data.prose.lexicon import pattern


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Empty, it still reads every code that is written in capitals."""

    courses: Sequence[Course] = ()
    institution: Institution = field(default_factory=Institution)
    programs: Sequence[Program] = ()

    @cached_property
    def _by_key(self) -> dict[str, Course]:
        return {code_key(course.code): course for course in self.courses}

    def find(self, code: str) -> Course | None:
        return self._by_key.get(code_key(code))

    def spell(self, code: str) -> str:
        """As the catalogue spells it, if it is there."""
        course = self.find(code)
        return course.code if course else code

    def fixed_credits(self, code: str) -> float | None:
        """None for a course with variable credit."""
        course = self.find(code)
        low, high = (course and course.credit_range) or [self.institution.default_credits] * 2
        return low if low == high else None

    @cached_property
    def subjects(self) -> frozenset[str]:
        return frozenset(filter(None, (split_code(course.code)[0] for course in self.courses)))

    @cached_property
    def odd_codes(self) -> tuple[str, ...]:
        """Codes that are not a subject and a number, such as `18.06`; the longest first."""
        odd = (course.code for course in self.courses if not course.digits)
        coded = (code for code in odd if len(code) > 2 and any(map(str.isdigit, code)))
        return tuple(sorted(coded, key=len, reverse=True))

    @cached_property
    def digits(self) -> int | None:
        """How many digits a course number usually has."""
        lengths = Counter(len(course.digits) for course in self.courses if course.digits)
        return lengths.most_common(1)[0][0] if lengths else None

    @cached_property
    def titled(self) -> dict[tuple[str, str], list[str]]:
        """Codes by subject and folded title."""
        found: dict[tuple[str, str], list[str]] = {}
        for course in self.courses:
            key = split_code(course.code)[0], course.title.casefold()
            found.setdefault(key, []).append(course.code)
        return found

    @cached_property
    def _subject_names(self) -> dict[str, str]:
        names = {
            name: subject
            for name in (plain_name(program.name) for program in self.programs)
            for subject in sorted(self.subjects, key=lambda each: (len(each), each))
            if abbreviates(subject, name)
        }
        stated = {(each.subject.casefold(), split_code(each.code)[0]) for each in self.courses}
        uses = Counter(name for name, _ in stated)
        return names | {name: subject for name, subject in stated if uses[name] == 1}

    def subject_named(self, name: str, own: str) -> str | None:
        """The subject that a code or name stands for. `own` is that of the course being read."""
        if name in self.subjects or (name.isupper() and name.isalpha() and not self.subjects):
            return name
        if name.upper() == own or abbreviates(own, name.casefold()):
            return own
        return self._subject_names.get(name.casefold())

    def programs_named(self, name: str) -> list[Program]:
        name = plain_name(name)
        return [
            program
            for program in self.programs
            if name in (plain_name(program.name), plain_name(program.code))
            or (name.upper() in self.subjects and abbreviates(name, plain_name(program.name)))
        ]


def plain_name(name: str) -> str:
    """A program's name without its degree: `Computer Science, BS` gives `computer science`."""
    bare = pattern(r"<degree_word>|[^\w&+ ]").sub(" ", name.replace("&", " and "))
    return " ".join(bare.casefold().split())


def abbreviates(subject: str, name: str) -> bool:
    """Whether a subject code is the start of a one-word name, or the initials of a longer one."""
    words = [word for word in name.split() if word not in ("and", "of", "&")]
    if len(words) == 1:
        return len(subject) > 2 and words[0].startswith(subject.casefold())
    return bool(words) and "".join(word[0] for word in words) == subject.casefold()
