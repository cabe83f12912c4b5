"""The conversation. Its history lives in SQL; the browser says only which one is open."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import yaml

from agent.replies import Reply
from data.errors import InvalidInputError
from ui.api.failures import explain_failure
from ui.web.visit import Form, Panel, Visit

panel = Panel("chat", "Chat")

_STARTERS = yaml.safe_load((files(__package__) / "starters.yaml").read_text())
_MOST_HEADINGS = 50


def _draw(visit: Visit, conversation: int | None, replies: list[Reply]) -> str:
    headings = visit.conversations.headings()[:_MOST_HEADINGS] if visit.cairn.has_data else []
    asker = "student" if not visit.advising else "advisee" if visit.student else "caseload"
    return visit.render(
        "chat",
        conversation=conversation,
        replies=replies,
        headings=headings,
        starters=_STARTERS[asker],
    )


def _history(visit: Visit, conversation: int | None) -> list[Reply]:
    if conversation is None:
        return []
    return visit.site.chat.history(visit.caller, visit.student, conversation)


def _turn(visit: Visit, form: Form, message: str, **call: Any) -> Iterator[str]:
    conversation = form.number("conversation")
    earlier: list[Reply] = []
    reply = Reply(message=message)
    try:
        earlier = _history(visit, conversation)
        yield _draw(visit, conversation, [*earlier, reply])
        for reply in visit.site.chat.turn(
            visit.caller, visit.student, message, conversation, **call
        ):
            conversation = reply.conversation
            yield _draw(visit, conversation, [*earlier, reply])
    except Exception as error:
        # Shown as a turn, so that what was typed stays on the page.
        failed = reply.model_copy(update={"text": f"{reply.text} {explain_failure(error)}".strip()})
        yield _draw(visit, conversation, [*earlier, failed])


@panel.action
def show(visit: Visit, form: Form) -> str:
    conversation = form.number("conversation")
    return _draw(visit, conversation, _history(visit, conversation))


@panel.action
def say(visit: Visit, form: Form) -> Iterator[str]:
    if not form["message"]:
        raise InvalidInputError("Type a question first, such as “What should I take next?”")
    return _turn(visit, form, form["message"])


def _named(visit: Visit, form: Form) -> str:
    opportunity = visit.catalog.opportunities.get(form["opportunity"])
    return opportunity.title if opportunity else form["course"]


@panel.action
def why(visit: Visit, form: Form) -> Iterator[str]:
    arguments = {**form.given("course", "opportunity"), "list_id": form.number("list")}
    return _turn(visit, form, f"Why {_named(visit, form)}?", tool="explain", arguments=arguments)


@panel.action
def dismiss(visit: Visit, form: Form) -> Iterator[str]:
    message = f"{_named(visit, form)} is not for me."
    arguments = {"dismissed": [form["course"] or form["opportunity"]]}
    return _turn(visit, form, message, tool="update_profile", arguments=arguments)


@panel.action
def delete(visit: Visit, form: Form) -> str:
    deleted, current = form.number("deleted") or 0, form.number("conversation")
    visit.conversations.delete(deleted)
    return show(visit, Form() if deleted == current else form)
