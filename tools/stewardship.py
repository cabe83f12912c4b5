"""What administrators do through the web app, each with its access check."""

import json
from collections.abc import Callable
from pathlib import Path

from data.errors import AccessDeniedError
from data.storage.advising import all_comparisons, load_ratings
from models.evaluation.report import Report
from models.evaluation.user_study import Scores, study_report
from tools.access import Caller, require_role
from tools.demo import is_demo
from tools.importing import ImportReport, import_folder, last_import
from tools.service import Cairn
from tools.training import MODELS, model_class, train


def import_report(cairn: Cairn, caller: Caller) -> ImportReport:
    require_role(caller, "admin")
    return last_import(cairn)


def import_upload(cairn: Cairn, caller: Caller, folder: Path, preview: bool) -> ImportReport:
    require_role(caller, "admin")
    if not preview and is_demo(cairn):
        raise AccessDeniedError(
            "The demo opens without a sign-in, so it only previews an import. "
            "Run `cairn serve` without --demo for your own data."
        )
    return import_folder(cairn, folder, preview=preview)


def ratings_report(cairn: Cairn, caller: Caller) -> Report:
    require_role(caller, "admin")
    ratings: dict[str, dict[str, list[Scores]]] = {}
    with cairn.database.read() as session:
        for row in load_ratings(session):
            raters = ratings.setdefault(row.tool, {})
            raters.setdefault(row.student, []).append(json.loads(row.document))
        comparisons = [json.loads(document)["ratings"] for document in all_comparisons(session)]
    return study_report(ratings, [each for each in comparisons if each])


def training_job(cairn: Cairn, caller: Caller) -> Callable[[], dict[str, str]]:
    """The check is made now, and the training when the job is called."""
    require_role(caller, "admin")
    campus = cairn.campus
    return lambda: train(cairn.database, campus)


def model_descriptions(cairn: Cairn, caller: Caller) -> dict[str, str | None]:
    """What each model was fitted to; None where it has not been trained."""
    require_role(caller, "admin")
    trained = {name: cairn.campus.trained(model_class(name)) for name in MODELS}
    return {name: model.describe() if model else None for name, model in trained.items()}
