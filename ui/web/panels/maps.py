"""The prerequisite graph, and the map of courses and opportunities."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("map", "Map")


@panel.action
def show(visit: Visit, form: Form) -> str:
    return visit.render("map", graph=None, map=visit.call("show_map"))


@panel.action
def graph(visit: Visit, form: Form) -> str:
    drawn = visit.call("show_prerequisites", course=form["course"])
    return visit.render("map", graph=drawn, map=visit.call("show_map"))
