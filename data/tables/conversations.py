"""Conversations, and the earlier states of a profile that "undo" brings back."""

import datetime as dt

from sqlmodel import Field, SQLModel

from data.tables import NEVER_REUSE_IDS, owner


class ConversationRow(SQLModel, table=True):
    __tablename__ = "conversation"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str | None = owner(default=None)
    caller: str = Field(index=True)
    title: str
    memory: str
    updated: dt.datetime


class ExchangeRow(SQLModel, table=True):
    """One message with its reply."""

    __tablename__ = "exchange"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str | None = owner(default=None)
    conversation: int = Field(foreign_key="conversation.id", ondelete="CASCADE", index=True)
    document: str


class EarlierProfileRow(SQLModel, table=True):
    __tablename__ = "earlier_profile"
    __table_args__ = NEVER_REUSE_IDS
    id: int | None = Field(default=None, primary_key=True)
    student: str = owner()
    document: str
