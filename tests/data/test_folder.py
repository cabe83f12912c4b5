import io
import zipfile

import pytest

from data import limits
from data.errors import InvalidInputError
from data.readers.folder import read_import

COURSES = "code,title,credits\nCS\u00a0101,Programação,3\nMA 110,Cálculo,4\n"
CLEAN = (
    "student,course,term,grade,credits\n007,CS 101,Fall 2024,A-,3.5\n007,MA 110,Spring 2025,,4\n"
)
ATTEMPTS = [("007", "CS 101", "Fall 2024", "A-", 3.5), ("007", "MA 110", "Spring 2025", "", 4)]


def attempts(dataset):
    label = dataset.catalog.calendar.label
    return [(*row[:2], label(row[2]), *row[3:]) for row in dataset.attempts.rows()]


def workbook(rows, sheets="A"):
    def cell(value):
        text = f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return text if isinstance(value, str) else f"<c><v>{value}</v></c>"

    body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r" Type="{}/{}" Target="{}"/></Relationships>'
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("_rels/.rels", link.format(kind, "officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", link.format(kind, "worksheet", "s.xml"))
        named = "".join(f'<sheet name="{name}" r:id="r"/>' for name in sheets)
        book = f'<workbook xmlns:r="{kind}"><sheets>{named}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/s.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
    return content.getvalue()


SAVED = {
    "clean": ("transcripts.csv", CLEAN),
    "semicolons": ("transcripts.csv", CLEAN.replace(",", ";").replace("3.5", "3,5")),
    "unicode text": ("Transcripts.TXT", CLEAN.replace(",", "\t").encode("utf-16")),
    "windows": ("transcripts.csv", CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
    "title and gaps": ("transcripts.csv", f"Registrar, 2025\n\n{CLEAN},,,,\n\nTotal,,,,7.5\n"),
    "footer": ("transcripts.csv", f"{CLEAN}2 rows selected.\nReport generated on 2025-10-01\n"),
    "case and spaces": (
        "transcripts.csv",
        'STUDENT , Course,Term,Grade,Credits\n="007",cs101 , FA24,a- ,3.5\n007,ma-110,sp25,N/A,4',
    ),
    "registrar's headers": (
        "transcripts.csv",
        "Student ID,Course ID,Subject,Catalog Nbr,Year,Semester,Mark,Units\n"
        "007,88,CS,101,2024,Fall,A-,3.5\n007,89,MA,110,2025,Spring,,4\n",
    ),
    "PeopleSoft": (
        "transcripts.csv",
        "ENRL_QUERY,3\nA.EMPLID,A.STRM,Term Descr,A.SUBJECT,A.CATALOG_NBR,A.CRSE_GRADE_OFF,"
        "A.UNT_TAKEN,A.STDNT_ENRL_STATUS\n007,2248,2024 Fall,CS, 101,A-,3.500,E\n"
        "007,2252,2025 Spring,MA, 110,,4.000,E\n007,2252,2025 Spring,CS, 101,,3.000,D\n",
    ),
    "Banner": (
        "transcripts.csv",
        "SPRIDEN_ID,TERM_DESC,SHRTCKN_SUBJ_CODE,SHRTCKN_CRSE_NUMB,"
        "SHRTCKG_GRDE_CODE_FINAL,SHRTCKG_CREDIT_HOURS\n"
        "007,Fall 2024,CS,101,A-,3.5\n007,Spring 2025,MA,110,IP,4\n",
    ),
    "Workday": (
        "transcripts.csv",
        "Student,Course Section,Academic Period,Grade,Units,Registration Status\n"
        "Pat Lee (007),CS 101-02 - Programming,2024-2025 Fall Semester,A-,3.5,Completed\n"
        "Pat Lee (007),MA 110 - Calculus,2024-2025 Spring Semester,,4,Registered\n"
        "Pat Lee (007),CS 101 - Programming,2024-2025 Spring Semester,,4,Waitlisted\n",
    ),
    "workbook": (
        "transcripts.xlsx",
        workbook([["Export"], ["student", "course", "term", "grade", "credits"], *ATTEMPTS]),
    ),
}


@pytest.mark.parametrize(("name", "content"), SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(make_dataset, name, content):
    dataset = make_dataset({"courses.csv": COURSES, name: content})
    assert attempts(dataset) == ATTEMPTS
    assert list(dataset.catalog.courses) == ["CS 101", "MA 110"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_survive_each_usual_encoding(make_dataset, encoding):
    dataset = make_dataset({"courses.csv": COURSES.encode(encoding)})
    assert dataset.catalog.course("cs101").title == "Programação"


def test_the_institution_names_its_own_headers_and_encoding(make_dataset):
    dataset = make_dataset(
        {
            "institution.yaml": "encoding: cp1251\ncolumns: {courses: {code: Шифр, title: Имя}}",
            "courses.csv": "Шифр;Имя\nCS 1;Логика\n".encode("cp1251"),
        }
    )
    assert dataset.catalog.course("CS 1").title == "Логика"


FAULTS = {
    "row 3, column grade: .Z. is not a grade": {"transcripts.csv": CLEAN.replace(",,", ",Z,")},
    "row 2, column term: .Foo 2024. is not a term": {
        "transcripts.csv": CLEAN.replace("Fall", "Foo")
    },
    "row 2: it has 6 cells under 5 headers": {"transcripts.csv": CLEAN.replace("3.5", "3,5")},
    "row 3, column student: this cell may not be empty": {
        "transcripts.csv": CLEAN.replace("007,MA", ",MA")
    },
    "quotation mark": {"transcripts.csv": CLEAN.replace("A-", '"A-')},
    'has no "student" column': {"transcripts.csv": "course,days,room\nCS 101,MWF,12\n"},
    "only in leading zeros": {"students.csv": "student\n7\n", "transcripts.csv": CLEAN},
    "rounded this id": {"students.csv": "student\n1.23457E+11\n"},
    "an earlier row gives ma110 another value": {"courses.csv": COURSES + "ma110,Other,4\n"},
    "two columns are headed": {"transcripts.csv": "student,course,grade,Grade\n1,CS 101,A,B\n"},
    "are the same table": {"courses.csv": COURSES, "courses.tsv": COURSES},
    "institution.yaml, line 2": {"institution.yaml": "name: X\n\tretakes: replace"},
    "institution.yaml, retakes": {"institution.yaml": "retakes: best"},
    "nests too deeply": {"institution.yaml": "name: " + "[" * 100 + "]" * 100},
    "not a readable workbook": {"courses.xlsx": "code,title"},
    "on several sheets": {"courses.xlsx": workbook([["code"], ["CS 1"]], sheets="AB")},
    '"OFFCL_GRD" looks like one': {"transcripts.csv": "student,course,OFFCL_GRD\n1,CS 101,F\n"},
    '"Outcome" looks like one': {"transcripts.csv": "student,course,Outcome\n1,CS 101,F\n"},
    'Also unread in this column: "Z"': {
        "transcripts.csv": CLEAN.replace("A-", "Y").replace(",,", ",Z,")
    },
    "row 2, column credits: .3-Jan. is not": {"courses.csv": "code,credits\nCS 1,3-Jan\n"},
    "row 2, column technical: .7. is not between 1 and 5": {
        "participations.csv": "student,opportunity,technical\n1,R1,7\n"
    },
    "nothing to import": {"notes.doc": "x"},
}


@pytest.mark.parametrize(("message", "files"), FAULTS.items(), ids=FAULTS)
def test_a_fault_is_named_with_its_place(make_dataset, message, files):
    with pytest.raises(InvalidInputError, match=message):
        make_dataset(files)


def test_an_oversized_file_is_refused_unread(write_folder):
    folder = write_folder({"courses.csv": COURSES})
    with (folder / "courses.csv").open("ab") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InvalidInputError, match="over the limit"):
        read_import(folder)


def test_what_only_a_transcript_names_is_created_and_reported(write_folder):
    folder = write_folder({"transcripts.csv": "student,course,grade,room\nU1,XY 1,7.5,B2\n"})
    reading = read_import(folder)
    assert not reading.dataset.catalog.course("xy1").listed
    assert reading.dataset.students["student"].to_list() == ["U1"]
    assert {(each.kind, each.subject) for each in reading.findings} >= {
        ("Course not in the catalogue", "XY 1"),
        ("Student not in students.csv", "U1"),
        ("Column not used", "transcripts.csv"),
        ("Grade scale assumed", "institution.yaml"),
    }


def test_titles_and_credits_lose_their_markup_and_units(make_dataset):
    files = {"courses.csv": "code,title,credits\nCS 1,Bits &amp; Bytes,3 OR 4 hours.\n"}
    course = make_dataset(files).catalog.course("CS 1")
    assert (course.title, course.credits) == ("Bits & Bytes", "3 or 4")


def test_a_catalogue_export_keeps_its_ranges_titles_and_every_attribute(make_dataset):
    rows = "Course Listing,Min Units,Max Units,Course Tags\n" + "".join(
        f"CS 101 - Logic: A Start,1,4,{tag}\n" for tag in ("Writing", "Lab")
    )
    course = make_dataset({"courses.csv": rows}).catalog.course("CS 101")
    assert (course.title, course.credits) == ("Logic: A Start", "1 to 4")
    assert course.attributes == ("Writing", "Lab")


def test_the_lines_of_a_prerequisite_cell_stay_apart(make_dataset):
    files = {"courses.csv": 'code,prerequisites\nCS 300,"CS 101\nJunior standing or\nCS 200"\n'}
    course = make_dataset(files).catalog.course("CS 300")
    assert course.prerequisites == "CS 101; Junior standing or CS 200"


def test_contact_hours_are_not_credits(make_dataset):
    assert (
        make_dataset({"courses.csv": "code,credits\nCS 1,4 (3-2)\n"}).catalog.credits("CS 1") == 4
    )


def test_a_student_s_programs_may_stand_in_several_rows_and_columns(make_dataset):
    files = {
        "institution.yaml": "term_codes: {YYYY10: Fall -1}",
        "students.csv": "ID,First Name,Last Name,Major,Minor,Catalog Term\n"
        "1,Pat,Lee,CS,,202510\n1,Pat,Lee,MA,ART,202510\n",
    }
    record = make_dataset(files).records()["1"]
    assert (record.name, record.catalog_year) == ("Pat Lee", 2024)
    assert record.programs == ("CS", "MA", "ART")


def test_a_fail_that_earned_no_credits_keeps_its_weight(make_dataset):
    files = {"courses.csv": COURSES, "transcripts.csv": "student,course,grade,credits\n1,MA110,F,0"}
    assert make_dataset(files).records()["1"].attempts[0].credits == 4


def test_a_timetable_loses_its_cancelled_sections_and_splits_its_times(make_dataset):
    rows = (
        "Course,Term,Days,Time,Class Status\nCS 101,Fall 2025,M-W-F,1:00-1:50 PM,Active\n"
        "CS 101,Fall 2025,TR,11:00-12:15 pm,Active\nMA 110,Fall 2025,TBA,TBA,Cancelled Section\n"
    )
    offerings = make_dataset({"courses.csv": COURSES, "offerings.csv": rows}).catalog.offerings
    assert offerings.select("days", "start", "end").rows() == [
        ("MWF", "13:00", "13:50"),
        ("TR", "11:00", "12:15"),
    ]


def test_what_would_quietly_mislead_is_reported(write_folder):
    files = {
        "courses.csv": "code,credits,RQRMNT_TEXT\nCS 101,3,MA 110\n",
        "transcripts.csv": "student,course,term,grade\n1,CS 101,202510,A\n",
    }
    kinds = {finding.kind for finding in read_import(write_folder(files)).findings}
    assert kinds >= {"Column not found", "Terms look like codes"}


def test_a_nested_pool_that_matches_no_course_is_reported(write_folder):
    program = "code: P\nname: P\nrequirements:\n- {name: R, all: [{courses: 1, from: [ZZ 4xx]}]}"
    reading = read_import(write_folder({"courses.csv": COURSES, "programs/p.yaml": program}))
    assert "R: ZZ 4xx" in [finding.detail for finding in reading.findings]
