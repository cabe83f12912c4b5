"""An advisor's notes on a student."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("notes", "Notes")


@panel.action
def show(visit: Visit, form: Form) -> str:
    return visit.render("notes", notes=visit.call("show_notes"))


@panel.action
def add(visit: Visit, form: Form) -> str:
    visit.do("add_note", text=form["text"])
    return show(visit, form)
