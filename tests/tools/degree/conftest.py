import csv
import io
from contextlib import closing

import pytest

from tests.conftest import settings_for
from tools.access import Caller
from tools.importing import import_folder
from tools.service import Cairn

INSTITUTION = """
current_term: Fall 2028
seasons: [Spring, Summer, Fall]
optional_seasons: {Summer: 6}
graduate_level: 500
"""
ADVISOR = Caller("advisor", "ADV")
TERMS = ("Fall 2026", "Spring 2027", "Fall 2027", "Spring 2028")


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *rows])
    return text.getvalue()


def courses(entries):
    """From `{code: prerequisites}` or `{code: {column: text}}`. Three credits unless stated."""
    columns = ("credits", "description", "prerequisites", "attributes")
    rows = []
    for code, entry in entries.items():
        cells = {"credits": 3} | (entry if isinstance(entry, dict) else {"prerequisites": entry})
        rows.append([code, f"About {code}", *(cells.get(name, "") for name in columns)])
    return table(f"code title {' '.join(columns)}", rows)


def students(records, programs=None):
    """From `{student: "GEO 101 B; GEO 102 now; RES 390 A 4"}`, one attempt a term."""
    attempts = []
    for student, text in records.items():
        for position, attempt in enumerate(filter(None, text.split(";"))):
            subject, number, grade, *credits = attempt.split()
            term = {"now": "Fall 2028", "later": "Spring 2029"}.get(grade)
            when = [term, ""] if term else [TERMS[min(position, 3)], grade]
            attempts.append([student, f"{subject} {number}", *when, "".join(credits)])
    rows = [[student, (programs or {}).get(student, ""), "ADV"] for student in records]
    return {
        "students.csv": table("student program advisor", rows),
        "transcripts.csv": table("student course term grade credits", attempts),
    }


@pytest.fixture(scope="module")
def campus(request, tmp_path_factory):
    """The module's `FILES`, imported once and untrained."""
    folder = tmp_path_factory.mktemp("files")
    (folder / "programs").mkdir()
    for name, content in request.module.FILES.items():
        (folder / name).write_text(content)
    with closing(Cairn(settings_for(tmp_path_factory.mktemp("home")))) as cairn:
        import_folder(cairn, folder)
        yield cairn


@pytest.fixture
def ask(campus):
    def call(student, tool, caller=None, **arguments):
        result = campus.call(tool, arguments, student=student, caller=caller)
        result.cards()
        return result

    return call
