"""Accounts and their secrets. Secrets are stored only as hashes."""

import datetime as dt
from typing import Any

from sqlmodel import Field, SQLModel

from data.tables import NEVER_REUSE_IDS, owner


def _account(**options: Any) -> Any:
    return Field(foreign_key="account.id", ondelete="CASCADE", **options)


class AccountRow(SQLModel, table=True):
    __tablename__ = "account"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    username: str = Field(unique=True)
    role: str
    student: str | None = owner(default=None)
    advisor: str | None = None
    campus_id: str | None = Field(default=None, unique=True)
    """What the campus's single sign-on calls this person."""
    demo: bool = False
    """Made in the demo, and void once the home folder holds anything else."""


class PasswordRow(SQLModel, table=True):
    __tablename__ = "password"
    account: int = _account(primary_key=True)
    hash: str


class CredentialRow(SQLModel, table=True):
    """A browser's sign-in, an API token or a one-time link."""

    __tablename__ = "credential"
    digest: str = Field(primary_key=True)
    kind: str
    account: int | None = _account(default=None, index=True)
    expires: dt.datetime


class SignInAttemptRow(SQLModel, table=True):
    """A password attempt that has not succeeded. Both columns are digests."""

    __tablename__ = "sign_in_attempt"
    id: int | None = Field(default=None, primary_key=True)
    username: str
    address: str
    created: dt.datetime = Field(index=True)
