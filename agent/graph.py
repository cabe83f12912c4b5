"""The LangChain agent. Its middleware does the routing, so most turns need no model to act."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.language_models import BaseChatModel, FakeListChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.runtime import get_runtime

from agent.intents import intent
from agent.model import MESSAGE_CHARACTERS, SharedModel, dialogue
from agent.replies import Wording
from agent.sentences import choice_label
from agent.turn import MOST_CALLS, Turn
from agent.understanding import Request
from agent.verifying import lead_of, permitted_wordings, says_the_same
from tools.declaration import Tool, all_tools

Handler = Callable[[ModelRequest[Turn]], ModelResponse[Any]]

UNSURE = 0.4
"""Below this the router asks the language model."""
_PLAUSIBLE = 0.6
"""An option needs this share of the leader's score to be put to the model."""
_GIST = 80
"""How much of the message the model reads when it words a reply."""
_SAID_AS_WRITTEN = ("refer_to_staff", "update_profile", "review_caseload")


def chat_tools() -> list[Tool]:
    return [tool for tool in all_tools().values() if tool.chat]


def as_langchain(tools: Iterable[Tool]) -> list[BaseTool]:
    def wrap(tool: Tool) -> BaseTool:
        def run(**arguments: Any) -> str:
            return get_runtime(Turn).context.call(tool.name, arguments).summary

        schema = tool.arguments.model_json_schema()
        return StructuredTool(
            name=tool.name, description=tool.description, args_schema=schema, func=run
        )

    return [wrap(tool) for tool in tools]


def _answer(model: BaseChatModel, messages: list[Any], key: str, schema: dict[str, Any]) -> Any:
    """One value, which the model gives under a JSON schema; None where it gives something else."""
    shape = {"type": "object", "properties": {key: schema}, "required": [key]}
    try:
        return json.loads(model.invoke(messages, format=shape).text)[key]
    except ValueError, KeyError, TypeError:
        return None


class Routing(AgentMiddleware[Any, Turn]):
    """Emits the turn's tool calls one at a time, each planned after the result of the last."""

    def __init__(self, model: SharedModel) -> None:
        self._model = model

    def wrap_model_call(
        self, request: ModelRequest[Turn], handler: Handler
    ) -> ModelResponse[Any] | AIMessage:
        turn = request.runtime.context
        use = turn.next_use(lambda asked: self._with_topic(turn, self._chosen(turn, asked)))
        if use is None:
            return handler(request)
        call = {"name": use.tool, "args": use.arguments, "id": f"call-{len(turn.calls)}"}
        return AIMessage("", tool_calls=[call])

    def _chosen(self, turn: Turn, asked: Request) -> Request:
        close = [x for x, score in asked.rivals.items() if score >= _PLAUSIBLE * asked.confidence]
        options = {choice_label(x.name): x for x in (asked.intent, *map(intent, close)) if x.tool}
        if asked.confidence >= UNSURE or len(options) < 2 or not asked.intent.tool:
            return asked
        with self._model.borrowed(turn, self._model.limits.choice_tokens) as model:
            if model:
                listing = "\n".join(f"- {label}" for label in options)
                text = asked.reading.text[-MESSAGE_CHARACTERS:]
                messages = dialogue("choosing", message=text, options=listing)
                label = _answer(model, messages, "wants", {"enum": list(options)})
                if isinstance(label, str) and label in options:
                    return replace(asked, intent=options[label], confidence=UNSURE)
        return asked

    def _with_topic(self, turn: Turn, asked: Request) -> Request:
        """In a long message the model finds the topic that no rule did. It must be a quotation."""
        if not turn.hides_topic(asked):
            return asked
        with self._model.borrowed(turn, self._model.limits.choice_tokens) as model:
            if model:
                messages = dialogue("topic", message=turn.message[-2 * MESSAGE_CHARACTERS :])
                topic = _answer(model, messages, "topic", {"type": "string", "maxLength": 40})
                if isinstance(topic, str) and turn.is_topic(topic):
                    return replace(asked, topic=topic)
        return asked


class Rewording(AgentMiddleware[Any, Turn]):
    """Has the model reword the answer's first sentence, and keeps that only if it says the same."""

    def __init__(self, model: SharedModel) -> None:
        self._model = model

    def wrap_model_call(
        self, request: ModelRequest[Turn], handler: Handler
    ) -> ModelResponse[Any] | AIMessage:
        turn = request.runtime.context
        call = turn.calls[0] if len(turn.calls) == len(turn.parts) == 1 else None
        wordable = call and not call.declined and call.name not in _SAID_AS_WRITTEN
        lead = lead_of(call.summary) if call and wordable else ""
        if permitted := permitted_wordings(lead):
            with self._model.borrowed(turn, self._model.limits.wording_tokens) as model:
                if model:
                    asking = request.override(
                        model=model,
                        messages=dialogue("wording", message=turn.message[-_GIST:], fact=lead),
                        tools=[],
                        model_settings={"format": {"type": "string", "pattern": permitted}},
                    )
                    written = handler(asking).result[-1].text
                    proposed = " ".join(written.split()).removeprefix('"').removesuffix('"')
                    kept = says_the_same(proposed, lead)
                    turn.wording = Wording(source=lead, proposed=proposed, kept=kept)
        return AIMessage(turn.reply(final=True).text)


def build_agent(model: SharedModel) -> Any:
    # The middleware picks a live Ollama server for each call, so this stand-in is never invoked.
    return create_agent(
        FakeListChatModel(responses=[]),
        as_langchain(chat_tools()),
        middleware=[Routing(model), Rewording(model)],
        context_schema=Turn,
    ).with_config(recursion_limit=2 * MOST_CALLS + 2)
