"""Each course's attributes: the language model's where it has read the course, else the data's."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from data.catalog import Catalog
from data.courses import Course
from data.dataset import Dataset
from models.enrichment.request import Request
from models.enrichment.schemas import LEVEL_OF_COMPLEXITY, CourseAttributes, Level

MOST_CHARACTERS = 600
MOST_CONCEPTS = 4


def course_request(catalog: Catalog, code: str, uses: int = 0) -> Request[CourseAttributes]:
    text = f"{catalog.courses[code].title or code}. {catalog.description(code)}".strip()
    return Request(CourseAttributes, code, text[:MOST_CHARACTERS], uses)


def requests(dataset: Dataset) -> list[Request[CourseAttributes]]:
    """A course's use is its enrolment, in transcripts and in published grade counts."""
    catalog = dataset.catalog
    enrolled = dict(dataset.attempts.group_by("course").len().iter_rows())
    graded = dict(catalog.distributions.select("course", "count").group_by("course").sum().rows())
    return [
        course_request(catalog, code, enrolled.get(code, 0) + graded.get(code, 0))
        for code, course in catalog.courses.items()
        if course.title and not course.rules.shell
    ]


def stated_level(course: Course) -> Level:
    if course.complexity:
        return LEVEL_OF_COMPLEXITY[course.complexity]
    if not course.level:
        return "intermediate" if course.rules.prerequisite else "introductory"
    if course.level < 200:
        return "introductory"
    return "intermediate" if course.level < 400 else "advanced"


def course_attributes(
    catalog: Catalog, codes: Sequence[str], replies: Mapping[str, Any]
) -> list[CourseAttributes]:
    asked = [course_request(catalog, code) for code in codes]
    return [
        request.reply_in(replies)
        or CourseAttributes.model_construct(
            concepts=concepts, difficulty=stated_level(catalog.courses[request.subject])
        )
        for request, concepts in zip(asked, _key_words([each.text for each in asked]), strict=True)
    ]


def _key_words(texts: Sequence[str]) -> list[list[str]]:
    """Each text's most distinctive words, by TF-IDF."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(stop_words="english", token_pattern=r"[^\W\d_]{3,60}")
    try:
        weights = vectorizer.fit_transform(texts)
    except ValueError:  # Bare codes: not one word in the whole catalogue.
        return [[text[:60]] for text in texts]
    words = vectorizer.get_feature_names_out()
    return [
        words[row.indices[np.argsort(-row.data, kind="stable")[:MOST_CONCEPTS]]].tolist()
        or [text[:60]]
        for text, row in zip(texts, weights, strict=True)
    ]
