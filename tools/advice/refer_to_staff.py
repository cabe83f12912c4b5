"""What only a person can help with."""

from functools import cache
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel

from data.institution import Office
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result


class _Referral(BaseModel):
    usual: str
    instead: list[str] = []
    en: str
    es: str = ""
    pt: str = ""


@cache
def _referrals() -> dict[str, _Referral]:
    stated = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))
    return {topic: _Referral(**each) for topic, each in stated.items()}


class ReferArguments(Arguments):
    topic: str = "advising"
    """crisis, counseling, health, aid, visa, appeals, registrar, tutoring, careers, accessibility,
    advising, or any other office that the institution lists."""
    language: Literal["en", "es", "pt"] = "en"
    """Of the crisis message."""


class Referral(Result):
    topic: str
    offices: list[Office]
    urgent: bool

    def cards(self) -> list[Card]:
        badges = ["Urgent"] if self.urgent else []
        return [Card(title=each.name, text=each.contact, badges=badges) for each in self.offices]


@tool(student="none")
def refer_to_staff(context: Context, arguments: ReferArguments) -> Referral:
    """Whom to contact about aid, visas, health, distress, appeals, registration or tutoring."""
    known = {name.casefold(): each for name, each in context.catalog.institution.offices.items()}
    topic = arguments.topic.casefold()
    if topic not in known and topic not in _referrals():
        topic = "advising"
    referral = _referrals().get(topic, _referrals()["advising"])
    urgent = topic == "crisis"
    offices = [known[name] for name in (topic, *referral.instead) if name in known]
    offices = offices[: 2 if urgent else 1]
    named = " / ".join(f"{each.name} ({each.contact})".removesuffix(" ()") for each in offices)
    wording: str = getattr(referral, arguments.language) or referral.en
    return Referral(
        summary=wording.format(office=named or referral.usual),
        notes=[] if offices else ["I have no contact on file for them; see the campus directory."],
        topic=topic,
        offices=offices,
        urgent=urgent,
    )
