"""Exports or erases all that is held about one student."""

from typing import Any

from pydantic_core import to_jsonable_python

from data.errors import AccessDeniedError, NotFoundError
from data.storage.everything import delete_rows_about, rows_about
from data.storage.facts import fact, new_revision, set_fact
from data.versions import discard
from tools.access import Caller, require_role
from tools.service import Cairn
from tools.training import MODELS, train
from tools.transcript_upload import may_keep_record


def export_student(cairn: Cairn, caller: Caller, student: str) -> dict[str, Any]:
    """Every stored row about the student, by table, ready for JSON.

    A student's own copy lacks their advisors' conversations, in which others may be named.
    """
    require_role(caller, "student")
    record = cairn.context(caller, student, "export").record
    with cairn.database.read() as session:
        rows: dict[str, Any] = to_jsonable_python(rows_about(session, record.id))
    if caller.role == "student":
        rows["conversation"] = [x for x in rows["conversation"] if x["caller"] == str(caller)]
        own = {conversation["id"] for conversation in rows["conversation"]}
        rows["exchange"] = [x for x in rows["exchange"] if x["conversation"] in own]
    return rows


def erase_student(cairn: Cairn, caller: Caller, student: str) -> None:
    """Deletes the student's rows, and refits every trained model without them."""
    require_role(caller, "student", "admin")
    if caller.role == "student" and not may_keep_record(cairn, caller, student):
        raise AccessDeniedError(
            "This record is the institution's. Ask an administrator to erase it."
        )
    campus = cairn.campus
    trained = [name for name in MODELS if campus.version(name)]
    with cairn.database.write() as session:
        if not delete_rows_about(session, student):
            raise NotFoundError(f"There is no student {student[:40]}.")
        if report := fact(session, "import_report"):
            findings = [each for each in report["findings"] if each["subject"] != student]
            set_fact(session, "import_report", report | {"findings": findings})
        new_revision(session)
    cairn.database.flush_journal()
    if trained:
        train(cairn.database, campus, trained)
    for name in trained:
        discard(cairn.settings.folder("models", name), keep_current=True)
