"""`cairn chat`."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from data.errors import CairnError, InvalidInputError, UnavailableError
from ui.cli.terminal import say

if TYPE_CHECKING:
    from agent.replies import Call, Reply

app = typer.Typer()


def _print_cards(call: Call) -> None:
    for number, card in enumerate(call.cards, 1):
        badges = "".join(f" [{badge}]" for badge in card.badges)
        say(f"  {number}. " + ": ".join(filter(None, (card.title, card.subtitle))) + badges)
        facts = "; ".join(f"{name}: {value}" for name, value in card.facts.items())
        for line in filter(None, (card.text, facts)):
            say(f"     {line}")
    for note in call.notes:
        say(f"  Note: {note}")
    if call.simulated:
        say("  Note: This rests on simulated students.")


def _print_turn(replies: Iterator[Reply]) -> Reply:
    """Cards as they come, and then the words."""
    shown = 0
    for reply in replies:
        for call in reply.calls[shown:]:
            _print_cards(call)
        shown = len(reply.calls)
    say(reply.text)
    for number, choice in enumerate(reply.choices, 1):
        say(f"  {number}. {choice}")
    return reply


def _messages(prompt: str) -> Iterator[str]:
    while True:
        print(prompt, end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.buffer.readline()):
            return
        yield line.decode(sys.stdin.encoding or "utf-8", errors="replace").strip()


@app.command()
def chat(
    student: Annotated[str | None, typer.Option(help="The student's id.")] = None,
    advisor: Annotated[str | None, typer.Option(help="Ask as this advisor.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="One message a line in, one object a message out.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the latest conversation.")
    ] = False,
) -> None:
    """Chat in the terminal. An empty line starts a new conversation."""
    if not (student or advisor):
        raise InvalidInputError("Say who is asking: --student ID, --advisor ID, or both.")
    from agent.chat import Chat
    from agent.replies import Reply
    from models.llm.client import Llm
    from models.llm.setup import start_for_now
    from tools.access import Caller
    from tools.service import Cairn

    cairn = Cairn()
    caller = Caller("advisor", advisor) if advisor else Caller("student", student or "")
    session = Chat(cairn)
    earlier = session.conversations(caller, student)
    conversation = earlier[0].id if resume and earlier else None
    with suppress(UnavailableError):  # Its status says what is missing.
        start_for_now(Llm(cairn.settings))
    session.warm_up()
    if conversation and not as_json:
        for reply in session.history(caller, student, conversation):
            say(f"> {reply.message}\n{reply.text}")
    if told := session.llm_status().problem:
        print(told, file=sys.stderr)
    for message in _messages("> " if sys.stdin.isatty() and not as_json else ""):
        if not message:
            conversation = None
            if not as_json:
                say("New conversation.")
            continue
        try:
            if as_json:
                reply = session.ask(caller, student, message, conversation)
            else:
                reply = _print_turn(session.turn(caller, student, message, conversation))
            conversation = reply.conversation
        except CairnError as error:
            reply = Reply(message=message, text=str(error), declined=True)
            if not as_json:
                say(reply.text)
        if as_json:
            print(json.dumps(reply.as_json()), flush=True)
        if reply.notice and reply.notice != told:
            print(told := reply.notice, file=sys.stderr)
