"""`cairn tool`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from data.errors import CairnError, InvalidInputError
from ui.cli.terminal import say

if TYPE_CHECKING:
    from tools.service import Cairn

app = typer.Typer()


def _object(text: str, what: str) -> dict[str, Any]:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"{what} is not JSON ({error}).") from None
    if not isinstance(value, dict):
        raise InvalidInputError(f'{what} should be a JSON object, such as {{"course": "CS 225"}}.')
    return value


def _call(cairn: Cairn, request: dict[str, Any]) -> str:
    from tools.access import Caller

    student, advisor = (
        None if request.get(key) is None else str(request[key]) for key in ("student", "advisor")
    )
    caller = Caller("advisor", advisor) if advisor else None
    name, arguments = str(request.get("tool", "")), request.get("arguments")
    return cairn.call(name, arguments, student=student, caller=caller).model_dump_json()


@app.command()
def tool(
    name: Annotated[str | None, typer.Argument(help="Leave out to list the tools.")] = None,
    student: Annotated[str | None, typer.Option(help="The student's id.")] = None,
    advisor: Annotated[str | None, typer.Option(help="Ask as this advisor.")] = None,
    args: Annotated[str, typer.Option(help="The arguments, as a JSON object.")] = "{}",
    batch: Annotated[
        bool, typer.Option("--batch", help="Read one call a line from standard input.")
    ] = False,
) -> None:
    """Call one tool and print its result as JSON."""
    from tools.declaration import all_tools
    from tools.service import Cairn

    defaults = {"student": student, "advisor": advisor}
    if batch:
        cairn = Cairn()
        for line in filter(str.strip, sys.stdin):
            try:
                print(_call(cairn, defaults | _object(line, "This line")), flush=True)
            except CairnError as error:
                print(json.dumps({"error": str(error)}), flush=True)
    elif name is None:
        for each in all_tools().values():
            say(f"{each.name}: {each.description}")
    else:
        print(_call(Cairn(), defaults | {"tool": name, "arguments": _object(args, "--args")}))
