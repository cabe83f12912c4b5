"""A tool is declared once; the agent, HTTP, MCP, the command line and the docs derive from it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_type_hints

from pydantic import ValidationError

from data.discovery import modules_of
from data.errors import InvalidInputError, NotFoundError, describe_invalid
from tools.access import Role
from tools.results import Arguments, Result

StudentUse = Literal["required", "optional", "none"]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    result: type[Result]
    run: Callable[[Any, Any], Result]
    student: StudentUse
    roles: tuple[Role, ...]
    chat: bool
    """True for the tools in `tools.advice`; those in `tools.actions` are not offered in chat."""

    def validate(self, arguments: Any) -> Arguments:
        try:
            return self.arguments.model_validate(arguments)
        except ValidationError as error:
            takes = ", ".join(self.arguments.model_fields) or "no arguments"
            raise InvalidInputError(
                f"{describe_invalid(error)} ({self.name} takes {takes}.)"
            ) from None


_declared: dict[str, Tool] = {}


def tool[Run: Callable[[Any, Any], Result]](
    student: StudentUse = "required", roles: tuple[Role, ...] = ("student", "advisor")
) -> Callable[[Run], Run]:
    """Declares `def name(context: Context, arguments: SomeArguments) -> SomeResult`."""

    def declare(run: Run) -> Run:
        hints = get_type_hints(run)
        _declared[run.__name__] = Tool(
            name=run.__name__,
            description=" ".join((inspect.getdoc(run) or "").split()),
            arguments=hints["arguments"],
            result=hints["return"],
            run=run,
            student=student,
            roles=roles,
            chat=run.__module__.startswith("tools.advice."),
        )
        return run

    return declare


@cache
def all_tools() -> dict[str, Tool]:
    modules_of("tools.advice")
    modules_of("tools.actions")
    return dict(sorted(_declared.items()))


def find_tool(name: str) -> Tool:
    if name not in all_tools():
        raise NotFoundError(f"There is no tool {name[:40]}. Tools: {', '.join(all_tools())}.")
    return all_tools()[name]
