"""Research projects, activities and internships, and the placements that a student has done."""

from data.frames import OUTCOMES
from models.opportunities.lists import kinds_in
from ui.web.visit import Form, Panel, Visit

panel = Panel("opportunities", "Opportunities")


@panel.action
def show(visit: Visit, form: Form) -> str:
    kinds = sorted(kinds_in(visit.catalog), key=lambda kind: kind != "research")
    kind, topic = form["kind"] or next(iter(kinds), ""), form.given("topic")
    if kind == "internship":
        result = visit.call("match_internships", **topic)
    else:
        result = visit.call("recommend_opportunities", kind=kind or None, **topic)
    return visit.render(
        "opportunities",
        kinds=kinds,
        kind=kind,
        topic=form["topic"],
        result=result,
        outcomes=OUTCOMES,
    )


@panel.action
def record(visit: Visit, form: Form) -> str:
    listed = form["placement"] in visit.catalog.opportunities
    visit.do(
        "record_placement",
        **{"opportunity" if listed else "title": form["placement"]},
        **form.given("term", *OUTCOMES),
        tasks=[line for line in form["tasks"].splitlines() if line.strip()],
    )
    return show(visit, Form(fields={"kind": "internship"}))
