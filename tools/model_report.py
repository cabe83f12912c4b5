"""The grade model's report for the institution."""

from data.storage.cohort import load_cohort
from models.evaluation.grades_audit import audit_grades
from models.evaluation.report import Report
from tools.access import Caller, require_role
from tools.service import Cairn


def model_report(cairn: Cairn, caller: Caller) -> Report:
    """Holds aggregates only. It refits the model for each held-out term, so it is slow work."""
    require_role(caller, "admin")
    campus = cairn.campus
    with cairn.database.read() as session:
        dataset = load_cohort(session, campus.catalog, lms=False)
    return audit_grades(dataset, campus.space, cairn.settings.seed)
