"""The top of every page: whose it is, and what is still being set up."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("header", "Cairn")


@panel.action
def show(visit: Visit, form: Form) -> str:
    site, name = visit.site, visit.account.username
    if not visit.cairn.has_data:
        notice = "Cairn is empty. Begin by importing a catalogue."
        return visit.render("header", campus=None, name=name, notice=notice)
    if visit.student:
        name = visit.record.name or visit.record.id
    notice = site.training.activity if site.training.running else site.llm_notice()
    return visit.render("header", campus=visit.cairn.campus, name=name, notice=notice)
