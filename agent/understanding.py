"""From a message to the requests in it."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from agent.intents import Intent, intent
from agent.language.lexicon import pattern
from agent.language.reading import Reading
from agent.memory import Memory
from agent.router import Router

Scores = NDArray[np.float32]

_MOST_REQUESTS = 3
_SHORT_WORDS = 22
_SURE_CLAUSE, _SURE_ASIDE, _SURE_CRISIS = 0.5, 0.8, 0.6
_UNLIKELY = 0.08
_CRISIS = "refer_to_staff topic=crisis"
_PRIVATE = "say reply=private"
_URGENT_TOPICS = ("counseling", "health", "visa", "aid")
_NAMED_OUTRIGHT = ("match_internships", "recommend_opportunities")
_ONE_COURSE = ("predict_grade", "rate_complexity", "check_eligibility", "suggest_next_level")
_TASTES = ("interests", "goals", "dislikes")
_ABOUT_ONE_RECORD = (
    "show_record", "predict_grade", "audit_degree", "what_if", "review_caseload",
    "check_eligibility", "plan_terms",
)  # fmt: skip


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
    def __init__(self, router: Router, whole: Reading, memory: Memory, is_staff: bool) -> None:
        self._router, self._whole, self._memory, self._is_staff = router, whole, memory, is_staff
        self._intents = [intent(label) for label in router.intents]

    def requests(self) -> list[Request]:
        whole = self._whole
        if pattern("crisis").search(pattern("crisis_as_topic").sub("", whole.low)):
            return [Request(intent(_CRISIS), whole)]
        clauses = whole.clauses()
        clauses = clauses if len(clauses) > 1 else []
        scores = self._router.scores([each.masked for each in (whole, *clauses)])
        crisis = scores[:, self._router.intents.index(_CRISIS)]
        # A stray clause of a long message is believed only where it speaks of life or harm.
        sign = crisis.max() if whole.says("grave") else crisis[0]
        if sign > _SURE_CRISIS and not whole.says("crisis_as_topic"):
            return [Request(intent(_CRISIS), whole)]
        parts = [self._best(each, row) for each, row in zip(clauses, scores[1:], strict=True)]
        asking = [place for place, part in enumerate(parts) if _asks(part)]
        found = self._several([parts[place] for place in asking])
        if not found:
            # The whole message decides, together with the clauses that ask something.
            weights = [parts[place].confidence ** 2 for place in asking]
            clause = np.average(scores[1:][asking], axis=0, weights=weights) if asking else 0
            found = [self._best(whole, scores[0] + clause)]
            if asking:
                question = whole.part(parts[asking[0]].reading.start, whole.end)
                own_course = question.mentions("course") and found[0].intent.name in _ONE_COURSE
                own_course = own_course and not whole.says("aiming")
                if own_course or len(whole.low.split()) > _SHORT_WORDS:
                    found = [replace(found[0], reading=question)]
        found = _with_other_openings([self._checked(each) for each in found], whole)
        return _with_asides(found, parts)[:_MOST_REQUESTS]

    def _several(self, asking: list[Request]) -> list[Request]:
        """Two or more distinct questions, each with the words up to the next; otherwise none."""
        whole, found = self._whole, list[Request]()
        for part in asking:
            named = part.reading.mentions("course", "title")
            least = _SURE_CLAUSE if len(part.reading.low.split()) > 2 else _SURE_ASIDE
            if part.confidence < least or part.intent.name == "follow_up":
                continue
            twins = [each for each in found if each.intent.group == part.intent.group]
            if all(
                (each.intent != part.intent and each.intent.options and part.intent.options)
                or (named and each.reading.mentions("course", "title"))
                for each in twins
            ):
                found.append(part)
        if len(found) < 2:
            return []
        rambles = len(whole.low.split()) > 2 * _SHORT_WORDS
        starts = [each.reading.start for each in found]
        starts[0] = starts[0] if rambles else whole.start
        spans = zip(found, starts, [*starts[1:], whole.end], strict=True)
        return [replace(each, reading=whole.part(start, end)) for each, start, end in spans]

    def _checked(self, request: Request) -> Request:
        """Overrules the router where answering its question would mislead."""
        reading, asked = request.reading, request.intent
        people = reading.mentions("person")
        possessive = any(reading.message[x.end : x.end + 2] in ("'s", "\u2019s") for x in people)
        someone_else = people and (possessive or not reading.says("first_person"))
        pupil = any(reading.before(each.start, "taught_whom") for each in people)
        if (
            (asked.name == "review_caseload" and not self._is_staff)
            or (someone_else and asked.name in _ABOUT_ONE_RECORD)
            or (pupil and asked.options.get("aspect") == "instructors" and reading.says("who"))
        ):
            return Request(intent(_PRIVATE), reading)
        if asked.options.get("field") in _TASTES and reading.says("forgetting"):
            return replace(request, intent=intent("update_profile field=forget"))
        looks_up = asked.name in ("describe_course", "search_catalog")
        if looks_up and pattern("unrecorded").search(reading.masked):
            return Request(intent("unrecorded"), reading)
        last = intent(self._memory.asked.intent) if self._memory.asked else asked
        bare = not (
            reading.mentions("course", "title")
            or reading.positions()
            or reading.says("recommending")
        )
        if asked.name == "explain" and bare and last.name in _ONE_COURSE:
            return replace(request, intent=last)  # These give their reasons themselves.
        if looks_up and pattern("clock").search(reading.masked):
            timed = (
                "describe_course aspect=times" if asked.courses_needed else "search_catalog by=time"
            )
            return replace(request, intent=intent(timed))
        return request

    def _best(self, reading: Reading, scores: Scores) -> Request:
        at_hand = self._courses_at_hand(reading)
        groups: dict[str, list[tuple[float, str]]] = {}
        for each, score in zip(self._intents, scores.tolist(), strict=True):
            weight = at_hand[each.courses_needed] * self._plausibility(each, reading)
            groups.setdefault(each.group, []).append((score * weight, each.label))
        total = sum(score for members in groups.values() for score, _ in members) or 1
        pooled = [(sum(score for score, _ in x) / total, max(x)[1]) for x in groups.values()]
        (confidence, label), *rest = sorted(pooled, reverse=True)[:3]
        return Request(intent(label), reading, confidence, {name: score for score, name in rest})

    def _courses_at_hand(self, reading: Reading) -> list[float]:
        """How plausible it is that the clause is about no course, one course, or two."""
        named = len(self._whole.mentions("course", "unknown", "title"))
        known = len(self._memory.courses) + bool(self._memory.opportunity)
        loose, weights = len(reading.loosely_named()), [1.0]
        # A later clause may point at the answer to an earlier one.
        points = reading.points and (known or reading.start > self._whole.start)
        last = intent(self._memory.asked.intent) if self._memory.asked else None
        # "How many credits?" after a question about a course is about that course.
        terse = len(reading.low.split()) < 4 and not (
            reading.mentions() or reading.says("first_person")
        )
        for needed in (1, 2):
            if terse and last and last.courses_needed == needed == 1:
                weights.append(2.0)
            elif named >= needed or (points and named + max(known, 1) >= needed):
                weights.append(1.0)
            else:
                possible = named + loose + known >= needed or reading.points
                weights.append(0.5 if possible else _UNLIKELY)
        return weights

    def _as_follow_up(self, each: Intent, reading: Reading) -> float:
        """A follow-up must change something, and a bare filter after a list can be little else."""
        if "more" in each.options or reading.says("overloaded") or reading.says("other_one"):
            return 1.0
        if not (reading.mentions() or reading.phrases or reading.positions()):
            return 0.15
        filters = reading.details and len(reading.low.split()) < 5 and self._memory.listed
        return 2.5 if filters and not reading.points else 1.0

    def _plausibility(self, each: Intent, reading: Reading) -> float:
        if each.name == "aside":
            return _UNLIKELY if reading == self._whole else 1.0
        if each.label == _PRIVATE and self._is_staff:
            return 1.0 if reading.mentions("person") else _UNLIKELY / 4
        if each.label == "say reply=official":
            return 1.0 if reading.says("ordering") else _UNLIKELY
        if each.label == _CRISIS:
            return 1.0 if reading.says("grave") else 0.3
        if each.name == "follow_up":
            return self._as_follow_up(each, reading) if self._memory.asked else _UNLIKELY
        if each.name == "explain":
            return 1.0 if self._memory.listed else 0.5
        if each.name == "review_caseload":
            return 1.5 if self._is_staff else 0.3
        if each.options.get("by") == "instructor":
            one_course = reading.mentions("course", "title") and not reading.says("beyond")
            return 0.3 if one_course or not reading.mentions("instructor", "person") else 1.0
        if each.options.get("field") in _TASTES:
            return 1.0 if reading.says(f"field_{each.options['field']}") else _UNLIKELY
        if each.name == "compare_courses" and len(self._memory.group) == 2:
            return 8.0 if reading.says("which_one") else 1.0
        if each.name in _NAMED_OUTRIGHT:
            return 4.0 if pattern(each.name).search(reading.masked) else 1.0
        # A list has no place for a course that the message names, unless as an example.
        lists = each.name in ("search_catalog", "recommend_courses") and "by" not in each.options
        return 0.4 if lists and reading.mentions("course") else 1.0


def _asks(part: Request) -> bool:
    reading = part.reading
    questioned = reading.message.startswith("?", reading.end) and len(reading.low.split()) > 2
    fragment = reading.says("fragment")
    return (questioned or reading.says("request")) and not (part.intent.is_statement or fragment)


def _with_asides(found: list[Request], parts: list[Request]) -> list[Request]:
    """Distress beside a question is answered first, and a stated taste is noted after it."""
    for part in parts:
        names = {each.intent.name for each in found}
        if part.confidence < _SURE_ASIDE or names & {part.intent.name, "say", "refer_to_staff"}:
            continue
        if part.intent.options.get("topic") in _URGENT_TOPICS and part.reading.says("hardship"):
            found = [part, *found]
        elif part.intent.options.get("field") in _TASTES and part.reading.says("first_person"):
            found = [*found, replace(part, is_aside=True)]
    return found


def _with_other_openings(found: list[Request], whole: Reading) -> list[Request]:
    """ "Research and internships" is one clause and two lists."""
    names = [each.intent.name for each in found]
    if len(names) != 1 or names[0] not in _NAMED_OUTRIGHT or len(whole.low.split()) > _SHORT_WORDS:
        return found
    signs = {
        "match_internships": "match_internships",
        "research": "recommend_opportunities kind=research",
        "recommend_opportunities": "recommend_opportunities kind=activity",
    }
    for sign, label in signs.items():
        match = pattern(sign).search(whole.low)
        joined = (
            match and whole.says("openings_joined") and not whole.before(match.start(), "negation")
        )
        if joined and intent(label).name != names[0]:
            return [*found, Request(intent(label), whole)]
    return found
