"""Random secrets that stand for an account until they expire. Only their digests are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, cast

from sqlmodel import Session

from data.storage.accounts import add_credential, live_credential
from data.storage.facts import fact
from data.tables.accounts import AccountRow, CredentialRow
from tools.access import Caller, Role
from tools.service import Cairn

Kind = Literal["sign-in", "token", "link"]

LIFETIMES: dict[Kind, timedelta] = {
    "sign-in": timedelta(hours=12),
    "token": timedelta(days=90),
    "link": timedelta(days=3),
}


@dataclass(frozen=True)
class Account:
    id: int
    username: str
    caller: Caller
    alone: bool = False
    """A student who runs Cairn for themselves, and so also looks after its data."""
    demo: bool = False
    campus: bool = False
    """Signs in through the campus's single sign-on."""

    @property
    def steward(self) -> Caller:
        """Who this is when importing, training or erasing."""
        return Caller("admin", self.username) if self.alone else self.caller


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def as_account(session: Session, row: AccountRow) -> Account:
    assert row.id is not None
    caller = Caller(cast(Role, row.role), row.student or row.advisor or row.username)
    alone = row.student is not None and fact(session, "alone") == row.student
    return Account(row.id, row.username, caller, alone, row.demo, row.campus_id is not None)


def valid_account(session: Session, row: AccountRow | None) -> Account | None:
    if row is None or (row.demo and not fact(session, "demo")):
        return None
    return as_account(session, row)


def issue(session: Session, kind: Kind, account: int | None) -> str:
    secret = secrets.token_hex(32)
    expires = datetime.now(UTC) + LIFETIMES[kind]
    add_credential(
        session, CredentialRow(digest=digest(secret), kind=kind, account=account, expires=expires)
    )
    return secret


def holder(cairn: Cairn, kind: Kind, secret: str) -> Account | None:
    """Looked up for every request, so that revoking takes effect at once on every replica."""
    with cairn.database.read() as session:
        credential = live_credential(session, digest(secret), kind)
        if credential is None or credential.account is None:
            return None
        return valid_account(session, session.get(AccountRow, credential.account))
