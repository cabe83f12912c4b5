"""Training with its progress, the model report, and what students think of the lists."""

from collections.abc import Iterator

from data.errors import CairnError
from tools import stewardship
from tools.model_report import model_report
from ui.web.visit import Form, Panel, Visit

panel = Panel("models", "Models")


def start_training(visit: Visit) -> None:
    job = stewardship.training_job(visit.cairn, visit.account.steward)
    visit.site.training.start("Training", job)


def _draw(visit: Visit, report: object = None) -> str:
    cairn, steward = visit.cairn, visit.account.steward
    return visit.render(
        "training",
        models=stewardship.model_descriptions(cairn, steward),
        ratings=stewardship.ratings_report(cairn, steward),
        audit=report,
    )


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit)


@panel.action
def train(visit: Visit, form: Form) -> str:
    start_training(visit)
    return _draw(visit)


@panel.action
def report(visit: Visit, form: Form) -> Iterator[str]:
    yield _draw(visit, "working")
    try:
        made = model_report(visit.cairn, visit.account.steward)
    except CairnError:
        yield _draw(visit)
        raise
    yield _draw(visit, made)
