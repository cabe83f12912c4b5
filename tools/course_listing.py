"""A course as lists and comparisons show it."""

from typing import Literal

from pydantic import BaseModel

from data.catalog import Catalog
from data.codes import with_title
from data.courses import Course
from data.prose.wording import in_words
from data.records import StudentRecord
from models.degree.eligibility import Eligibility, StatusName
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from tools.context import Context
from tools.results import Card

Position = Literal[StatusName, "passed", "in_progress", "no_credit"]

BADGES: dict[Position, str] = {
    "yes": "Open to you",
    "conditional": "Open to you, with conditions",
    "unknown": "Needs checking",
    "no": "Not open to you yet",
    "passed": "Completed",
    "in_progress": "In progress",
    "no_credit": "Would earn no credit",
}
_EXCERPT = 240


class ListedCourse(BaseModel):
    course: str
    title: str
    credits: str
    """As the catalogue states them; empty where it does not."""
    level: int | None
    description: str
    """Its opening, where it is long."""
    attributes: list[str]
    same_as: list[str]
    needs: str
    """The prerequisites in words; empty where there are none."""
    runs: str
    """Such as "usually runs in Fall"; empty with no timetable."""
    status: Position | None = None
    """Where the student stands with it, if there is a student."""

    def card(self, **more: str) -> Card:
        facts = {"Credits": self.credits, "Prerequisites": self.needs or "None"}
        facts |= {"Offered": self.runs, "Same as": ", ".join(self.same_as)} | more
        return Card(
            title=self.course,
            subtitle=self.title,
            text=self.description,
            facts={name: fact for name, fact in facts.items() if fact},
            badges=[*([BADGES[self.status]] if self.status else []), *self.attributes],
            course=self.course,
        )


def list_course(context: Context, code: str) -> ListedCourse:
    catalog, course = context.catalog, context.catalog.courses[code]
    description, rule = catalog.description(code), course.rules.prerequisite
    if len(description) > _EXCERPT:
        description = description[:_EXCERPT].rsplit(" ", 1)[0].rstrip(" ,;.") + "..."
    return ListedCourse(
        course=code,
        title=course.title,
        credits=course.credits,
        level=course.level,
        description=description,
        attributes=list(course.attributes),
        same_as=list(course.rules.same_as),
        needs=in_words(rule) if rule else "",
        runs=offerings(catalog).in_words(code),
        status=position(context, code),
    )


def eligibility_of(catalog: Catalog, record: StudentRecord) -> Eligibility:
    return Eligibility(Transcript(catalog, record))


def position(context: Context, code: str) -> Position | None:
    if context.selected is None:
        return None
    eligibility = context.derived(eligibility_of)
    transcript = eligibility.transcript
    if code in transcript.pending:
        return "in_progress"
    if code in transcript.taken and not transcript.may_repeat(code):
        return "passed"
    return "no_credit" if transcript.excluded_by(code) else eligibility.verdict(code).status


def named(course: Course | ListedCourse) -> str:
    """`CS 225 (Data Structures)`."""
    code = course.code if isinstance(course, Course) else course.course
    return with_title(code, course.title)


def whom_to_ask(catalog: Catalog, topic: str = "registrar") -> str:
    """An office with its contact, where the institution lists one."""
    office = catalog.institution.offices.get(topic)
    if office is None:
        return "the registrar" if topic == "registrar" else "your advisor"
    return f"{office.name} ({office.contact})" if office.contact else office.name
