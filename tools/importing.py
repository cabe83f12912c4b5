"""Imports a folder: all of it, or none."""

from dataclasses import asdict, dataclass
from pathlib import Path

from filelock import FileLock

from data.findings import Finding
from data.progress import report
from data.readers.folder import Held, read_import
from data.storage.catalog import load_catalog, save_catalog
from data.storage.cohort import grades_given, load_students, save_cohort
from data.storage.facts import fact, new_revision, set_fact
from data.storage.records import set_own_records
from tools.service import Cairn


@dataclass(frozen=True)
class ImportReport:
    rows: dict[str, int]
    """By file."""
    findings: list[Finding]

    def by_kind(self) -> dict[str, list[Finding]]:
        grouped: dict[str, list[Finding]] = {}
        for finding in self.findings:
            grouped.setdefault(finding.kind, []).append(finding)
        return grouped


def import_folder(
    cairn: Cairn,
    folder: Path,
    *,
    preview: bool = False,
    replace_transcripts: bool = False,
    official: bool = True,
) -> ImportReport:
    """With `preview`, reads and checks everything and stores nothing.

    An `official` import makes the records that it names the institution's, which their students
    can then no longer edit.
    """
    with FileLock(cairn.settings.folder() / "import.lock"):
        with cairn.database.read() as session:
            held = Held(
                load_catalog(session),
                load_students(session),
                fact(session, "attended", []),
                fact(session, "listed", []),
                grades_given(session),
            )
        reading = read_import(folder, held)
        if held.students["simulated"].any() and not reading.dataset.attempts.is_empty():
            advice = "`cairn simulate --remove` takes them out of the data and the models"
            reading.findings.insert(
                0, Finding("Simulated students are stored too", "students", advice)
            )
        outcome = ImportReport(reading.rows, reading.findings)
        if not preview:
            report("Storing")
            with cairn.database.write() as session:
                save_catalog(session, reading.dataset.catalog)
                save_cohort(session, reading.dataset, replace_transcripts)
                named = {
                    *reading.dataset.students["student"],
                    *reading.dataset.attempts["student"].unique(),
                }
                set_own_records(session, named, own=not official)
                if official:
                    set_fact(session, "import_report", asdict(outcome))
                # Whatever is imported may be real, so it never opens without a sign-in.
                set_fact(session, "demo", False)
                new_revision(session)
    return outcome


def last_import(cairn: Cairn) -> ImportReport:
    with cairn.database.read() as session:
        stored = fact(session, "import_report", {"rows": {}, "findings": []})
    return ImportReport(stored["rows"], [Finding(**each) for each in stored["findings"]])
