"""Importing files, after a preview. The browser sends them for each step, so none is kept."""

from pathlib import Path
from tempfile import TemporaryDirectory

from data import limits
from data.errors import InvalidInputError
from data.readers import documents
from tools.importing import ImportReport
from tools.stewardship import import_report, import_upload
from ui.web.panels.training import start_training
from ui.web.visit import Form, Panel, Visit

panel = Panel("import", "Import")


def _draw(visit: Visit, report: ImportReport, previewing: bool = False) -> str:
    limit = limits.UPLOAD_BYTES
    return visit.render("importing", report=report, previewing=previewing, limit=limit)


def _import(visit: Visit, form: Form, previewing: bool) -> ImportReport:
    if not form.files:
        raise InvalidInputError("Choose the files first.")
    with TemporaryDirectory(dir=visit.cairn.settings.folder()) as temporary:
        folder = Path(temporary) / "This upload"
        folder.mkdir()
        for upload in form.files:
            name = Path(upload.name.lower())
            is_program = name.suffix in documents.SUFFIXES and name.stem != "institution"
            upload.save(folder / "programs" if is_program else folder)
        return import_upload(visit.cairn, visit.account.steward, folder, previewing)


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit, import_report(visit.cairn, visit.account.steward))


@panel.action
def preview(visit: Visit, form: Form) -> str:
    return _draw(visit, _import(visit, form, previewing=True), previewing=True)


@panel.action
def store(visit: Visit, form: Form) -> str:
    report = _import(visit, form, previewing=False)
    if visit.site.training.running:
        visit.messages.append("Imported. Train again when the present training has ended.")
    else:
        start_training(visit)
        visit.messages.append("Imported. Training has begun.")
    return _draw(visit, report)
