"""Postings as a topic finds them."""

import numpy as np

from models.embedder import Vectors
from models.internships.board import Board
from models.internships.course_skills import CourseSkills
from models.internships.vocabulary import cue, skills_in
from models.search.topics import Shelf
from models.search.words import Titles, words_of
from models.space import Points

_SKILL_BONUS, _EMPLOYER_BONUS = 0.18, 0.6


def _employer(name: str) -> str:
    return " ".join(word for word in words_of(name) if not cue("legal_form").fullmatch(word))


class PostingShelf(Shelf):
    """The employer's name counts as part of a title, and only the job itself as its text."""

    close, near_best, same_sense = 0.39, 0.35, -1.0

    def __init__(self, board: Board, skills: CourseSkills) -> None:
        self._board, self._skills = board, skills
        titles = Titles({x.id: f"{x.title} {x.organization}" for x in board.opportunities})
        self._employers = np.array([_employer(x.organization) for x in board.opportunities])
        super().__init__(Points(list(board.row), board.vectors), board.embedder, titles, self._job)

    def _job(self, item: str) -> str:
        posting = self._board.postings[self._board.row[item]]
        return " ".join([*posting.skills, *(task.text for task in posting.tasks)])

    def closeness(self, text: str) -> Vectors:
        """Likeness in meaning, and more where the text implies its skills or names its employer."""
        board, vector = self._board, self.embedder.embed_query(text)
        implied = {
            skill: min(max((float(meaning @ vector) - 0.3) / 0.3, 0), 1)
            for skill, meaning in self._skills.meanings.items()
        }
        marked = board.marked(implied | dict.fromkeys(skills_in(text), 1.0))
        bonus = _SKILL_BONUS * np.minimum(board.demands @ marked, 1)
        if employer := _employer(text):
            bonus += _EMPLOYER_BONUS * (self._employers == employer)
        return np.asarray(board.vectors @ vector + bonus)
