"""A stock `create_agent` with the same model and tools, for comparison."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import ModelCallLimitMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from agent.graph import as_langchain, chat_tools
from agent.memory import Memory
from agent.model import prompt
from agent.replies import Reply
from agent.turn import Turn
from data.errors import UnavailableError
from models.llm.client import Llm, plain_failures
from tools.access import Caller
from tools.service import Cairn

_MOST_MODEL_CALLS = 3
_TOKENS, _SECONDS = 160, 300


class JsonToolCalls(BaseChatModel):
    """Tool calling for a model whose template has none: Ollama would refuse the request. The tools
    are listed in brief, since their full schemas would not fit the model's context."""

    model: BaseChatModel
    tools: list[Any] = []

    @property
    def _llm_type(self) -> str:
        return "json-tool-calls"

    def bind_tools(self, tools: Sequence[Any], **_: Any) -> JsonToolCalls:
        return JsonToolCalls(model=self.model, tools=list(tools))

    def _generate(self, messages: list[Any], *_: Any, **__: Any) -> ChatResult:
        listing = "\n".join(f"{x.name}({', '.join(x.args)}): {x.description}" for x in self.tools)
        system = f"{messages[0].text}\n{prompt('stock')['tools']}\n{listing}"
        dialogue = [SystemMessage(system), *map(_as_text, messages[1:])]
        if isinstance(messages[-1], ToolMessage):
            answer = self.model.invoke(dialogue)
        else:
            answer = self._choose(dialogue)
        return ChatResult(generations=[ChatGeneration(message=answer)])

    def _choose(self, dialogue: list[Any]) -> AIMessage:
        names = [tool.name for tool in self.tools]
        fields = {"name": {"enum": [*names, "none"]}, "arguments": {"type": "object"}}
        schema = {"type": "object", "properties": fields, "required": list(fields)}
        with suppress(ValueError):
            chosen = json.loads(self.model.invoke(dialogue, format=schema).text)
            if chosen["name"] in names:
                call = {"name": chosen["name"], "args": chosen["arguments"], "id": "call"}
                return AIMessage("", tool_calls=[call])
        return self.model.invoke(dialogue)


def _as_text(message: Any) -> Any:
    if isinstance(message, ToolMessage):
        return HumanMessage(prompt("stock")["result"].format(result=message.text))
    for call in getattr(message, "tool_calls", ()):
        return AIMessage(json.dumps({"name": call["name"], "arguments": call["args"]}))
    return message


class StockAgent:
    def __init__(self, cairn: Cairn, llm: Llm) -> None:
        self._cairn = cairn
        model: BaseChatModel = llm.chat_model(_TOKENS, _SECONDS)
        self._agent = create_agent(
            model if llm.status().native_tools else JsonToolCalls(model=model),
            as_langchain(chat_tools()),
            system_prompt=prompt("stock")["system"],
            middleware=[ModelCallLimitMiddleware[Turn, Any](run_limit=_MOST_MODEL_CALLS)],
            context_schema=Turn,
        )

    def converse(self, caller: Caller, student: str, said: list[str]) -> Iterator[list[Reply]]:
        messages: list[Any] = []
        for message in said:
            started = time.monotonic()
            turn = Turn(self._cairn, self._cairn.context(caller, student), message, Memory())
            messages = [*messages, HumanMessage(message)]
            with suppress(UnavailableError), plain_failures():
                messages = self._agent.invoke({"messages": messages}, context=turn)["messages"]
            changes = {"text": messages[-1].text, "seconds": time.monotonic() - started}
            yield [turn.reply(final=True).model_copy(update=changes)]
