"""Adds a simulated cohort to the stored catalogue, or takes it away again."""

from dataclasses import dataclass, replace

import polars as pl
from filelock import FileLock
from sqlalchemy import delete, func, select
from sqlmodel import Session

from data.errors import InvalidInputError
from data.progress import report
from data.storage.cohort import load_cohort, load_students, save_cohort
from data.storage.facts import new_revision, set_fact
from data.storage.frames import ATTEMPTS, STUDENTS
from models.complexity.outcomes import FEWEST_STUDENTS
from tools.service import Cairn
from tools.training import MODELS, train


@dataclass(frozen=True)
class Simulated:
    students: int
    attempts: int
    real_transcripts: int
    """Those that the simulated ones now stand beside."""


def _real_transcripts(session: Session) -> int:
    attempts, students = ATTEMPTS.table, STUDENTS.table
    query = (
        select(func.count(attempts.c.student.distinct()))
        .join_from(attempts, students, attempts.c.student == students.c.student)
        .where(~students.c.simulated)
    )
    return session.connection().execute(query).scalar_one()


def _remove(session: Session) -> int:
    """Their other rows go with them, by cascade."""
    students = STUDENTS.table
    return session.connection().execute(delete(students).where(students.c.simulated)).rowcount


def add_cohort(
    cairn: Cairn, students: int, seed: int, *, mix: bool = False, personas: bool = False
) -> Simulated:
    """Replaces any earlier simulated cohort. `personas` gives the demo's own students LMS rows."""
    from models.simulation.cohort import simulate
    from models.simulation.lms import persona_events

    with FileLock(cairn.settings.folder() / "import.lock"):
        catalog = cairn.campus.catalog
        with cairn.database.read() as session:
            transcripts = _real_transcripts(session)
            real = load_students(session).filter(~pl.col("simulated"))["student"].to_list()
            own = load_cohort(session, catalog, real, lms=False) if personas else None
        if transcripts >= FEWEST_STUDENTS and not mix:
            raise InvalidInputError(
                f"This home folder holds {transcripts:,} real transcripts, and simulated students "
                "would distort what the models learn from them. Simulate in another CAIRN_HOME, "
                "or add --mix if that is what you want."
            )
        cohort = simulate(catalog, students, seed)
        if clash := set(map(str.upper, real)).intersection(cohort.students["student"]):
            raise InvalidInputError(
                f"The id {min(clash)} belongs to a real student. Simulate in another CAIRN_HOME."
            )
        if own:
            cohort = replace(cohort, events=pl.concat([cohort.events, persona_events(own, seed)]))
        report("Storing")
        with cairn.database.write() as session:
            _remove(session)
            save_cohort(session, cohort)
            new_revision(session)
    return Simulated(students, cohort.attempts.height, transcripts)


def remove_cohort(cairn: Cairn) -> int:
    """Refits the trained models without the simulated students, and returns their number."""
    campus = cairn.campus
    with FileLock(cairn.settings.folder() / "import.lock"), cairn.database.write() as session:
        removed = _remove(session)
    if campus.simulated:
        if trained := [name for name in MODELS if campus.version(name)]:
            train(cairn.database, campus, trained)
        # Answers keep their label until no model rests on the cohort.
        with cairn.database.write() as session:
            set_fact(session, "simulated", False)
            new_revision(session)
    return removed
