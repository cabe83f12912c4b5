"""Progress towards the degree, and the exceptions that advisors grant."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("degree", "Degree")


@panel.action
def show(visit: Visit, form: Form) -> str:
    audit = visit.call("audit_degree", **form.given("program"))
    adjustments = visit.call("show_adjustments").items
    return visit.render("degree", audit=audit, adjustments=adjustments, chosen=form["program"])


@panel.action
def grant(visit: Visit, form: Form) -> str:
    kind = "substitute_course" if form["substitute"] else "waive_course"
    visit.do(kind, **form.given("course", "substitute", "reason"))
    return show(visit, form)


@panel.action
def withdraw(visit: Visit, form: Form) -> str:
    visit.do("withdraw_adjustment", id=form.number("id"))
    return show(visit, form)
