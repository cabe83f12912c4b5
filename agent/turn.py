"""One message on its way through the agent."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from agent.filling import arguments_for
from agent.intents import intent
from agent.language.lexicon import folded
from agent.language.names import Names
from agent.language.reading import Reading
from agent.memory import Choice, Memory
from agent.references import Referents
from agent.replies import Call, Reply, Wording
from agent.router import Router
from agent.sentences import about_student, sentence
from agent.steps import Planner, Say, Step, Use
from agent.understanding import Interpreter, Request
from data.errors import CairnError
from tools.context import Context
from tools.service import Cairn

MOST_CALLS = 4

_ADDRESS_THE_CALLER = ("review_caseload", "refer_to_staff")
_BY_TASTE = ("recommend_courses", "recommend_opportunities", "match_internships")
_log = logging.getLogger(__name__)


@dataclass(eq=False, repr=False)
class Turn:
    """The agent's runtime context. Who is asking is fixed here, out of any model's reach."""

    _cairn: Cairn
    _context: Context
    message: str
    memory: Memory
    parts: list[Say | Call] = field(default_factory=list)
    notice: str = ""
    model_seconds: float = 0
    wording: Wording | None = None
    _requests: deque[Request] = field(default_factory=deque)
    _steps: deque[Step] = field(default_factory=deque)
    _whole: Reading | None = None

    @property
    def _is_staff(self) -> bool:
        return self._context.caller.role != "student"

    @property
    def calls(self) -> list[Call]:
        return [part for part in self.parts if isinstance(part, Call)]

    def read(self, message: str) -> Reading:
        record, names = self._context.selected, self._context.campus.derived(Names)
        familiar = names.familiar(record, [*self.memory.courses, *self.memory.listed])
        return Reading.of(message, names, familiar, record, self._is_staff)

    def understand(self, router: Router) -> None:
        self._whole = self.read(self.message)
        if choice := self._chosen(self._whole):
            self._whole = self.read(choice.message)
            self._requests.append(Request(intent(choice.intent), self._whole))
        else:
            self._requests += Interpreter(
                router, self._whole, self.memory, self._is_staff
            ).requests()

    def prescribe(self, tool: str, arguments: dict[str, Any]) -> None:
        self._steps.append(Use(tool, arguments))

    def _chosen(self, reading: Reading) -> Choice | None:
        """The option that this message takes, of those that the last reply offered."""
        choices, said = self.memory.choices, reading.low.strip(" .!?")
        if len(said.split()) > 6 or reading.says("crisis"):
            return None
        codes = [each.values[0] for each in reading.mentions("course")]
        places = [place for _, place in reading.positions()] or [
            int(x) for x in "1234" if x == said
        ]
        return next(
            (
                each
                for place, each in enumerate(choices, 1)
                if folded(each.label) == said
                or (len(said.split()) < 5 and (codes == [each.label] or places == [place]))
                or (len(choices) == 1 and reading.says("agreement"))
            ),
            None,
        )

    def hides_topic(self, request: Request) -> bool:
        """Whether a rambling request for a list speaks of a taste that no rule could pick out."""
        whole = self._whole
        if not whole or request.intent.name not in _BY_TASTE or request.reading == whole:
            return False
        found = arguments_for(request.intent, request.reading, whole, Referents(), self.memory)
        return whole.says("taste") and not found.keys() & {"topic", "subjects"}

    def is_topic(self, text: str) -> bool:
        """Whether the text is part of one of the message's own phrases."""
        phrases = self._whole.phrases if self._whole else []
        return len(text) > 2 and any(folded(text) in folded(each.text) for each in phrases)

    def next_use(self, settle: Callable[[Request], Request]) -> Use | None:
        """The next tool call, if any is left. `settle` may overrule an unsure router."""
        while self._steps or self._requests:
            if not self._steps:
                assert self._whole is not None
                planner = Planner(self._whole, self.memory, self._is_staff)
                self._steps += planner.steps(settle(self._requests.popleft()))
            elif isinstance(step := self._steps.popleft(), Say):
                self.parts += [step] * (step not in self.parts)
            elif len(self.calls) >= MOST_CALLS:
                self._steps.clear()
                self._requests.clear()
                self.parts.append(Say(sentence("enough")))
            elif not any((x.name, x.arguments) == (step.tool, step.arguments) for x in self.calls):
                return step
        return None

    def call(self, tool: str, arguments: dict[str, Any]) -> Call:
        context = self._context
        student = context.selected.id if context.selected else None
        try:
            result = self._cairn.call(tool, arguments, student=student, caller=context.caller)
            call = Call(
                name=tool,
                arguments=arguments,
                result=result.model_dump(mode="json"),
                cards=result.cards(),
                notes=result.notes,
                simulated=result.simulated,
            )
        except CairnError as error:
            call = Call(name=tool, arguments=arguments, result={"error": str(error)})
        except Exception as error:
            # The message and the traceback may hold grades, so neither is logged.
            _log.error("%s failed with %s", tool, type(error).__name__)
            call = Call(name=tool, arguments=arguments, result={"error": sentence("broken")})
        self.parts.append(call)
        self.memory.note(call)
        return call

    def _spoken(self, part: Say | Call) -> str:
        if isinstance(part, Say):
            return part.text
        text, record = part.summary, self._context.selected
        if self.wording and self.wording.kept:
            text = text.replace(self.wording.source[:-1], self.wording.proposed[:-1], 1)
        if self._is_staff and record and not part.failed and part.name not in _ADDRESS_THE_CALLER:
            return about_student(text, record.name or record.id)
        return text

    def reply(self, final: bool) -> Reply:
        said = [part for part in self.parts if isinstance(part, Say)]
        self.memory.choices = [choice for part in said for choice in part.choices]
        return Reply(
            message=self.message,
            text="\n\n".join(map(self._spoken, self.parts)),
            calls=self.calls,
            choices=[choice.label for choice in self.memory.choices],
            declined=any(part.declined for part in self.parts),
            notice=self.notice,
            final=final,
            wording=self.wording,
        )
