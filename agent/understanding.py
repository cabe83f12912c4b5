"""From a message to the requests in it."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from agent.intents import Intent, intent
from agent.language.lexicon import pattern
from agent.language.reading import Reading
from agent.memory import Memory
from agent.router import Router

MOST_REQUESTS = 3

_SHORT_WORDS = 22
_SURE_CLAUSE = 0.55
_CRISIS = "refer_to_staff topic=crisis"
_CRISIS_SIGN = 0.4
_URGENT_TOPICS = ("counseling", "health", "visa", "aid")
_UNLIKELY = 0.08
_ABOUT_ONE_RECORD = ("show_record", "predict_grade", "audit_degree", "what_if", "review_caseload")


@dataclass(frozen=True)
class Request:
    intent: Intent
    reading: Reading
    """The words that ask for it."""
    confidence: float = 1.0
    rivals: dict[str, float] = field(default_factory=dict)
    """The next likeliest intents, each of a different tool."""
    is_aside: bool = False
    """Noted in passing: it is dropped where it would need a question."""
    topic: str | None = None
    """As the language model found it."""


class Interpreter:
    def __init__(self, router: Router, memory: Memory, is_staff: bool) -> None:
        self._router, self._memory, self._is_staff = router, memory, is_staff
        self._intents = [intent(label) for label in router.intents]

    def requests(self, whole: Reading) -> list[Request]:
        unflagged = pattern("crisis_as_topic").sub("", whole.low)
        if pattern("crisis").search(unflagged):
            return [Request(intent(_CRISIS), whole)]
        clauses = whole.clauses()
        readings = [whole, *clauses] if len(clauses) > 1 else [whole]
        scores = self._router.scores([each.masked for each in readings])
        if (
            unflagged == whole.low
            and scores[:, self._router.intents.index(_CRISIS)].max() > _CRISIS_SIGN
        ):
            return [Request(intent(_CRISIS), whole)]
        parts = [self._best(x, row, whole) for x, row in zip(readings[1:], scores[1:], strict=True)]
        asking = [index for index, part in enumerate(parts) if self._asks(part)]
        found = self._several([parts[index] for index in asking], whole)
        if not found:
            # The whole message decides, together with whichever clause asks the question.
            row = (scores[0] + scores[asking[-1] + 1]) / 2 if asking else scores[0]
            found = [self._best(whole, row, whole, asides=False)]
            if asking and len(whole.low.split()) > _SHORT_WORDS:
                start = parts[asking[0]].reading.start
                found = [replace(found[0], reading=whole.part(start, whole.end))]
        return self._with_asides([self._guarded(each) for each in found], parts)[:MOST_REQUESTS]

    def _asks(self, part: Request) -> bool:
        reading = part.reading
        questioned = reading.message.startswith("?", reading.end) and len(reading.low.split()) > 2
        return (questioned or reading.says("request")) and not part.intent.is_statement

    def _several(self, asking: list[Request], whole: Reading) -> list[Request]:
        """Two or more distinct questions, each with the words up to the next; otherwise none."""
        found: list[Request] = []
        for part in asking:
            named = part.reading.mentions("course", "title")
            if part.confidence < _SURE_CLAUSE or part.intent.name == "follow_up":
                continue
            if len(part.reading.low.split()) < 2 + (not named) and part.confidence < 0.8:
                continue
            twin = next((x for x in found if x.intent.group == part.intent.group), None)
            if (
                not twin
                or (twin.intent != part.intent and twin.intent.tool and part.intent.options)
                or (named and twin.reading.mentions("course", "title"))
            ):
                found.append(part)
        if len(found) < 2:
            return []
        starts = [whole.start, *(each.reading.start for each in found[1:])]
        ends = [*starts[1:], whole.end]
        if len(whole.low.split()) > 2 * _SHORT_WORDS:
            starts[0] = found[0].reading.start
        spans = zip(found, starts, ends, strict=True)
        return [replace(each, reading=whole.part(start, end)) for each, start, end in spans]

    def _with_asides(self, found: list[Request], parts: list[Request]) -> list[Request]:
        """Distress beside a question is answered first, and a stated interest is noted after."""
        names = {each.intent.name for each in found}
        for part in parts:
            if part.intent.name in names or part.confidence < 0.85 or "say" in names:
                continue
            if part.intent.options.get("topic") in _URGENT_TOPICS:
                found, names = [part, *found], names | {part.intent.name}
            elif part.intent.options.get("field") in ("interests", "goals", "dislikes"):
                if part.reading.says("first_person") and "refer_to_staff" not in names:
                    found = [*found, replace(part, is_aside=True)]
        return found

    def _guarded(self, request: Request) -> Request:
        """A question about someone else must not be answered from the caller's own record."""
        reading, name = request.reading, request.intent.name
        people = reading.mentions("person")
        possessive = any(reading.message[x.end : x.end + 2] in ("'s", "\u2019s") for x in people)
        other = people and (possessive or not reading.says("first_person"))
        forbidden = name == "review_caseload" and not self._is_staff
        if forbidden or (other and name in (*_ABOUT_ONE_RECORD, "check_eligibility", "plan_terms")):
            return Request(intent("say reply=private"), reading)
        return request

    def _best(
        self, reading: Reading, scores: NDArray[np.float32], whole: Reading, asides: bool = True
    ) -> Request:
        at_hand = self._courses_at_hand(reading, whole)
        groups: dict[str, list[tuple[float, str]]] = {}
        for each, score in zip(self._intents, scores.tolist(), strict=True):
            weight = at_hand[each.courses_needed] * self._plausibility(each, reading)
            weight *= 1 if asides or each.name != "aside" else _UNLIKELY
            groups.setdefault(each.group, []).append((score * weight, each.label))
        total = sum(score for members in groups.values() for score, _ in members) or 1
        pooled = [(sum(score for score, _ in x) / total, max(x)[1]) for x in groups.values()]
        (confidence, label), *rest = sorted(pooled, reverse=True)[:3]
        return Request(intent(label), reading, confidence, {name: score for score, name in rest})

    def _courses_at_hand(self, reading: Reading, whole: Reading) -> list[float]:
        """How plausible it is that the clause is about no course, one course, or two."""
        named = len(whole.mentions("course", "unknown", "title"))
        loose, known = len(reading.loosely_named()), len(self._memory.courses)
        known += bool(self._memory.opportunity)
        pointing = reading.says("pronoun") or reading.says("plural") or reading.positions()
        weights = [1.0]
        for needed in (1, 2):
            if named >= needed or (pointing and named + known >= needed):
                weights.append(1.0)
            else:
                weights.append(0.5 if named + loose + known >= needed or pointing else _UNLIKELY)
        return weights

    def _plausibility(self, each: Intent, reading: Reading) -> float:
        if each.name == "follow_up" and self._memory.asked is None:
            return _UNLIKELY
        if each.name == "explain" and not self._memory.listed:
            return 0.5
        if each.name == "review_caseload":
            return 1.5 if self._is_staff else 0.3
        if each.options.get("by") == "instructor" and not reading.mentions("instructor", "person"):
            return 0.3
        return 1.0
