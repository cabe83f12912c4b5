"""Administrators add and remove accounts, and erase students."""

from tools.accounts import directory
from tools.personal_data import erase_student
from ui.web.visit import Form, Panel, Visit

panel = Panel("accounts", "People")


def _draw(visit: Visit, find: str = "", invited: str = "") -> str:
    secret = invited and directory.invite(visit.cairn, visit.caller, invited)
    listed = [
        account
        for account in directory.list_accounts(visit.cairn, visit.caller)
        if find.casefold() in f"{account.username} {account.caller.id}".casefold()
    ]
    url = secret and f"{visit.origin}/welcome/{secret}"
    return visit.render("accounts", accounts=listed, find=find, invited=invited, link=url)


@panel.action
def show(visit: Visit, form: Form) -> str:
    return _draw(visit, find=form["find"])


@panel.action
def add(visit: Visit, form: Form) -> str:
    made = directory.add_account(
        visit.cairn, visit.caller, form["username"], form["role"], form["person"], form["campus"]
    )
    return _draw(visit, invited="" if made.campus else made.username)


@panel.action
def link(visit: Visit, form: Form) -> str:
    return _draw(visit, invited=form["username"])


@panel.action
def remove(visit: Visit, form: Form) -> str:
    directory.remove_account(visit.cairn, visit.caller, form["username"])
    return _draw(visit)


@panel.action
def erase(visit: Visit, form: Form) -> str:
    erase_student(visit.cairn, visit.caller, form["student"])
    visit.messages.append("The student is erased, and the models are refitted without them.")
    return _draw(visit)
