"""What a turn gives back."""

from typing import Any

from pydantic import BaseModel

from tools.results import Card


class Call(BaseModel):
    """One tool call with its outcome. A call that failed has the result `{"error": message}`."""

    name: str
    arguments: dict[str, Any]
    result: dict[str, Any]
    cards: list[Card] = []
    notes: list[str] = []
    simulated: bool = False

    @property
    def failed(self) -> bool:
        return "error" in self.result

    @property
    def declined(self) -> bool:
        return self.failed or bool(self.result.get("declined"))

    @property
    def summary(self) -> str:
        return str(self.result["error" if self.failed else "summary"])


class Wording(BaseModel):
    """What the language model was asked to reword, and what became of its sentence."""

    source: str
    proposed: str
    kept: bool


class Reply(BaseModel):
    conversation: int | None = None
    message: str
    text: str = ""
    """Plain text: never Markdown or HTML."""
    calls: list[Call] = []
    choices: list[str] = []
    """Each can be sent as the next message."""
    declined: bool = False
    """True where the reply says that it doesn't know or may not say."""
    notice: str = ""
    """Why the language model took no part, where something can be done about it."""
    seconds: float = 0
    final: bool = False
    wording: Wording | None = None
    """For evaluation. It is never stored or shown."""

    def as_json(self) -> dict[str, Any]:
        tools = [call.model_dump(include={"name", "arguments", "result"}) for call in self.calls]
        return {
            "text": self.text,
            "tools": tools,
            "declined": self.declined,
            "seconds": round(self.seconds, 3),
            "choices": self.choices,
            "notice": self.notice,
            "conversation": self.conversation,
        }
