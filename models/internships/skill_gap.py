"""The skills that a posting asks for: which a student has, and where to learn the others."""

from functools import cache

from pydantic import BaseModel

from data.grading import Status
from models.degree.eligibility import Eligibility, StatusName, Verdict
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from models.internships.fit import Fit
from models.internships.vocabulary import broader_skill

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
    def __init__(self, fit: Fit, transcript: Transcript) -> None:
        self._fit, self._transcript, self._catalog = fit, transcript, transcript.catalog
        self._eligibility = Eligibility(transcript)
        self._opening = cache(self._find_opening)

    def held(self, row: int) -> list[HeldSkill]:
        fit = self._fit
        return [
            HeldSkill(
                skill=skill, course=code, in_progress=fit.courses[code].status == Status.IN_PROGRESS
            )
            for skill in fit.matcher.board.postings[row].skills
            if (code := fit.skills.get(skill))
        ]

    def lacking(self, row: int) -> list[LackingSkill]:
        asked = self._fit.matcher.board.postings[row].skills
        missing = [skill for skill in asked if skill not in self._fit.skills][:_MOST_LACKING]
        return [
            LackingSkill(skill=skill, posting_words=asked[skill], courses=self._courses(skill, row))
            for skill in missing
        ]

    def _courses(self, skill: str, row: int) -> list[Teacher]:
        matcher, found = self._fit.matcher, []
        for code in matcher.course_skills.teachers(skill, matcher.board.vectors[row]):
            if opening := self._opening(code):
                title, (status, term) = self._catalog.courses[code].title, opening
                found.append(
                    Teacher(course=code, title=title, status=status, term=term, teaches=skill)
                )
            if len(found) == _COURSES_A_SKILL:
                break
        broader = broader_skill().get(skill)
        if found or broader is None or broader in self._fit.skills:
            return found
        return self._courses(broader, row)

    def _find_opening(self, code: str) -> tuple[StatusName, str] | None:
        """Whether the student may take it for new credit, and when it next runs."""
        catalog, transcript = self._catalog, self._transcript
        if code in transcript.taken or code in self._fit.courses or transcript.excluded_by(code):
            return None
        verdict = self._eligibility.verdict(code)
        if verdict < Verdict.CONDITIONAL or code in self._fit.record.profile.dismissed:
            return None
        term = offerings(catalog).next_run(code, catalog.calendar.next)
        return None if term is None else (verdict.status, catalog.calendar.label(term))
