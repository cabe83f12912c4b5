"""Which page each kind of user gets, and the panels on it."""

from dataclasses import dataclass

from tools.accounts.credentials import Account
from ui.web.panels import (
    account,
    accounts,
    caseload,
    importing,
    lists,
    maps,
    notes,
    opportunities,
    plan,
    profile,
    progress,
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
    progress.record,
    progress.degree,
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


def page_for(who: Account, student: str | None) -> Page:
    if who.caller.role == "student":
        return PAGES["own" if who.alone else "student"]
    if who.caller.role == "advisor":
        return PAGES["advisee" if student else "caseload"]
    return PAGES["admin"]
