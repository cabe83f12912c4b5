"""The saved term-by-term plan: drafting, editing and approving it."""

import json
from typing import Any

from data.errors import InvalidInputError
from ui.web.visit import Form, Panel, Visit

panel = Panel("plan", "Plan")

_TERMS_AHEAD = 20


def _draw(visit: Visit, plan: Any) -> str:
    calendar = visit.catalog.calendar
    ahead = [calendar.after(calendar.current, calendar.optional)]
    while len(ahead) < _TERMS_AHEAD:
        ahead.append(calendar.after(ahead[-1], calendar.optional))
    regular = [term for term in ahead if calendar.season(term) not in calendar.optional]
    moves: dict[str, dict[str, str]] = {}
    for planned in plan.terms:
        term = calendar.parse(planned.term)
        earlier = [{"↑": calendar.label(each)} for each in regular if each < term] or [{}]
        moves[planned.term] = earlier[-1] | {"↓": calendar.label(calendar.after(term))}
    return visit.render("plan", plan=plan, moves=moves, choices=map(calendar.label, ahead))


def _change(visit: Visit, tool: str, **arguments: Any) -> str:
    plan = visit.call(tool, **arguments)
    visit.messages.append(plan.summary)
    return _draw(visit, plan)


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit, visit.call("show_plan"))


@panel.action
def add(visit: Visit, form: Form) -> str:
    return _change(visit, "add_to_plan", **form.given("course", "term"))


@panel.action
def move(visit: Visit, form: Form) -> str:
    return _change(visit, "move_in_plan", **form.given("course", "term", "from_term"))


@panel.action
def remove(visit: Visit, form: Form) -> str:
    return _change(visit, "remove_from_plan", **form.given("course", "term"))


@panel.action
def approve(visit: Visit, form: Form) -> str:
    return _change(visit, "approve_plan", version=form.number("version"))


@panel.action
def draft(visit: Visit, form: Form) -> str:
    kept = visit.call("show_plan").terms if form["keep"] else []
    pinned = {each.course: term.term for term in kept for each in term.courses}
    drafted = visit.call("plan_terms", pinned=pinned, **form.given("max_credits", "summer"))
    return visit.render("plan_draft", draft=drafted)


@panel.action
def save(visit: Visit, form: Form) -> str:
    try:
        terms = json.loads(form["terms"])
    except ValueError, RecursionError:
        raise InvalidInputError("That plan did not arrive whole. Draft it again.") from None
    return _change(visit, "save_plan", terms=terms)
