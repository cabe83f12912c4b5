"""A student's profile: their own words first, then the language model's, then the data's."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import polars as pl
from pydantic import BaseModel

from data.catalog import Catalog
from data.dataset import Dataset
from data.records import StudentRecord
from models.enrichment.courses import stated_level
from models.enrichment.request import Request
from models.enrichment.schemas import LEVEL_OF_COMPLEXITY, StudentProfile

Source = Literal["student", "language model", "data"]
COURSES_READ = 8


class SourcedProfile(BaseModel):
    profile: StudentProfile
    sources: dict[str, Source]
    """Who wrote each field."""


def courses_in_order(attempts: pl.DataFrame) -> dict[str, list[str]]:
    ordered = attempts.sort("term", "course").group_by("student").agg("course")
    return dict(ordered.iter_rows())


def profile_request(
    catalog: Catalog, student: str, courses: Sequence[str]
) -> Request[StudentProfile]:
    """The model reads only the latest course titles: no name, id or grade."""
    titles = [catalog.courses[code].title or code for code in courses[-COURSES_READ:]]
    return Request(StudentProfile, student, "; ".join(titles), len(courses), personal=True)


def _courses_of(record: StudentRecord) -> list[str]:
    return [code for _, code in sorted((each.term or 0, each.course) for each in record.attempts)]


def request_for(catalog: Catalog, record: StudentRecord) -> Request[StudentProfile]:
    return profile_request(catalog, record.id, _courses_of(record))


def requests(dataset: Dataset) -> list[Request[StudentProfile]]:
    return [
        profile_request(dataset.catalog, student, courses)
        for student, courses in courses_in_order(dataset.attempts).items()
    ]


def profile_from_data(catalog: Catalog, courses: Sequence[str]) -> StudentProfile:
    taken = [catalog.courses[code] for code in courses]
    subjects = Counter(course.subject for course in reversed(taken) if course.subject)
    levels = Counter(map(stated_level, taken[-COURSES_READ:])).most_common(1)
    level = levels[0][0] if levels else "introductory"
    return StudentProfile.model_construct(
        learning_goals=[course.title or course.code for course in taken[-2:]],
        fields_of_interest=[subject for subject, _ in subjects.most_common(3)],
        background_level=level,
        difficulty_preference=level,
    )


def student_profile(
    catalog: Catalog, record: StudentRecord, replies: Mapping[str, Any]
) -> SourcedProfile:
    written = request_for(catalog, record).reply_in(replies)
    said = record.profile
    background = "introductory" if said.background_level == "beginner" else said.background_level
    stated = {
        "learning_goals": said.goals,
        "fields_of_interest": said.interests,
        "background_level": background,
        "difficulty_preference": LEVEL_OF_COMPLEXITY.get(said.difficulty_preference or ""),
    }
    profile = written or profile_from_data(catalog, _courses_of(record))
    otherwise: Source = "language model" if written else "data"
    return SourcedProfile(
        profile=profile.model_copy(update={name: each for name, each in stated.items() if each}),
        sources={name: "student" if each else otherwise for name, each in stated.items()},
    )
