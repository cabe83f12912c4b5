"""Which skills each course teaches, by the catalogue's own words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log10

import numpy as np

from data.grading import Status
from data.records import Attempt
from models.embedder import Vectors, unit
from models.internships.vocabulary import broader_skill, cue, lexicon, skills_in
from models.search.timetable import class_sizes
from models.space import Space

_SENTENCE = re.compile(r"(?<=[.;])\s+(?=[A-Z])")
# A course that names a skill must also be about something like it: "programming" in a course on
# recreation is another word. Named tools such as Python are unambiguous and need no such check.
_RELATED = 0.35
# It takes more than a passing mention for a course to be recommended for a skill.
_WORTH_TAKING = 0.45
_IN_TITLE, _RELATED_IN_TITLE = 0.3, 0.2
_SKILL_SHARE = 0.6
_OWN_SUBJECT, _EACH_TENFOLD = 0.2, 0.08


@dataclass(frozen=True, eq=False)
class CourseSkills:
    space: Space

    @cached_property
    def meanings(self) -> dict[str, Vectors]:
        listed = lexicon("skills")["skills"]
        glosses = [", ".join([skill, *others[:4]]) for skill, others in listed.items()]
        return dict(zip(listed, self.space.embedder.embed(glosses), strict=True))

    @cached_property
    def taught_in(self) -> dict[str, dict[str, float]]:
        """By course, each skill with how central it is there."""
        catalog, taught = self.space.catalog, {}
        for (code, course), vector in zip(
            catalog.courses.items(), self.space.courses.vectors, strict=True
        ):
            sentences = _SENTENCE.split(self.space.content(code))
            content = [each for each in sentences if not cue("not_taught").search(each.lower())]
            titled = skills_in(course.title)
            strengths = {}
            for skill in titled | skills_in(" ".join(content)):
                likeness = float(vector @ self.meanings[skill])
                least = _RELATED_IN_TITLE if skill in titled else _RELATED
                if likeness >= least or not skill.islower():
                    strengths[skill] = likeness + _IN_TITLE * (skill in titled)
            taught[code] = strengths
        return taught

    def vectors(self, codes: Collection[str]) -> Vectors:
        """Courses drawn towards the skills that they teach, in which postings are written."""
        vectors = self.space.courses.of(codes)
        for vector, code in zip(vectors, codes, strict=True):
            if taught := self.taught_in[code]:
                vector += _SKILL_SHARE * unit(
                    np.sum([self.meanings[x] * taught[x] for x in taught], 0)
                )
        return unit(vectors)

    def learned(self, courses: Mapping[str, Attempt]) -> dict[str, str]:
        """Each skill that these courses teach, with the course that shows it best."""
        ranked = sorted(
            (attempt.status != Status.IN_PROGRESS, strength, skill, code)
            for code, attempt in courses.items()
            for skill, strength in self.taught_in[code].items()
        )
        named = {skill: code for _, _, skill, code in ranked}
        # Whoever has learned Java can program.
        for skill, code in list(named.items()):
            if broader_skill().get(skill) == "programming":
                named.setdefault("programming", code)
        return named

    @cached_property
    def _teachers(self) -> dict[str, list[str]]:
        teachers = defaultdict(list)
        for code, skills in self.taught_in.items():
            if self.space.catalog.canonical(code) == code:
                for skill, strength in skills.items():
                    if strength >= _WORTH_TAKING or not skill.islower():
                        teachers[skill].append(code)
        return dict(teachers)

    def teachers(self, skill: str, listing: Vectors, taken: Collection[str]) -> list[str]:
        """The courses that teach a skill, best first for that listing and that student."""
        codes, courses = self._teachers.get(skill, []), self.space.catalog.courses
        vectors = self.space.courses.of(codes)
        # Of two courses that teach it, the one in the student's own field is the likelier step.
        relevance = vectors @ (listing + unit(self.space.courses.of(taken).sum(axis=0))) / 2
        own, sizes = Counter(courses[x].subject for x in taken), class_sizes(self.space.catalog)
        # Someone who lacks a skill starts with its usual first course, best in their department.
        scores = relevance + [
            0.8 * self.taught_in[code][skill]
            - (courses[code].level or 0) / 2500
            + _EACH_TENFOLD * log10(1 + sizes.get(code, 0))
            + _OWN_SUBJECT * (own[courses[code].subject] > 1)
            for code in codes
        ]
        titled = np.array([skill in skills_in(courses[code].title) for code in codes], bool)
        fitting = titled | (vectors @ listing >= 0.2)
        return [codes[place] for place in np.argsort(-scores) if fitting[place]]
