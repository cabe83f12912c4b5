"""The ways in: a password, a one-time link, the campus, or a persona of the demo.

Each returns the secret that the browser then holds.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache

from pwdlib import PasswordHash
from sqlmodel import Session

from data.errors import AccessDeniedError, InvalidInputError
from data.storage import accounts as stored
from data.storage.facts import fact, set_fact
from data.tables.accounts import AccountRow, PasswordRow, SignInAttemptRow
from data.tables.students import StudentRow
from tools.access import Caller
from tools.accounts.credentials import Account, digest, issue, valid_account
from tools.accounts.directory import new_account, username_key
from tools.service import Cairn

SHORTEST_PASSWORD = 10
WINDOW = timedelta(minutes=15)
# The tightest count is by name and address together, so a stranger cannot easily lock anyone out.
TRIES_BY_BOTH, TRIES_BY_NAME, TRIES_BY_ADDRESS = 5, 30, 200

_hasher = PasswordHash.recommended()


class ThrottledError(AccessDeniedError):
    """Too many tries in too short a time."""


@cache
def _decoy() -> str:
    """Checked in place of an unknown user's hash, so that timing does not tell who exists."""
    return _hasher.hash("decoy")


def _hashed(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise InvalidInputError(f"Choose a password of at least {SHORTEST_PASSWORD} characters.")
    return _hasher.hash(password)


def _count_attempt(session: Session, username: str, address: str) -> None:
    now = datetime.now(UTC)
    recent = stored.recent_attempts(session, username, address, now - WINDOW)
    by_name = [attempt for attempt in recent if attempt.username == username]
    if (
        sum(attempt.address == address for attempt in by_name) >= TRIES_BY_BOTH
        or len(by_name) >= TRIES_BY_NAME
        or sum(attempt.address == address for attempt in recent) >= TRIES_BY_ADDRESS
    ):
        raise ThrottledError("Too many wrong passwords. Try again in 15 minutes.")
    session.add(SignInAttemptRow(username=username, address=address, created=now))


def with_password(cairn: Cairn, username: str, password: str, address: str) -> str:
    key = username_key(username)
    # Counted before the check, or guesses sent in parallel would all be let through.
    with cairn.database.write() as session:
        _count_attempt(session, digest(key), digest(address))
        account = valid_account(session, stored.account_named(session, key))
        held = stored.password_hash(session, account.id) if account else None
    if not _hasher.verify(password, held or _decoy()) or account is None or held is None:
        raise AccessDeniedError("That username and password do not match.")
    with cairn.database.write() as session:
        stored.forget_attempts(session, digest(key), digest(address))
        return issue(session, "sign-in", account.id)


def sign_out(cairn: Cairn, secret: str) -> None:
    with cairn.database.write() as session:
        stored.drop_credential(session, digest(secret))


def _is_unclaimed(session: Session) -> bool:
    alone = fact(session, "alone")
    claimed = stored.has_real_accounts(session, "admin") or (
        alone is not None and stored.has_real_accounts(session, "student")
    )
    return not claimed and not fact(session, "demo")


def first_link(cairn: Cairn) -> str | None:
    """While nobody looks after this home folder: the secret of a link that lets someone do so."""
    with cairn.database.write() as session:
        return issue(session, "link", None) if _is_unclaimed(session) else None


def _link_account(session: Session, secret: str) -> Account | None:
    if link := stored.live_credential(session, digest(secret), "link"):
        if link.account is None and _is_unclaimed(session):
            return None
        if link.account and (
            found := valid_account(session, session.get(AccountRow, link.account))
        ):
            return found
    raise AccessDeniedError(
        "This link has been used or has expired. Sign in, or ask your administrator for a new one."
    )


def link_account(cairn: Cairn, secret: str) -> Account | None:
    """Whom a live link is for; None for the first link, whose holder makes an account."""
    with cairn.database.read() as session:
        return _link_account(session, secret)


def with_link(
    cairn: Cairn, secret: str, password: str, username: str = "", student: str | None = None
) -> str:
    """Sets the password and ends the account's other sign-ins and tokens.

    The first link makes the account `username`: an administrator, or `student` on their own.
    """
    link_account(cairn, secret)
    hashed = _hashed(password)
    with cairn.database.write() as session:
        account = _link_account(session, secret)
        if not stored.drop_credential(session, digest(secret)):
            raise AccessDeniedError("This link has just been used.")
        if account is None:
            stored.drop_credentials(session, None, "link")
            set_fact(session, "alone", student)
            if student is not None:
                stored.ensure_student(session, student)
            role = "admin" if student is None else "student"
            account = new_account(session, username, role, student or "")
        session.merge(PasswordRow(account=account.id, hash=hashed))
        stored.drop_credentials(session, account.id, "sign-in", "token", "link")
        return issue(session, "sign-in", account.id)


def _enrol(session: Session, campus_id: str) -> Account | None:
    roles = ["student"] * (session.get(StudentRow, campus_id) is not None)
    roles += ["advisor"] * bool(stored.advisees(session, campus_id))
    # An id that names both a student and an advisor may be two people.
    if len(roles) != 1:
        return None
    return new_account(session, f"campus-{digest(campus_id)[:12]}", roles[0], campus_id, campus_id)


def with_campus(cairn: Cairn, campus_id: str) -> str:
    """For someone whom the campus's single sign-on has vouched for under this id."""
    with cairn.database.write() as session:
        row = stored.account_on_campus(session, campus_id)
        account = valid_account(session, row) if row else _enrol(session, campus_id)
        if account is None:
            raise AccessDeniedError(
                "Your campus knows you, but Cairn cannot tell which record is yours. "
                f"Ask its administrator for an account with the campus id {campus_id[:100]}."
            )
        return issue(session, "sign-in", account.id)


@dataclass(frozen=True)
class Persona:
    caller: Caller
    name: str
    program: str = ""


def personas(cairn: Cairn) -> list[Persona]:
    """The demo's fictional people. None once the home folder holds anything else."""
    with cairn.database.read() as session:
        if not fact(session, "demo"):
            return []
        students = stored.written_students(session)
        advisors = sorted({row.advisor for row in students if row.advisor})
        return [
            *(Persona(Caller("student", row.student), row.name, row.program) for row in students),
            *(Persona(Caller("advisor", name), "Demo Advisor (fictional)") for name in advisors),
            Persona(Caller("admin", "demo-admin"), "Demo Administrator (fictional)"),
        ]


def as_persona(cairn: Cairn, persona: str) -> str:
    """`persona` is a caller as text, such as `student:D1`."""
    caller = next((each.caller for each in personas(cairn) if str(each.caller) == persona), None)
    if caller is None:
        raise AccessDeniedError("Only the demo's personas sign in without a password.")
    username = "demo-" + username_key(caller.id).removeprefix("demo-")
    with cairn.database.write() as session:
        row = stored.account_named(session, username)
        account = row or new_account(session, username, caller.role, caller.id)
        if not account.demo:
            raise AccessDeniedError("That account needs its password.")
        return issue(session, "sign-in", account.id)
