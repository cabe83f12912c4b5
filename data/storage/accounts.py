"""Accounts, their credentials, and recent password attempts."""

from datetime import UTC, datetime

from sqlmodel import Session, col, delete, or_, select

from data.storage.records import set_own_records
from data.tables.accounts import AccountRow, CredentialRow, PasswordRow, SignInAttemptRow
from data.tables.students import StudentRow


def all_accounts(session: Session) -> list[AccountRow]:
    return list(session.exec(select(AccountRow).order_by(AccountRow.role, AccountRow.username)))


def has_real_accounts(session: Session, *roles: str) -> bool:
    query = select(AccountRow.id).where(~col(AccountRow.demo), col(AccountRow.role).in_(roles))
    return session.exec(query.limit(1)).first() is not None


def account_named(session: Session, username: str) -> AccountRow | None:
    return session.exec(select(AccountRow).where(AccountRow.username == username)).first()


def account_on_campus(session: Session, campus_id: str) -> AccountRow | None:
    return session.exec(select(AccountRow).where(AccountRow.campus_id == campus_id)).first()


def password_hash(session: Session, account: int) -> str | None:
    row = session.get(PasswordRow, account)
    return row.hash if row else None


def live_credential(session: Session, digest: str, kind: str) -> CredentialRow | None:
    row = session.get(CredentialRow, digest)
    return row if row and row.kind == kind and row.expires > datetime.now(UTC) else None


def add_credential(session: Session, credential: CredentialRow) -> None:
    session.exec(delete(CredentialRow).where(col(CredentialRow.expires) < datetime.now(UTC)))
    session.add(credential)


def drop_credential(session: Session, digest: str) -> bool:
    """False where it was gone already: of two requests that race, only one uses a link."""
    statement = delete(CredentialRow).where(col(CredentialRow.digest) == digest)
    return bool(session.exec(statement).rowcount)


def drop_credentials(session: Session, account: int | None, *kinds: str) -> None:
    held = col(CredentialRow.account) == account
    session.exec(delete(CredentialRow).where(held, col(CredentialRow.kind).in_(kinds)))


def recent_attempts(
    session: Session, username: str, address: str, since: datetime
) -> list[SignInAttemptRow]:
    """Those on this username or from this address. Older ones are forgotten."""
    session.exec(delete(SignInAttemptRow).where(col(SignInAttemptRow.created) < since))
    either = or_(SignInAttemptRow.username == username, SignInAttemptRow.address == address)
    return list(session.exec(select(SignInAttemptRow).where(either)))


def forget_attempts(session: Session, username: str, address: str) -> None:
    session.exec(
        delete(SignInAttemptRow).where(
            col(SignInAttemptRow.username) == username, col(SignInAttemptRow.address) == address
        )
    )


def advisees(session: Session, advisor: str) -> list[str]:
    query = select(StudentRow.student, StudentRow.advisor).where(
        col(StudentRow.advisor).contains(advisor, autoescape=True)
    )
    return [
        student
        for student, advisors in session.exec(query)
        if advisor in map(str.strip, advisors.split(";"))
    ]


def written_students(session: Session) -> list[StudentRow]:
    """Those who came from a file, and not from the simulator."""
    query = select(StudentRow).where(~col(StudentRow.simulated)).order_by(StudentRow.student)
    return list(session.exec(query))


def ensure_student(session: Session, student: str) -> None:
    """Where no file has named this student, starts an empty record that they keep themselves."""
    if session.get(StudentRow, student) is None:
        session.add(
            StudentRow(
                student=student,
                name="",
                program="",
                advisor="",
                catalog_year=None,
                simulated=False,
                groups="{}",
            )
        )
        session.flush()
        set_own_records(session, [student], own=True)
