import pytest

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from tests.data.test_folder import workbook
from tests.tools.test_importing import grades
from tools.access import Caller
from tools.transcript_upload import confirm_transcript, preview_transcript

ME = Caller("student", "me")
CATALOGUE = {
    "institution.yaml": "current_term: Fall 2025\n",
    "courses.csv": "code,title,credits\nMA 110,Calculus I,4\nCS 120,Programming in C,3\n"
    "HI 100,World History,3\n",
}
EXPECTED = [
    ("HI 100", "Fall 2024", "B+"),
    ("MA 110", "Fall 2024", "C"),
    ("CS 120", "Fall 2025", ""),
]
PORTALS = {
    "rows under headings": """Unofficial transcript, printed 2025-10-01
Term: Fall 2024 - Main campus
Subject Course Level Title Grade Credit Hours Quality Points
HI 100 UG World History B+ 3.000 9.99
MA 110 UG Calculus I C 4.000 8.00
Term Totals 7.000 17.99 2.57
Fall 2025
CS 120 UG Programming in C 3.000""",
    "grade between numbers": """2024 Fall Semester
HI100\tWorld History\t3.00\t3.00\tB+\t9.990
MA110\tCalculus I\t4.00\t4.00\tC\t8.000
Dean's list for 2 terms
2025 Fall Semester
CS120\tProgramming in C\t3.00\t0.00\tIP""",
    "a cell a line": "Fall 2024\nHI 100\nWorld History\nB+\n3\nMA 110\nCalculus I\nC\n4\n"
    "Fall 2025\nCS 120\nProgramming in C\nIn progress",
    "dates, flags and notes": """Admit Term: Fall 2023
Term: Fall 2024
HI 100 Main UG World History Since 2001 B+ 3.000 9.99 08/21/2024 to 12/08/2024
Instructor: Grace B
Expected graduation: Spring 2027
MA 110 Main UG Calc I C 4.000 8.00 I
COURSES IN PROGRESS
CS 120 Main UG C Programming I 3 cr""",
    "codes with sections and titles": """Academic Period 2024-2025 Fall (08/21/2024-12/15/2024)
HI 100-02 - World History\tB+\t3.33\t3\t9.99
MA*110*01 Calculus I\tC\t2\t4\t8
Academic Period 2025-2026 Fall
1. CS 120 - Programming in C 3.00 In Progress""",
    "each term after its course": "HI 100\nWorld History\n2024 Fall\nB+\n3.00\nTaken\nMA 110\n"
    "Calculus I\n2024 Fall\nC\n4.00\nTaken\nCS 120\nProgramming in C\n2025 Fall\n3.00",
    "terms in the totals": "HI 100 World History B+ 3.00\nMA 110 Calculus I C 4.00\n"
    "Fall 2024 Totals: 7.00\nCS 120 Programming in C 3.00\n25/FA Totals: 0.00",
    "listed": "fall 24: HI 100 (B+), MA 110 (C)\nFall '25\n- cs 120",
    "typed": "hi 100, fall 2024, b+\nma110, Fall 2024, C\ncs 120, Fall 2025",
}


def lines(cairn, source):
    preview = preview_transcript(cairn, ME, "me", source)
    return [(line.course, line.term, line.grade) for line in preview.lines]


