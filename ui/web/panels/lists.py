"""The lists that a student was shown: their reasons, their ratings, and the blind comparison."""

from typing import Any

from models.evaluation.user_study import SCALES
from ui.web.visit import Form, Panel, Visit

panel = Panel("lists", "Lists")


def _draw(visit: Visit, form: Form, explanation: Any = None) -> str:
    skip = form.number("skip") or 0
    return visit.render(
        "lists",
        lists=visit.call("show_lists", skip=skip),
        skip=skip,
        opened=form.number("list"),
        explanation=explanation,
    )


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit, form)


@panel.action
def explain(visit: Visit, form: Form) -> str:
    subject = {"course" if form["key"] == "course" else "opportunity": form["item"]}
    found = visit.call("explain", list_id=form.number("list"), **subject, **form.given("other"))
    return _draw(visit, form, found)


@panel.action
def rate(visit: Visit, form: Form) -> str:
    visit.do("rate_list", list_id=form.number("list"), **form.given(*SCALES))
    return _draw(visit, form)


@panel.action
def compare(visit: Visit, form: Form) -> str:
    return visit.render("comparison", comparison=visit.call("start_comparison"))


@panel.action
def judge(visit: Visit, form: Form) -> str:
    ratings = [{scale: form[f"{label}{scale}"] for scale in SCALES} for label in "ABC"]
    return visit.render("comparison", comparison=visit.call("rate_comparison", ratings=ratings))
