"""The top of every page: whose it is."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("header", "Cairn")


@panel.action
def show(visit: Visit, form: Form) -> str:
    campus, name = visit.cairn.campus if visit.cairn.has_data else None, visit.account.username
    if campus and visit.student:
        name = visit.record.name or visit.record.id
    return visit.render("header", campus=campus, name=name)