def pdf(text):
    """Tabs mark the cells of a table, which is drawn a column at a time."""
    rows = enumerate(line.split("\t") for line in text.splitlines())
    cells = sorted((x, y, cell) for y, row in rows for x, cell in enumerate(row))
    stream = "".join(
        f"BT /F 9 Tf {40 + 90 * x} {700 - 14 * y} Td ({cell}) Tj ET\n" for x, y, cell in cells
    )
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    parts = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, part in enumerate(parts, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{part}\nendobj\n"
    return f"{body}{table}trailer<</Size 5/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()


@pytest.mark.parametrize("text", PORTALS.values(), ids=PORTALS)
def test_text_from_a_portal_gives_its_attempts(make_cairn, text):
    assert lines(make_cairn(CATALOGUE), text) == EXPECTED


def test_files_give_the_same_attempts(make_cairn, tmp_path):
    cairn = make_cairn(CATALOGUE)
    (tmp_path / "a.pdf").write_bytes(pdf(PORTALS["rows under headings"]))
    (tmp_path / "a.csv").write_text("Course;Semester;Mark\n" + "\n".join(map(";".join, EXPECTED)))
    assert lines(cairn, tmp_path / "a.pdf") == lines(cairn, tmp_path / "a.csv") == EXPECTED


def test_a_pdf_table_is_read_by_its_rows_however_it_was_drawn(make_cairn, tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(PORTALS["grade between numbers"]))
    assert lines(make_cairn(CATALOGUE), tmp_path / "a.pdf") == EXPECTED


def test_a_sheet_with_its_terms_in_headings_reads_like_pasted_text(make_cairn, tmp_path):
    rows = [["Fall 2024"], ["Course", "Grade", "Units"], ["HI 100", "B+", 3], ["MA 110", "C", 4]]
    (tmp_path / "a.xlsx").write_bytes(workbook([*rows, ["Fall 2025"], ["CS 120", "", 3]]))
    assert lines(make_cairn(CATALOGUE), tmp_path / "a.xlsx") == EXPECTED


def test_a_file_of_several_students_is_refused(make_cairn, tmp_path):
    (tmp_path / "a.txt").write_text("Student ID,Course,Grade\n1,HI 100,A\n2,MA 110,C\n")
    with pytest.raises(InvalidInputError, match="several students"):
        lines(make_cairn(CATALOGUE), tmp_path / "a.txt")


def test_what_cannot_be_told_is_left_blank_with_its_doubt(make_cairn):
    text = """Fall 2023    Spring 2024
HI 100 World History 3.0 F    MA 110 Calculus I 4.0 B
Fall 2024
CS 120 Programming in C 3.00 WF
HI 100 World History 3.00 85 A B-
Intersession 2025
MA 110 Calculus I 4.00 A"""
    found = preview_transcript(make_cairn(CATALOGUE), ME, "me", text).lines
    assert [(line.term, line.grade, line.doubt.partition(".")[0]) for line in found] == [
        ("", "F", "The term could be Fall 2023 or Spring 2024"),
        ("", "B", "The term could be Fall 2023 or Spring 2024"),
        ("Fall 2024", "", '"WF" is not a grade on this scale'),
        ("Fall 2024", "", "The grade could be A or B-"),
        ("", "A", "No term was found"),
    ]


def test_a_numeric_grade_is_told_from_the_credits(make_cairn):
    cairn = make_cairn(
        CATALOGUE | {"institution.yaml": "grades: {range: [0, 10]}\ncurrent_term: 2014.1"}
    )
    text = "2013.2\nMA 110 Calculus I 4 7,5\nHI 100 World History 3.00 0.00 2\nCS 120 3 3 3"
    assert [grade for _, _, grade in lines(cairn, text)] == ["7.5", "2", "3"]


def test_nothing_is_stored_until_confirmed(make_cairn):
    cairn = make_cairn(CATALOGUE)
    preview = preview_transcript(cairn, ME, "me", PORTALS["typed"])
    with pytest.raises(NotFoundError):
        grades(cairn, "me")
    confirm_transcript(cairn, ME, "me", preview)
    assert grades(cairn, "me") == {"HI 100": "B+", "MA 110": "C", "CS 120": ""}


def test_a_timetable_is_not_taken_for_a_transcript(make_cairn):
    with pytest.raises(InvalidInputError, match="no grades"):
        lines(make_cairn(CATALOGUE), "Fall 2025\nCS 120 MWF 09:00 Hall 2\nHI 100 TR 10:00 Room 14")


def test_a_record_that_the_registrar_has_named_is_closed_to_its_student(make_cairn):
    cairn = make_cairn(CATALOGUE)
    preview = preview_transcript(cairn, ME, "me", PORTALS["typed"])
    confirm_transcript(cairn, ME, "me", preview)
    make_cairn({"transcripts.csv": "student,course,term,grade\nme,HI 100,Fall 2024,F\n"})
    for caller, student in ((ME, "me"), (Caller("student", "ME"), "ME"), (ME, "other")):
        with pytest.raises(AccessDeniedError):
            confirm_transcript(cairn, caller, student, preview)
    assert grades(cairn, "me")["HI 100"] == "F"
