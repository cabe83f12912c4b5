import json
from contextlib import closing

import pytest
from sqlalchemy import select

from agent.chat import Chat
from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from data.tables import metadata
from tests.conftest import settings_for
from tests.tools.test_importing import FILES, contents
from tools.access import OPERATOR, Caller
from tools.backup import back_up, restore
from tools.doctor import check_setup
from tools.exporting import export_folder
from tools.importing import import_folder
from tools.personal_data import erase_student, export_student
from tools.service import Cairn
from tools.training import train


@pytest.fixture
def empty(tmp_path):
    with closing(Cairn(settings_for(tmp_path / "empty"))) as opened:
        yield opened


def every_row(cairn):
    with cairn.database.read() as session:
        rows = {
            table.name: session.connection()
            .execute(select(table).order_by(*table.primary_key))
            .all()
            for table in metadata().sorted_tables
        }
    return rows | {"fact": sorted(row for row in rows["fact"] if row.name != "revision")}


def test_a_backup_restores_every_row_and_the_models(demo, empty, tmp_path):
    shown = demo.call("recommend_courses", student="D1")
    back_up(demo, tmp_path / "backup.zip")
    restore(empty, tmp_path / "backup.zip")
    assert every_row(empty) == every_row(demo)
    assert empty.call("recommend_courses", student="D1").items == shown.items


def test_a_restore_never_overwrites_unasked_or_from_a_broken_file(make_cairn, tmp_path):
    cairn, saved = make_cairn(FILES), tmp_path / "backup.zip"
    back_up(cairn, saved)
    before = every_row(cairn)
    with pytest.raises(InvalidInputError, match="--replace"):
        restore(cairn, saved)
    saved.write_bytes(saved.read_bytes()[:-100])
    with pytest.raises(InvalidInputError, match="not a whole"):
        restore(cairn, saved, replace=True)
    assert every_row(cairn) == before


def test_the_demo_exports_and_imports_as_itself(demo, empty, tmp_path):
    export_folder(demo, tmp_path / "out")
    import_folder(empty, tmp_path / "out")
    assert contents(empty) == contents(demo)
    assert empty.campus.simulated


def test_exported_text_is_no_formula_and_reads_back(make_cairn, empty, tmp_path):
    cairn = make_cairn(FILES | {"students.csv": "student,name,=cohort\nS1,=1+1,@a\nS2,Two,-3\n"})
    export_folder(cairn, tmp_path / "out")
    written = (tmp_path / "out" / "students.csv").read_text()
    assert ",'=1+1," in written
    assert ",'=cohort" in written
    import_folder(empty, tmp_path / "out")
    assert contents(empty) == contents(cairn)


def test_erasure_leaves_no_trace_in_any_file(make_cairn):
    renamed = {name: text.replace("S2", "ZQ99ZQ") for name, text in FILES.items()}
    cairn = make_cairn(renamed | {"students.csv": "student\nS1\n"})
    train(cairn.database, cairn.campus, ["grades"])
    cairn.call("update_profile", {"interests": ["falconry"]}, student="ZQ99ZQ")
    assert "falconry" in json.dumps(export_student(cairn, Caller("student", "ZQ99ZQ"), "ZQ99ZQ"))
    trained = cairn.settings.folder("models", "grades") / cairn.campus.version("grades")

    erase_student(cairn, Caller("admin", "root"), "ZQ99ZQ")

    stored = b"".join(
        path.read_bytes() for path in cairn.settings.home.rglob("*") if path.is_file()
    )
    assert b"ZQ99ZQ" not in stored
    assert b"falconry" not in stored
    assert not trained.exists()
    assert cairn.call("predict_grade", {"course": "CS 201"}, student="S1").student == "S1"
    with pytest.raises(NotFoundError):
        export_student(cairn, OPERATOR, "ZQ99ZQ")


@pytest.mark.parametrize("caller", [Caller("student", "S1"), Caller("advisor", "A2")])
def test_nobody_else_exports_or_erases_a_record(make_cairn, caller):
    cairn = make_cairn(FILES)
    for operation in (export_student, erase_student):
        with pytest.raises(AccessDeniedError):
            operation(cairn, caller, "S2")


def test_a_students_export_has_their_own_conversations_and_not_their_advisors(make_cairn):
    cairn, student = make_cairn(FILES), Caller("student", "S2")
    for caller, message in ((student, "my gpa?"), (Caller("advisor", "A2"), "gpa? S1 got an F")):
        Chat(cairn).ask(caller, "S2", message)
    exported = json.dumps(export_student(cairn, student, "S2"))
    assert "my gpa?" in exported
    assert "got an F" not in exported
    assert "got an F" in json.dumps(export_student(cairn, OPERATOR, "S2"))


def test_the_doctor_names_what_is_missing(demo):
    assert [each.part for each in check_setup(demo.settings) if not each.ok] == ["language model"]
    (demo.settings.folder("models", "ranking") / "CURRENT").unlink()
    (failed,) = (each for each in check_setup(demo.settings) if each.essential and not each.ok)
    assert (failed.part, "cairn train" in failed.detail) == ("ranking model", True)
