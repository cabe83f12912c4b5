"""Waivers and substitutions as the tools return them."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from data.records import StudentRecord
from tools.results import Card


class ShownAdjustment(BaseModel):
    id: int | None
    kind: Literal["waiver", "substitution"]
    course: str
    substitute: str | None
    author: str
    reason: str
    created: datetime | None

    @property
    def effect(self) -> str:
        if self.substitute:
            return f"{self.substitute} counts in place of {self.course}"
        return f"{self.course} is waived, without credit"

    def card(self) -> Card:
        when = f"{self.created:%Y-%m-%d}" if self.created else ""
        subtitle = ", ".join(filter(None, (self.author, when)))
        return Card(title=self.effect, subtitle=subtitle, text=self.reason, badges=[self.kind])


def shown_adjustments(record: StudentRecord) -> list[ShownAdjustment]:
    return [ShownAdjustment.model_validate(x, from_attributes=True) for x in record.adjustments]
