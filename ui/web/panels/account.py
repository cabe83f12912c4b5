"""One's own account: notes, who has looked, export, erasure and API tokens."""

from tools.accounts.directory import issue_token, revoke_tokens
from tools.personal_data import erase_student
from tools.transcript_upload import may_keep_record
from ui.web.visit import Form, Panel, Visit

panel = Panel("account", "Account")


def _draw(visit: Visit, secret: str = "") -> str:
    caller = visit.caller
    has_record = caller.role == "student" and visit.cairn.has_data
    return visit.render(
        "account",
        notes=visit.call("show_notes") if has_record else None,
        erasable=has_record and may_keep_record(visit.cairn, caller, caller.id),
        token=secret,
    )


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit)


@panel.action
def token(visit: Visit, form: Form) -> str:
    return _draw(visit, issue_token(visit.cairn, visit.account))


@panel.action
def revoke(visit: Visit, form: Form) -> str:
    revoke_tokens(visit.cairn, visit.account)
    visit.messages.append("Your tokens no longer work.")
    return _draw(visit)


@panel.action
def erase(visit: Visit, form: Form) -> str:
    erase_student(visit.cairn, visit.caller, visit.caller.id)
    return visit.render("erased")
