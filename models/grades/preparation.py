"""What a student can do before a course, from their own record."""

from data.catalog import Catalog
from data.codes import with_title
from data.grading import Status
from data.records import Attempt, StudentRecord
from data.rules import courses_named
from models.grades.forecast import Contribution

_WEAK = -0.3
"""The z-score below which a grade is worth going back to."""
_NOTICEABLE = 0.01
"""As a share of the grade scale."""
_MOST = 4


def latest_attempts(catalog: Catalog, record: StudentRecord) -> dict[str, Attempt]:
    """By canonical code, leaving out mere registrations."""
    held = (each for each in record.attempts if each.status is not Status.PLANNED)
    return {catalog.canonical(each.course): each for each in held}


def preparation(
    catalog: Catalog,
    record: StudentRecord,
    code: str,
    standings: dict[str, float],
    contributions: list[Contribution],
) -> list[str]:
    rules, latest = catalog.courses[code].rules, latest_attempts(catalog, record)
    advice: dict[str, str] = {}
    for attempt in record.attempts:
        if attempt.course in catalog.twins(code) and attempt.status is Status.FAILED:
            advice[attempt.course] = (
                f"Go over your earlier attempt ({attempt.grade}) with the instructor or a tutor."
            )
    strong = []
    for named in (*courses_named(rules.prerequisite), *rules.recommended):
        taken = latest.get(catalog.canonical(named))
        if taken is None:
            if named in rules.recommended and named in catalog.courses:
                advice[named] = f"The catalogue recommends {_titled(catalog, named)} first."
            continue
        title = _titled(catalog, taken.course)
        if taken.status is Status.IN_PROGRESS:
            advice[taken.course] = f"Finish {title} well: {code} builds on it."
        elif taken.status is Status.FAILED or standings.get(taken.course, 0) < _WEAK:
            advice[taken.course] = (
                f"Review {title}: {code} builds on it, and you got {taken.grade}."
            )
        elif taken.status is Status.PASSED:
            strong.append(taken.course)
    bottom, top = catalog.institution.grades.bounds
    for part in contributions:
        if (
            part.course
            and part.related
            and part.value < -_NOTICEABLE * (top - bottom)
            and standings.get(part.course, 0) < _WEAK
        ):
            title = _titled(catalog, part.course)
            advice.setdefault(part.course, f"Brush up on {title}, which is related to {code}.")
    if not advice and strong:
        return [f"Your grades in {', '.join(dict.fromkeys(strong))} show no gap to close first."]
    return list(advice.values())[:_MOST] or [
        "Read the syllabus early, and treat the first assignment as a check of where you stand."
    ]


def _titled(catalog: Catalog, code: str) -> str:
    title = catalog.courses[code].title
    return with_title(code, title)
