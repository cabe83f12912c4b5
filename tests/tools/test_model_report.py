import pytest

from data.errors import AccessDeniedError
from tests.models.grades.cohorts import cohort_files
from tools.access import Caller
from tools.model_report import model_report

ADMIN = Caller("admin", "root")


def test_it_reports_error_by_group_and_hides_small_groups(make_cairn):
    regions = ["north"] * 30 + ["south"] * 28 + ["island"] * 2
    rows = [f"person{n},{'MATHS' if n < 20 else 'ARTS'},{x}" for n, x in enumerate(regions)]
    students = {"students.csv": "\n".join(["student,program,region", *rows])}
    report = model_report(make_cairn(cohort_files(60) | students), ADMIN)
    tables = {table.title: table.rows for table in report.tables}
    assert [row["group"] for row in tables["Error by region"]] == ["north", "south"]
    assert [row["group"] for row in tables["Error by program"]] == ["ARTS", "MATHS"]
    assert "Calibration of the default" in tables and "Error by term" in tables
    assert "person" not in repr(report) and "island" not in repr(report)


def test_a_handful_of_students_get_no_figures(make_cairn):
    report = model_report(make_cairn(cohort_files(4)), ADMIN)
    assert report.tables == [] and "5 or more students" in report.notes[0]


@pytest.mark.parametrize("role", ["student", "advisor"])
def test_it_is_for_administrators(cairn, role):
    with pytest.raises(AccessDeniedError):
        model_report(cairn, Caller(role, "x"))
