"""Each job runs in a process of its own, which is killed or runs out of room partway."""

import shutil
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from data import database
from data.storage.enrichments import load_enrichments
from tests.tools.test_importing import FILES, contents
from tools.service import Cairn
from tools.training import train

PRELUDE = """
import os, resource, signal
from ui.cli.main import main
def die(*_, **__):
    os.kill(os.getpid(), signal.SIGKILL)
def fill_disk(room):
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
"""
MORE = {
    "courses.csv": "code,title\nCS 101,Renamed\n",
    "transcripts.csv": "student,course,term,grade\n"
    + "".join(f"N{number},CS 101,Fall 2024,A\n" for number in range(20_000)),
}


def run(sabotage, *arguments):
    program = [sys.executable, "-B", "-c", f"{PRELUDE}\n{sabotage}\nmain()", *map(str, arguments)]
    return subprocess.run(program, capture_output=True, text=True, check=False)


def assert_killed(outcome):
    assert outcome.returncode == -signal.SIGKILL, outcome.stderr


def assert_refused(outcome):
    assert outcome.returncode == 1, outcome.stderr
    assert "Traceback" not in outcome.stderr, outcome.stderr


def reopened(read):
    with closing(Cairn()) as cairn:
        return read(cairn)


@pytest.mark.parametrize(
    ("sabotage", "check"),
    [
        ("import tools.importing; tools.importing.new_revision = die", assert_killed),
        ("fill_disk(600_000)", assert_refused),
    ],
    ids=["killed", "full disk"],
)
def test_an_import_that_stops_leaves_the_old_data(make_cairn, write_folder, sabotage, check):
    before = contents(make_cairn(FILES))
    check(run(sabotage, "import", write_folder(MORE)))
    assert reopened(contents) == before


@pytest.mark.parametrize(
    ("after", "check"),
    [
        ("save(self, folder); die()", assert_killed),
        ("fill_disk(64); save(self, folder)", assert_refused),
    ],
    ids=["killed", "full disk"],
)
def test_training_that_stops_leaves_the_old_model(make_cairn, after, check):
    cairn = make_cairn(FILES)
    train(cairn.database, cairn.campus, ["grades"])

    def state(opened):
        prediction = opened.call("predict_grade", {"course": "CS 201"}, student="S2")
        return opened.campus.version("grades"), prediction

    before = state(cairn)
    sabotage = f"""
from models.grades.predictor import GradePredictor
save = GradePredictor.save
def saving(self, folder):
    {after}
GradePredictor.save = saving
"""
    check(run(sabotage, "train", "--only", "grades"))
    assert reopened(state) == before
    train(cairn.database, cairn.campus, ["grades"])
    assert sum(path.is_dir() for path in cairn.settings.folder("models", "grades").iterdir()) == 2


@pytest.mark.parametrize(
    ("stop", "check"),
    [("die()", assert_killed), ("fill_disk(64)", assert_refused)],
    ids=["killed", "full disk"],
)
def test_enrichment_that_stops_keeps_what_it_had_written(make_cairn, stop, check):
    cairn = make_cairn(
        FILES | {"courses.csv": "code,title,description\nCS 101,A,Loops\nCS 2,B,Lists"}
    )
    sabotage = f"""
from models.llm.client import Llm, LlmStatus
replies = []
def structured(*_):
    if replies:
        {stop}
    replies.append("{{}}")
    return "{{}}"
Llm.status, Llm.structured = lambda *_: LlmStatus(("scripted",)), structured
Llm.chat_is_live = lambda _: False
"""
    check(run(sabotage, "enrich", "--only", "courses"))
    with cairn.database.read() as session:
        assert len(load_enrichments(session)) == 1


def test_a_migration_that_is_killed_leaves_the_old_format_whole(make_cairn, tmp_path):
    before = contents(make_cairn(FILES))
    later = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (later / "versions" / "9000_later.py").write_text(f"""
import os, signal
from alembic import op
revision, down_revision = "9000", "{database.VERSIONS[-1]}"
def upgrade():
    op.drop_table("attempt")
    os.kill(os.getpid(), signal.SIGKILL)
""")
    sabotage = (
        f"import data.database as d; d.MIGRATIONS = {str(later)!r}; d.VERSIONS.append('9000')"
    )
    assert_killed(run(sabotage, "tool", "show_record", "--student", "S1"))
    assert reopened(contents) == before
