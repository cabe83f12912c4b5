"""Which page each kind of user gets, and the panels on it."""

from dataclasses import dataclass

from tools.accounts.credentials import Account
from ui.web.panels import (
    account,
    accounts,
    caseload,
    degree,
    importing,
    lists,
    maps,
    notes,
    opportunities,
    plan,
    profile,
    record,
    training,
    transcript,
)
from ui.web.visit import Panel


@dataclass(frozen=True)
class Page:
    name: str
    panels: tuple[Panel, ...]
    chat: bool = True


_STUDIES = (
    record.panel,
    degree.panel,
    plan.panel,
    opportunities.panel,
    maps.panel,
    lists.panel,
    profile.panel,
)

PAGES = {
    page.name: page
    for page in (
        Page("student", (*_STUDIES, account.panel)),
        Page("own", (importing.panel, transcript.panel, *_STUDIES, account.panel)),
        Page("caseload", (caseload.panel, account.panel)),
        Page("advisee", (caseload.brief, notes.panel, *_STUDIES)),
        Page("admin", (importing.panel, training.panel, accounts.panel, account.panel), chat=False),
    )
}


def pages_for(who: Account) -> tuple[str, ...]:
    """The names of the pages that an account may open, its home first."""
    if who.caller.role == "student":
        return ("own",) if who.alone else ("student",)
    return ("caseload", "advisee") if who.caller.role == "advisor" else ("admin",)
