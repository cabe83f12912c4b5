"""What the language model has written about courses, students and postings."""

from sqlmodel import Field, SQLModel

from data.tables import owner


class EnrichmentRow(SQLModel, table=True):
    __tablename__ = "enrichment"
    key: str = Field(primary_key=True)
    """A hash of the prompt and the text that was read."""
    student: str | None = owner(default=None)
    model: str
    document: str
    """JSON; null where the reply failed its check, so that it is not asked for again."""
