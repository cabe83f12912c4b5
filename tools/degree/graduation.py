"""The earliest graduation, for tools that compare one future with another."""

from collections.abc import Mapping
from dataclasses import replace

from data.prose.wording import listed
from models.degree.planning.request import Request
from models.degree.transcript import Transcript
from models.degree.wording import count
from tools.degree.record import first_term

_SECONDS = 3


def graduation(transcript: Transcript, failing: Mapping[str, int] | None = None) -> int | None:
    """The current term where nothing is left; None where no plan completes the programs."""
    return _earliest(transcript, Request(transcript.programs, failing=failing or {}))


def _earliest(transcript: Transcript, request: Request) -> int | None:
    from models.degree.planning.planner import earliest_graduation

    if not transcript.programs:
        return None
    outcome = earliest_graduation(transcript, replace(request, seconds=_SECONDS))
    if outcome.terms is None or outcome.reasons:
        return None
    return max(outcome.terms, default=transcript.catalog.calendar.current)


def terms_between(transcript: Transcript, first: int, last: int) -> int:
    """In regular terms; negative where `last` comes first."""
    if last < first:
        return -terms_between(transcript, last, first)
    terms = 0
    while first < last:
        first, terms = transcript.catalog.calendar.after(first), terms + 1
    return terms


def shift_in_words(terms: int) -> str:
    return f"{count(abs(terms), 'term')} {'later' if terms > 0 else 'sooner'}"


def cost_of_wishes(transcript: Transcript, request: Request, end: int) -> str:
    """How a plan that ends in `end` compares with one made without the student's conditions."""
    plain = Request(request.programs, graduate_by=request.graduate_by, seconds=request.seconds)
    if request == plain or (otherwise := graduation(transcript)) is None:
        return ""
    if end == otherwise:
        return "That is when you would finish anyway."
    label = transcript.catalog.calendar.label(otherwise)
    shift = shift_in_words(terms_between(transcript, otherwise, end))
    return f"That is {shift} than {label}, when you would otherwise finish."


def with_optional_seasons(transcript: Transcript, request: Request, end: int) -> str:
    """Whether summers and the like would bring graduation forward."""
    calendar = transcript.catalog.calendar
    seasons = tuple(x for x in calendar.seasons if x in calendar.optional)
    if request.seasons or not seasons:
        return ""
    sooner, names = _earliest(transcript, replace(request, seasons=seasons)), listed(seasons)
    if sooner is None:
        return ""
    if sooner < end:
        return f"With {names} terms too, you could finish in {calendar.label(sooner)}."
    return f"{names} terms would not make it sooner."


def term_number(transcript: Transcript, end: int) -> int:
    """Which of the student's regular terms `end` would be, counting from their first here."""
    first = first_term(transcript) or transcript.catalog.calendar.next
    return terms_between(transcript, first, end) + 1
