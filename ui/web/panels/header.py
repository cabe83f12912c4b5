"""The top of every page: whose it is."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("header", "Cairn")


@panel.action
def show(visit: Visit, form: Form) -> str:
    campus, name = visit.cairn.campus if visit.cairn.has_data else None, visit.account.username
    side, tab = "papers", ""
    if campus and visit.student:
        side, name = "talk", visit.record.name or visit.record.id
        if visit.account.alone:
            side, tab = ("talk", "record") if visit.record.attempts else ("papers", "transcript")
    return visit.render("header", campus=campus, name=name, side=side, tab=tab)
