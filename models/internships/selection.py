"""Which postings a student can hold and asked for, and the best of those."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from models.degree.transcript import Transcript
from models.internships.board import Board, place_words
from models.internships.conditions import DEGREE_LEVELS, DegreeLevel
from models.internships.fit import Fit
from models.internships.postings import Posting
from models.opportunities.openings import why_closed
from models.opportunities.variety import SAME_TEXT, SAME_UNDER_ONE_TITLE, Pick, varied

_FOUR_POINTS = (0.0, 4.0)
_REASONS_KEPT = 150
_ONLY_FOR = {"master": "graduate students", "doctoral": "doctoral students"}


@dataclass(frozen=True)
class Wishes:
    place: str | None = None
    remote: bool | None = None
    exclude: Collection[str] = ()
    avoid: Collection[str] = ()
    degree: DegreeLevel | None = None
    """What the student is studying for, where the record does not show it."""


def why_barred(posting: Posting, transcript: Transcript, degree: DegreeLevel | None) -> str | None:
    """Only what is plain from the posting and the record. Anything less is a caution."""
    if posting.lowest_degree in _ONLY_FOR:
        # The record tells graduate from undergraduate, but not master's from doctoral.
        studying = degree or ("doctoral" if transcript.graduate else "bachelor")
        if DEGREE_LEVELS.index(studying) < DEGREE_LEVELS.index(posting.lowest_degree):
            return f"It is only for {_ONLY_FOR[posting.lowest_degree]}."
    needed, gpa = posting.minimum_gpa, transcript.gpa
    if needed and gpa is not None and round(gpa, 2) < needed:
        comparable = transcript.catalog.institution.grades.bounds == _FOUR_POINTS
        return f"It asks for a GPA of {needed:.2f}, and yours is {gpa:.2f}." if comparable else None
    return None


def cautions(board: Board, row: int, over: Mapping[str, str]) -> list[str]:
    """`over` is the caution for each listing whose season is past."""
    opportunity, posting = board.opportunities[row], board.postings[row]
    found = [over[opportunity.id]] if opportunity.id in over else []
    if posting.stated_deadline and not opportunity.deadline:
        found.append(
            f'Its text gives a deadline of "{posting.stated_deadline}". Check that it is open.'
        )
    if posting.lowest_degree in _ONLY_FOR:
        found.append(f"It is for {_ONLY_FOR[posting.lowest_degree]}.")
    if posting.minimum_gpa:
        found.append(f"It asks for a GPA of {posting.minimum_gpa:.2f}.")
    if posting.needs_authorization:
        found.append("It has a condition on citizenship, clearance or work authorization.")
    if posting.unpaid:
        found.append("It is unpaid.")
    return found


def _with_copies(board: Board, ids: Collection[str]) -> NDArray[np.bool_]:
    """Marks those postings and their copies, lest "not this one" bring up its twin."""
    named = {each.casefold() for each in ids}
    rows = [row for posting, row in board.row.items() if posting.casefold() in named]
    cosines = board.vectors @ board.vectors[rows].T
    marked = np.asarray((cosines >= SAME_TEXT).any(axis=1))
    for row, column in np.argwhere(cosines >= SAME_UNDER_ONE_TITLE):
        marked[row] |= board.jobs[row] == board.jobs[rows[column]]
    return marked


def _lies_in(posting: Posting, place: list[str]) -> bool:
    if place == [place_words("remote")]:
        return posting.setting == "remote"
    return all(part in place_words(posting.place) for part in place)


def select(
    fit: Fit, transcript: Transcript, wishes: Wishes, limit: int, today: date
) -> tuple[list[Pick], dict[str, str]]:
    """The picks, and why each of the best-scoring others was left out."""
    board = fit.matcher.board
    places = [
        [place_words(part) for part in place.split(",") if part.strip()]
        for place in re.split(r";| or | and ", wishes.place or "")
    ]
    avoided = {text: fit.shelf.match(text).about for text in wishes.avoid}
    unwanted = _with_copies(board, (*wishes.exclude, *fit.record.profile.dismissed))

    def why_left_out(row: int) -> str | None:
        opportunity, posting = board.opportunities[row], board.postings[row]
        if why := why_closed(opportunity, fit.record, today):
            return why
        if why := why_barred(posting, transcript, wishes.degree):
            return why
        if unwanted[row]:
            return "You asked to leave it out, or a copy of it."
        if wishes.remote is not None and wishes.remote != (posting.setting == "remote"):
            return "It is not listed as remote." if wishes.remote else "It is remote."
        if wishes.place and not any(_lies_in(posting, place) for place in places):
            return f"It is not listed in {wishes.place}."
        if fit.topic and not fit.topic.about[row]:
            return "It is not about the topic that you asked for."
        return next((f'You asked to avoid "{x}".' for x in avoided if avoided[x][row]), None)

    scores, left_out = fit.total.copy(), dict[str, str]()
    for row in np.argsort(-fit.total).tolist():
        if why := why_left_out(row):
            scores[row] = -np.inf
            if len(left_out) < _REASONS_KEPT:
                left_out[board.opportunities[row].id] = why
    return varied(scores, board.vectors, limit, board.jobs, variety=0.4), left_out
