"""Adding, listing and removing accounts. Nobody chooses a password for someone else."""

import re
from typing import get_args

from sqlmodel import Session

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from data.storage.accounts import account_named, account_on_campus, all_accounts, drop_credentials
from data.storage.facts import fact
from data.tables.accounts import AccountRow
from data.tables.students import StudentRow
from tools.access import Caller, Role, require_role
from tools.accounts.credentials import Account, as_account, issue
from tools.service import Cairn

_USERNAME = re.compile(r"[\w.@+-]{1,100}")


def username_key(username: str) -> str:
    """Empty for what cannot be a username."""
    key = username.strip().casefold()
    return key if _USERNAME.fullmatch(key) else ""


def new_account(
    session: Session, username: str, role: str, person: str = "", campus_id: str | None = None
) -> Account:
    key, person = username_key(username), person.strip()
    if not key:
        raise InvalidInputError("A username is up to 100 letters, digits and the signs . @ + - _")
    if role not in get_args(Role):
        raise InvalidInputError(f"The role is one of {', '.join(get_args(Role))}.")
    if account_named(session, key) or (campus_id and account_on_campus(session, campus_id)):
        raise InvalidInputError("That username or campus id already has an account.")
    if role in ("student", "advisor") and not person:
        raise InvalidInputError(f"Give the {role}'s id, as it stands in students.csv.")
    if role == "student" and session.get(StudentRow, person) is None:
        raise NotFoundError(f"There is no student {person[:40]}. Check the id, or import them.")
    row = AccountRow(
        username=key,
        role=role,
        student=person if role == "student" else None,
        advisor=person if role == "advisor" else None,
        campus_id=campus_id or None,
        demo=bool(fact(session, "demo")),
    )
    session.add(row)
    session.flush()
    return as_account(session, row)


def add_account(
    cairn: Cairn,
    caller: Caller,
    username: str,
    role: str,
    person: str = "",
    campus_id: str | None = None,
) -> Account:
    """`person` is the student's or advisor's id."""
    _require_authority(caller, role)
    with cairn.database.write() as session:
        return new_account(session, username, role, person, campus_id)


def list_accounts(cairn: Cairn, caller: Caller) -> list[Account]:
    require_role(caller, "admin")
    with cairn.database.read() as session:
        return [as_account(session, row) for row in all_accounts(session)]


def _require_authority(caller: Caller, role: str) -> None:
    require_role(caller, "admin")
    if role == "operator" and caller.role != "operator":
        raise AccessDeniedError("Operators' accounts are managed only with `cairn accounts`.")


def _managed(session: Session, caller: Caller, username: str) -> AccountRow:
    require_role(caller, "admin")
    row = account_named(session, username_key(username))
    if row is None:
        raise NotFoundError(f"There is no account {username[:40]}. See `cairn accounts list`.")
    _require_authority(caller, row.role)
    return row


def find_account(cairn: Cairn, caller: Caller, username: str) -> Account:
    with cairn.database.read() as session:
        return as_account(session, _managed(session, caller, username))


def remove_account(cairn: Cairn, caller: Caller, username: str) -> None:
    """Ends its sign-ins and tokens. The student's record stays."""
    with cairn.database.write() as session:
        row = _managed(session, caller, username)
        if caller == Caller("admin", row.username):
            raise InvalidInputError("Another administrator has to remove your own account.")
        session.delete(row)


def invite(cairn: Cairn, caller: Caller, username: str) -> str:
    """The secret of a one-time link with which the account's owner sets a password."""
    with cairn.database.write() as session:
        row = _managed(session, caller, username)
        if row.role == "operator" or row.campus_id:
            raise InvalidInputError("This account has no password: it uses a token or the campus.")
        drop_credentials(session, row.id, "link")
        return issue(session, "link", row.id)


def issue_token(cairn: Cairn, account: Account) -> str:
    with cairn.database.write() as session:
        return issue(session, "token", account.id)


def revoke_tokens(cairn: Cairn, account: Account) -> None:
    with cairn.database.write() as session:
        drop_credentials(session, account.id, "token")
