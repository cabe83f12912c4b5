"""Asks the language model, one request at a time."""

import time
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pydantic import ValidationError

from data.settings import Settings
from models.enrichment.request import Request
from models.llm.client import Llm

_llm = cache(Llm)


def answer(settings: Settings, request: Request[Any]) -> dict[str, Any] | None:
    """The checked reply, or None where the model gave nothing usable. It may run in any process."""
    schema = request.schema
    reply = _llm(settings).structured(
        schema.instructions, request.text, schema.model_json_schema(), schema.max_tokens
    )
    try:
        checked = schema.model_validate_json(reply or "").checked(request.text)
    except ValidationError:
        return None
    return checked.model_dump(mode="json") if checked else None


def paced(
    settings: Settings, requests: Iterable[Request[Any]], minutes: float | None
) -> Iterator[Request[Any]]:
    """Holds each request back while someone is chatting, and stops when the time is up."""
    end = time.monotonic() + 60 * (float("inf") if minutes is None else minutes)
    for request in requests:
        while _llm(settings).chat_is_live() and time.monotonic() < end:
            time.sleep(1)
        if time.monotonic() >= end:
            return
        yield request
