"""Which skills each course teaches, by the catalogue's own words."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.embedder import Vectors
from models.internships.vocabulary import cue, lexicon, skills_in
from models.space import Space

_SENTENCE = re.compile(r"(?<=[.;])\s+(?=[A-Z])")
# A course that names a skill must also be about something like it: "programming" in a course on
# recreation is another word. Named tools such as Python are unambiguous and need no such check.
_RELATED = 0.31
# It takes more than a passing mention for a course to be recommended for a skill.
_WORTH_TAKING = 0.45
_IN_TITLE = 0.3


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
            sentences = _SENTENCE.split(catalog.description(code))
            content = [each for each in sentences if not cue("not_taught").search(each.lower())]
            titled = skills_in(course.title)
            strengths = {}
            for skill in titled | skills_in(" ".join(content)):
                likeness = float(vector @ self.meanings[skill])
                if likeness >= _RELATED or not skill.islower():
                    strengths[skill] = likeness + _IN_TITLE * (skill in titled)
            taught[code] = strengths
        return taught

    @cached_property
    def _teachers(self) -> dict[str, list[str]]:
        teachers = defaultdict(list)
        for code, skills in self.taught_in.items():
            if self.space.catalog.canonical(code) == code:
                for skill, strength in skills.items():
                    if strength >= _WORTH_TAKING or not skill.islower():
                        teachers[skill].append(code)
        return dict(teachers)

    def teachers(self, skill: str, posting: Vectors) -> list[str]:
        """The courses that teach a skill, best first for the posting with that vector."""
        codes = self._teachers.get(skill, [])
        relevance = self.space.courses.of(codes) @ posting
        courses = self.space.catalog.courses
        # Someone who lacks a skill starts with its first course.
        scores = relevance + [
            0.8 * self.taught_in[code][skill] - (courses[code].level or 0) / 2500 for code in codes
        ]
        return [codes[place] for place in np.argsort(-scores) if relevance[place] >= 0.2]
