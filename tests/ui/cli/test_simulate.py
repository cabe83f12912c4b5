from typer.testing import CliRunner

from tests.models.complexity.catalogues import stream_with
from ui.cli.main import build_app


def test_simulating_beside_a_students_own_transcript_says_so(make_cairn):
    make_cairn(stream_with(("PRG 101", "Fall 2024", "A")))
    added = CliRunner().invoke(build_app(), ["simulate", "--students", "8"]).output
    assert "Added 8 simulated students" in added
    assert "--remove" in added
    assert "Removed 8" in CliRunner().invoke(build_app(), ["simulate", "--remove"]).output
