"""SORARec's two schemas: attributes of a course and the profile of a student."""

import re
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field

from models.enrichment.request import Extraction

Level = Literal["introductory", "intermediate", "advanced"]
LEVEL_OF_COMPLEXITY: dict[str, Level] = {
    "low": "introductory",
    "medium": "intermediate",
    "high": "advanced",
}
Phrase = Annotated[str, Field(min_length=1, max_length=60)]

# Five letters let "algorithm" stand for "algorithms" without a stemmer for each language.
STEM_LENGTH = 5


def occurs_in(phrase: str, text: str) -> bool:
    """Whether the text has every word of the phrase. Unspaced scripts match as substrings."""
    words = re.findall(r"\w+", phrase.casefold())
    text = text.casefold()
    return bool(words) and all(
        re.search(rf"\b{word[:STEM_LENGTH]}" if word.isascii() else word, text) for word in words
    )


class CourseAttributes(Extraction):
    kind = "course_attributes"
    instructions = files(__package__).joinpath("course_attributes.txt").read_text("utf-8")

    concepts: list[Phrase] = Field(min_length=1, max_length=4)
    difficulty: Level

    def checked(self, text: str) -> Self | None:
        found = [concept for concept in dict.fromkeys(self.concepts) if occurs_in(concept, text)]
        return self.model_copy(update={"concepts": found}) if found else None


class StudentProfile(Extraction):
    kind = "student_profile"
    instructions = files(__package__).joinpath("student_profile.txt").read_text("utf-8")

    learning_goals: list[Phrase] = Field(max_length=2)
    fields_of_interest: list[Phrase] = Field(max_length=3)
    background_level: Level
    difficulty_preference: Level
