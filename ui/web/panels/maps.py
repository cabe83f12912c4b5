"""The prerequisite graph, and the map of courses and opportunities."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("map", "Map")


def _draw(visit: Visit, course: str | None) -> str:
    drawn = visit.call("show_prerequisites", course=course) if course else None
    return visit.render("map", graph=drawn, map=visit.call("show_map"))


@panel.action
def show(visit: Visit, form: Form) -> str:
    """Begins with the student's latest course that leads somewhere."""
    taken = (attempt.course for attempt in reversed(visit.record.attempts))
    return _draw(visit, next((code for code in taken if code in visit.catalog.unlocks), None))


@panel.action
def graph(visit: Visit, form: Form) -> str:
    return _draw(visit, form["course"])
