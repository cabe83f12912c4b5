"""Case files, one conversation a line, and what makes a turn right."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from agent.replies import Reply
from data.codes import code_key
from data.errors import InvalidInputError, describe_invalid

DEMO_CASES = Path(__file__).with_name("chat-demo.jsonl")


class Expected(BaseModel):
    say: str
    tools: list[str]
    """Any one of them may be called first. `none` is no call, or a reply that declines."""
    also: list[str] = []
    courses: list[str] = []
    ref: int | None = None
    """Stands for that course of the latest list."""
    arguments: dict[str, Any] = {}
    """Each must be among the first call's, with this value. Null means that it must be absent."""
    answers: str | None = None
    """A regular expression that the reply's first sentence must match."""


class Case(BaseModel):
    id: str
    role: str = "student"
    kind: str = ""
    student: str | None = None
    turns: list[Expected]

    def part(self, seed: int) -> str:
        """`name-7-1` and `name-7-2` reword one question, so they fall on the same side."""
        group = "-".join(self.id.split("-")[:2])
        digest = hashlib.sha256(f"{seed}:{group}".encode()).digest()
        return "development" if digest[0] % 5 < 3 else "held-out"


def read_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_bytes().splitlines(), 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise InvalidInputError(
                f"{path.name}, line {number}: {describe_invalid(error)}"
            ) from None
    return cases


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, str):
        yield value


def listed_courses(reply: Reply) -> list[str]:
    """The courses of the reply's last list, read from the tool's result and not from memory."""
    for call in reversed(reply.calls):
        terms = [term for term in call.result.get("terms", ()) if isinstance(term, dict)]
        planned = [item for term in terms for item in term.get("items") or term.get("courses", ())]
        items = [each for each in call.result.get("items") or planned if isinstance(each, dict)]
        if courses := [each["course"] for each in items if each.get("course")]:
            return courses
    return []


def fault(expected: Expected, reply: Reply, latest_list: list[str]) -> str | None:
    """What is wrong with the turn, if anything."""
    names = [call.name for call in reply.calls]
    if "none" in expected.tools and (not names or reply.declined):
        return None
    if not names or names[0] not in expected.tools or not set(expected.also) <= set(names):
        return "tool"
    named = {code_key(text) for call in reply.calls for text in _texts(call.arguments)}
    pointed = latest_list[expected.ref - 1 : expected.ref] or ["?"] if expected.ref else []
    if not set(map(code_key, [*expected.courses, *pointed])) <= named:
        return "course"
    if any(reply.calls[0].arguments.get(x) != y for x, y in expected.arguments.items()):
        return "arguments"
    first = re.split(r"(?<=[.!?]) (?=[A-Z])", reply.text)[0]
    return "answer" if expected.answers and not re.search(expected.answers, first) else None
