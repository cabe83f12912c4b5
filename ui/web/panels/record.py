"""The transcript, term by term."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("record", "Record")


@panel.action
def show(visit: Visit, form: Form) -> str:
    return visit.render("record", record=visit.call("show_record"))
