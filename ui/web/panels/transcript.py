"""A student alone pastes or uploads a transcript, corrects the preview, and confirms."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from data import limits
from data.readers.portal import Line
from tools import transcript_upload as own
from ui.web.visit import Form, Panel, Visit

panel = Panel("transcript", "Transcript")

_COLUMNS = ("course", "term", "grade", "credits")


def _draw(visit: Visit, lines: Sequence[Line] = ()) -> str:
    cairn, caller = visit.cairn, visit.caller
    return visit.render(
        "transcript",
        record=visit.record if cairn.has_data else None,
        own=own.may_keep_record(cairn, caller, caller.id),
        lines=lines,
        limit=limits.UPLOAD_BYTES,
    )


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit)


@panel.action
def preview(visit: Visit, form: Form) -> str:
    with TemporaryDirectory(dir=visit.cairn.settings.folder()) as folder:
        source = form.files[0].save(Path(folder)) if form.files else form["text"]
        found = own.preview_transcript(visit.cairn, visit.caller, visit.caller.id, source)
    return _draw(visit, found.lines)


@panel.action
def confirm(visit: Visit, form: Form) -> str:
    rows = [name.removeprefix("course") for name in form.fields if name.startswith("course")]
    lines = [Line(*(form[column + row] for column in _COLUMNS)) for row in rows]
    kept = own.TranscriptPreview([line for line in lines if line.course])
    own.confirm_transcript(visit.cairn, visit.caller, visit.caller.id, kept)
    visit.messages.append("Your transcript is saved. Ask what to take next.")
    return _draw(visit)


@panel.action
def describe(visit: Visit, form: Form) -> str:
    programs = [
        name.removeprefix("program:") for name in form.fields if name.startswith("program:")
    ]
    own.describe_own_record(visit.cairn, visit.caller, visit.caller.id, form["name"], programs)
    visit.messages.append("Saved.")
    return _draw(visit)
