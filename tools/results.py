"""What goes into a tool and what comes out."""

from pydantic import BaseModel, ConfigDict


class Arguments(BaseModel):
    """Never holds a student: who is asking, and about whom, comes from the sign-in."""

    model_config = ConfigDict(
        extra="forbid",
        str_strip_whitespace=True,
        str_max_length=2000,
        coerce_numbers_to_str=True,
        allow_inf_nan=False,
        use_attribute_docstrings=True,
    )


class Card(BaseModel):
    """One item of a result, in plain text, for any interface to lay out."""

    title: str
    subtitle: str = ""
    text: str = ""
    facts: dict[str, str] = {}
    badges: list[str] = []
    course: str | None = None
    opportunity: str | None = None


class Result(BaseModel):
    summary: str
    """The answer in an advisor's words, the point first. Chat shows it as it is."""
    notes: list[str] = []
    """Cautions that are always shown with the answer."""
    declined: bool = False
    """True where the answer is that the data does not say."""
    student: str | None = None
    simulated: bool = False
    """True where the answer rests on simulated students."""

    def cards(self) -> list[Card]:
        return []
