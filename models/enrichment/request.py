"""What the enrichment job asks the language model, whatever the kind of text."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict


class Extraction(BaseModel):
    """One kind of request: the fields are the JSON schema that constrains the reply."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    kind: ClassVar[str]
    instructions: ClassVar[str]
    max_tokens: ClassVar[int] = 160

    def checked(self, text: str) -> Self | None:
        """The reply less whatever `text` does not support; None if nothing of use is left."""
        return self


@cache
def _signature(schema: type[Extraction]) -> str:
    return json.dumps([schema.kind, schema.instructions, schema.model_json_schema()["required"]])


@dataclass(frozen=True)
class Request[Reply: Extraction]:
    """One text to be read. `subject` is the course, student or posting that it describes."""

    schema: type[Reply]
    subject: str
    text: str
    uses: int = 0
    personal: bool = False
    """True where `subject` is a student, with whose record the reply is exported and erased."""

    @property
    def key(self) -> str:
        """Changes with the text, prompt or fields, so a stale reply is never found."""
        return hashlib.sha256((_signature(self.schema) + self.text).encode()).hexdigest()

    def reply_in(self, replies: Mapping[str, Any]) -> Reply | None:
        stored = replies.get(self.key) if replies else None
        return None if stored is None else self.schema.model_validate(stored)


def by_priority(requests: Iterable[Request[Any]]) -> list[Request[Any]]:
    """Most used first, the kinds taking turns so that a short run helps each of them."""
    kinds: dict[str, list[Request[Any]]] = {}
    for request in sorted(requests, key=lambda request: (-request.uses, request.subject)):
        kinds.setdefault(request.schema.kind, []).append(request)
    return [request for turn in zip_longest(*kinds.values()) for request in turn if request]
