"""Single values about the stored data."""

import json
import uuid
from typing import Any

from sqlmodel import Session

from data.tables.catalog import FactRow


def fact(session: Session, name: str, default: Any = None) -> Any:
    row = session.get(FactRow, name)
    return default if row is None else json.loads(row.value)


def set_fact(session: Session, name: str, value: Any) -> None:
    session.merge(FactRow(name=name, value=json.dumps(value)))


def revision(session: Session) -> str | None:
    """Changes with every import, so that a server knows to reload. None before the first."""
    found: str | None = fact(session, "revision")
    return found


def new_revision(session: Session) -> None:
    set_fact(session, "revision", uuid.uuid4().hex)
