"""An advisor's students in order of need, and the brief on one."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("caseload", "Caseload")
brief = Panel("brief", "Brief")

_PAGE = 25


def _caseload(visit: Visit, form: Form) -> str:
    skip, find = form.number("skip") or 0, form["find"]
    found = visit.call("review_caseload", find=find, offset=skip, limit=_PAGE)
    return visit.render("caseload", caseload=found, find=find, skip=skip, page=_PAGE)


def brief_sheet(visit: Visit) -> str:
    found, notes = visit.call("review_caseload", brief=True), visit.call("show_notes")
    return visit.render("brief", result=found, notes=notes.items[:3])


panel.actions["show"] = _caseload
brief.actions["show"] = lambda visit, form: brief_sheet(visit)
