"""Missing, late and falling work in the courses that a student is taking now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import Literal

from data.prose.wording import listed
from data.terms import Calendar

Kind = Literal["missing", "late", "falling", "inactive"]
Event = tuple[date, str, str, float | None]
"""Date, kind, item and score."""

_RECENT = timedelta(days=28)
_SILENCE = timedelta(days=14)
_GRACE = {"due": timedelta(0), "expected": timedelta(days=3)}
_FALL = 15


@dataclass(frozen=True)
class LmsWarning:
    course: str
    kind: Kind
    text: str


@dataclass(frozen=True)
class Coverage:
    """How far a course's rows reach. Work is judged as of then, however old the export is."""

    last_day: date
    last_view: date | None


def term_window_opens(calendar: Calendar) -> date | None:
    """A day safely before the current term began, taking the regular terms to share the year."""
    year = calendar.year(calendar.current)
    if year is None:
        return None
    season = calendar.season(calendar.current)
    seasons = calendar.regular_seasons if season in calendar.regular_seasons else calendar.seasons
    place = seasons.index(season) if season in seasons else 0
    return date(year, 1 + 12 * place // len(seasons), 1) - timedelta(weeks=3)


def _day(day: date) -> str:
    return f"{day.day} {day:%B}"


def _named(items: Sequence[str]) -> str:
    shown = [item[:60] or "a piece of work" for item in items[:3]]
    return listed([*shown, *([f"{len(items) - 3} more"] if len(items) > 3 else [])])


def course_warnings(
    course: str, events: Sequence[Event], coverage: Coverage, calendar: Calendar
) -> Iterator[LmsWarning]:
    """From one student's rows in one course. Those of an earlier attempt are passed over."""
    today = coverage.last_day
    opens = term_window_opens(calendar) or today - timedelta(weeks=20)
    deadlines: dict[str, dict[str, date]] = defaultdict(dict)
    submitted: dict[str, date] = {}
    scores: dict[str, float] = {}
    marked, present = set(), []
    current = sorted((each for each in events if each[0] >= opens), key=lambda each: each[:3])
    for day, kind, item, score in current:
        if kind in _GRACE:
            deadlines[item][kind] = day
        elif kind == "submitted":
            submitted.setdefault(item, day)
        elif kind == "graded" and score != 0:
            marked.add(item)  # Work can be handed in on paper; a zero is how its absence is marked.
        if kind in ("submitted", "graded") and score is not None:
            scores[item or str(day)] = score
        if kind in ("view", "submitted"):
            present.append(day)

    missing: dict[str, list[str]] = defaultdict(list)
    late = []
    for item, stated in deadlines.items():
        kind = "due" if "due" in stated else "expected"
        deadline = stated[kind] + _GRACE[kind]
        if item in submitted:
            if submitted[item] > deadline and today - submitted[item] <= _RECENT:
                late.append(item)
        elif item not in marked and deadline < today:
            missing[kind].append(item)
    for kind, items in missing.items():
        why = "past due" if kind == "due" else "though most of the class has"
        text = f"{_named(items)} not handed in as of {_day(today)}, {why}"
        yield LmsWarning(course, "missing", f"{course}: {text}.")
    if late:
        yield LmsWarning(course, "late", f"{course}: {_named(late)} handed in late.")
    marks = list(scores.values())
    if len(marks) >= 4 and (before := fmean(marks[:-2])) - (now := fmean(marks[-2:])) >= _FALL:
        text = f"the last two scores average {now:.0f}, down from {before:.0f}"
        yield LmsWarning(course, "falling", f"{course}: {text}.")
    # Silence means something only where visits are logged, and went on for others.
    if (
        current
        and coverage.last_view
        and coverage.last_view - max(present, default=current[0][0]) >= _SILENCE
    ):
        since = f"since {_day(max(present))}" if present else "this term"
        yield LmsWarning(course, "inactive", f"{course}: no activity on the course site {since}.")
