"""Says, above the chat's box, what the language model still lacks."""

from ui.web.visit import Form, Panel, Visit

panel = Panel("status", "Status")


@panel.action
def show(visit: Visit, form: Form) -> str:
    setup = visit.site.llm_setup
    if setup and setup.thread.is_alive():
        notice = f"{setup.message or 'Nearly ready'}. The chat answers meanwhile."
        return visit.render("status", notice=notice, changing=True)
    problem = visit.site.llm.status().problem
    notice = problem and ((setup and setup.message) or problem)
    return visit.render("status", notice=notice, changing=False)
