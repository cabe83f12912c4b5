"""The earliest graduation, for tools that compare one future with another."""

from collections.abc import Mapping

from models.degree.planning.request import Request
from models.degree.transcript import Transcript

_SECONDS = 3


def graduation(transcript: Transcript, failing: Mapping[str, int] | None = None) -> int | None:
    """The current term where nothing is left; None where no plan completes the programs."""
    from models.degree.planning.planner import earliest_graduation

    if not transcript.programs:
        return None
    request = Request(transcript.programs, failing=failing or {}, seconds=_SECONDS)
    outcome = earliest_graduation(transcript, request)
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
