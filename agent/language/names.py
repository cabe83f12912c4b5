"""The names by which people refer to what one catalogue holds."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.language.lexicon import TOKEN, folded, is_ordinary, table, title_key, words
from data.catalog import Catalog
from data.codes import split_code
from data.grading import Status
from data.programs import Group
from data.records import StudentRecord

_SHELL_COURSES = 5
"""A title that so many different courses share, such as "Special Topics", names none of them."""
_TIE = 0.2
_MOST_CHOICES = 4


@dataclass(frozen=True)
class Familiar:
    """The courses that this person is likeliest to mean."""

    discussed: Collection[str] = ()
    own: Collection[str] = ()
    subjects: tuple[str, ...] = ()
    """Most familiar first."""
    in_progress: tuple[str, ...] = ()


def _required(group: Group) -> Iterator[str]:
    for each in (*group.all, *group.any):
        yield from [each] if isinstance(each, str) else _required(each)


class Names:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.keys = {code: title_key(each.title) for code, each in catalog.courses.items()}
        self.titles: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._having: dict[str, set[str]] = defaultdict(set)
        self.numbered: dict[str, list[str]] = defaultdict(list)
        for code, key in self.keys.items():
            self.titles[key].append(code)
            self.numbered[split_code(code)[1]].append(code)
            for word in key:
                self._having[word].add(code)
        self.prefixes = {split_code(code)[0] for code in catalog.courses} - {""}
        self.subjects = self._subject_names()
        self.attributes = {name for each in catalog.courses.values() for name in each.attributes}
        texts = (f"{each.title} {each.description}" for each in catalog.courses.values())
        self.vocabulary = set(re.findall(r"[a-z]+", " ".join(texts).lower())) | set(self._having)
        self._spellings = sorted(word for word in {*self._having, *words("ordinary")} if word[3:])
        teachers = {*catalog.offerings["instructor"], *catalog.distributions["instructor"]}
        self.instructors = {folded(name): name for name in teachers if name}
        locations = (folded(each.location) for each in catalog.opportunities.values())
        self.places = {
            part.strip() for each in locations for part in re.split("[,;/]", each) if part[3:]
        }
        self.has_meeting_times = bool((catalog.offerings["days"] != "").any())
        sizes = catalog.distributions.select("course", "count").group_by("course").sum()
        self._sizes: dict[str, int] = dict(sizes.iter_rows())

    def _subject_names(self) -> dict[str, str]:
        """`sociology` is SOC because it is the commonest word in SOC titles to start that way."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        names = {prefix.lower(): prefix for prefix in self.prefixes}
        for code, course in self.catalog.courses.items():
            prefix = split_code(code)[0]
            names[folded(course.subject)] = course.subject
            if len(prefix) > 2:
                found = TOKEN.findall(folded(course.title))
                counts[prefix].update(word for word in found if word.startswith(prefix.lower()))
        for prefix, counted in counts.items():
            for word, count in counted.most_common(1):
                if count > 2 and re.search(r"(?:y|ics|ism|ure|tion|ese|ian|ish|ing)$", word):
                    names[word] = prefix
        for spellings, prefixes in table("subjects").items():
            for prefix in [each for each in prefixes.split() if each in self.prefixes][:1]:
                names |= dict.fromkeys(spellings.split("|"), prefix)
        return {name: subject for name, subject in names.items() if name}

    def respelled(self, word: str) -> str:
        """The known word that a mistyped one stands for; otherwise the word itself."""
        if len(word) < 5 or not word.isalpha() or word in self.vocabulary or is_ordinary(word):
            return word
        limit = 1 if len(word) < 9 else 2
        near = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=limit)
        return next((found for found, _, _ in near if found[0] == word[0]), word)

    def titled(self, key: tuple[str, ...]) -> list[str]:
        """The courses with exactly this title."""
        codes = self.titles.get(key, [])
        return codes if len(set(map(self.catalog.canonical, codes))) < _SHELL_COURSES else []

    def containing(self, key: tuple[str, ...]) -> set[str]:
        """The courses whose titles have all these words."""
        return set.intersection(*(self._having.get(word, set()) for word in key)) if key else set()

    def undergraduate(self, codes: Collection[str]) -> set[str]:
        return {code for code in codes if not self.catalog.is_graduate(code)}

    def in_sequence(self, key: tuple[str, ...], familiar: Familiar) -> tuple[str, ...]:
        """ "Physics 2" as the second of the student's own physics courses, if no title has it."""
        subject = next((x for name, x in self.subjects.items() if title_key(name) == key[:1]), "")
        own = sorted(code for code in familiar.own if split_code(code)[0] == subject)
        return tuple(own[int(key[1]) - 1 : int(key[1])])

    def familiar(self, record: StudentRecord | None, discussed: Collection[str]) -> Familiar:
        attempts = record.attempts if record else ()
        own = [attempt.course for attempt in attempts]
        current = tuple(each.course for each in attempts if each.status == Status.IN_PROGRESS)
        for name in record.programs if record else ():
            if program := self.catalog.find_program(name):
                named = (code for each in program.requirements for code in _required(each))
                own += [course.code for course in map(self.catalog.find, named) if course]
        counted = Counter(split_code(code)[0] for code in own).most_common()
        return Familiar(discussed, set(own), tuple(subject for subject, _ in counted), current)

    def likeliest(
        self,
        codes: Collection[str],
        familiar: Familiar,
        key: tuple[str, ...] = (),
        quoted: bool = False,
    ) -> tuple[str, ...]:
        """The course meant by a title or a bare number, or the few between which it is a tie.

        A title that is `quoted`, capitals and all, is taken at its word.
        """

        def score(code: str) -> float:
            subject, subjects = split_code(code)[0], familiar.subjects
            exact = bool(key) and self.keys[code] == key
            return (
                7.0 * (exact and quoted)
                + (1.0 if len(key) == 1 else 2.0)
                * (exact or self.keys[code] == ("introduction", *key))
                - (0.25 * (len(self.keys[code]) - len(key)) if key else 0)
                - 2.0 * (" ".join(key) not in " ".join(self.keys[code]))
                + 3.5 * (code in familiar.discussed)
                + 2.5 * (code in familiar.own)
                + (1 + 1.5 / (1 + subjects.index(subject)) if subject in subjects else 0)
                + 0.25 * math.log1p(self._sizes.get(code, 0))
                + 0.2 * (self.catalog.canonical(code) == code)
                - 2.0 * self.catalog.is_graduate(code)
                - bool(key) * (self.catalog.courses[code].level or 0) / 500
                - 1.0 * (self.keys[code][-1:] in (("2",), ("3",)) and not exact and bool(key))
            )

        scores = {code: score(code) for code in sorted(codes)}
        best: dict[str, str] = {}
        for code in sorted(scores, key=scores.__getitem__, reverse=True):
            best.setdefault(self.catalog.canonical(code), code)
        top = max(scores.values(), default=0)
        return tuple(code for code in best.values() if scores[code] > top - _TIE)[:_MOST_CHOICES]

    def programs_in(self, text: str, subjects: Collection[str], minor: bool) -> list[str]:
        """The codes of the programs that a text names, those of the kind asked for first."""
        said, found = set(title_key(text)), []
        for program in self.catalog.programs:
            name = set(title_key(program.name)) - words("degree_words")
            if (name and name <= said) or re.split(r"[-_ ]", program.code)[0].upper() in subjects:
                found.append(((program.kind == "minor") != minor, -len(name), program.code))
        return list(dict.fromkeys(code for *_, code in sorted(found)))
