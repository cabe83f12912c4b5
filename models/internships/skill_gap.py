"""The skills that a listing asks for: which a student has, and where to learn the others."""

from collections.abc import Mapping
from functools import cache

from pydantic import BaseModel

from data.grading import Status
from models.degree.eligibility import StatusName, Verdict
from models.degree.transcript import Transcript
from models.embedder import Vectors
from models.internships.course_skills import CourseSkills
from models.internships.features import studied
from models.internships.vocabulary import broader_skill
from models.ranking.screening import Screen

_MOST_LACKING = 6
_COURSES_A_SKILL = 2


class HeldSkill(BaseModel):
    skill: str
    course: str
    in_progress: bool


class Teacher(BaseModel):
    course: str
    title: str
    status: StatusName
    """`yes`, or `conditional` on the courses in progress."""
    term: str
    """The first term in which it is expected to run."""
    teaches: str
    """The skill itself, or its broader field where no open course names the skill."""


class LackingSkill(BaseModel):
    skill: str
    posting_words: str
    courses: list[Teacher]


class SkillGap:
    """`asked` is each skill with the listing's words for it, and `listing` is its vector."""

    def __init__(self, skills: CourseSkills, transcript: Transcript) -> None:
        self._skills, self._catalog = skills, transcript.catalog
        self._courses = studied(skills.space, transcript.record)
        self._learned = skills.learned(self._courses)
        self._screen = Screen(transcript, self._catalog.calendar.next)
        self._opening = cache(self._find_opening)

    def held(self, asked: Mapping[str, str]) -> list[HeldSkill]:
        return [
            HeldSkill(
                skill=skill,
                course=code,
                in_progress=self._courses[code].status == Status.IN_PROGRESS,
            )
            for skill in asked
            if (code := self._learned.get(skill))
        ]

    def lacking(self, asked: Mapping[str, str], listing: Vectors) -> list[LackingSkill]:
        missing = [skill for skill in asked if skill not in self._learned][:_MOST_LACKING]
        return [
            LackingSkill(skill=x, posting_words=asked[x], courses=self._teachers(x, listing))
            for x in missing
        ]

    def _teachers(self, skill: str, listing: Vectors) -> list[Teacher]:
        found = []
        for code in self._skills.teachers(skill, listing, self._courses):
            if opening := self._opening(code):
                title, (status, term) = self._catalog.courses[code].title, opening
                found.append(
                    Teacher(course=code, title=title, status=status, term=term, teaches=skill)
                )
            if len(found) == _COURSES_A_SKILL:
                break
        broader = broader_skill().get(skill)
        if found or broader is None or broader in self._learned:
            return found
        return self._teachers(broader, listing)

    def _find_opening(self, code: str) -> tuple[StatusName, str] | None:
        """Whether it could be recommended in some term, and when it next runs."""
        screen = self._screen
        verdict = screen.eligibility.verdict(code)
        if verdict < Verdict.CONDITIONAL or screen.bar(code, any_term=True):
            return None
        term = screen.offerings.next_run(code, screen.term)
        return None if term is None else (verdict.status, self._catalog.calendar.label(term))
