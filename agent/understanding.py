"""From a message to the requests in it."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from agent.intents import CRISIS, DISTRESS, PRIVATE, TASTES, Intent, intent
from agent.language.lexicon import TOKEN, is_chatter, pattern
from agent.language.reading import Reading
from agent.memory import Memory
from agent.plausibility import NAMED_OUTRIGHT, Plausibility
from agent.router import Router

Scores = NDArray[np.float32]

_MOST_REQUESTS = 3
_SHORT_WORDS = 22
_GUESS, _SURE_CLAUSE, _SURE_ASIDE = 0.4, 0.5, 0.8
_POSSIBLE_CRISIS, _LIKELY_CRISIS = 0.2, 0.7
"""Low, because a missed sign costs far more than a needless referral."""
_URGENT_TOPICS = ("counseling", "health", "visa", "aid")
_ONE_COURSE = ("predict_grade", "rate_complexity", "check_eligibility", "suggest_next_level")
_GIVE_THEIR_REASONS = (*_ONE_COURSE, "compare_courses", "check_schedule", "what_if")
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
        self._router, self._whole, self._is_staff = router, whole, is_staff
        self._plausibility = Plausibility(whole, memory, is_staff)
        self._last = intent(memory.asked.intent) if memory.asked else None
        self._intents = [intent(label) for label in router.intents]

    def requests(self) -> list[Request]:
        whole = self._whole
        if pattern("crisis").search(pattern("crisis_as_topic").sub("", whole.low)):
            return [Request(intent(CRISIS), whole)]
        if meaning := pattern("term_meaning").match(whole.low.strip()):
            return [Request(intent(f"say reply=meaning_{meaning['v']}"), whole)]
        clauses = whole.clauses()
        clauses = clauses if len(clauses) > 1 else []
        # "I'm not asking about X" would otherwise count as a question about X.
        meant = [each for each in clauses if not each.says("disclaimer")]
        gist = " ".join(x.masked for x in meant) if 0 < len(meant) < len(clauses) else whole.masked
        scores = self._router.scores([gist, *(each.masked for each in clauses)])
        crisis = scores[:, self._router.intents.index(CRISIS)]
        # One dark clause counts for less where the rest of the message explains it.
        sign = 0 if whole.says("crisis_as_topic") else (crisis[0] * crisis.max()) ** 0.5
        if sign > _LIKELY_CRISIS:
            return [Request(intent(CRISIS), whole)]
        parts = [self._best(each, row) for each, row in zip(clauses, scores[1:], strict=True)]
        joined = [bool(whole.before(each.start, "joint")) for each in clauses] + [False]
        asking = [at for at, x in enumerate(parts) if _asks(x, joined[at] or joined[at + 1])]
        found = self._several([parts[place] for place in asking])
        if not found:
            found = [self._one(scores[0], [parts[at] for at in asking], scores[1:][asking])]
        if found[0].confidence < _GUESS:
            # A ramble may end in "I don't know what to do", having said what the matter is.
            clear = [
                x
                for x in parts
                if x.intent.name == "refer_to_staff" and x.confidence > _SURE_CLAUSE
            ]
            found = clear[:1] or found
        if len(found) == 1 and found[0].intent.options.get("topic") in _URGENT_TOPICS:
            # A hardship can outweigh the question beside it, which is still to be answered.
            sure = (parts[at] for at in asking if parts[at].confidence > _SURE_ASIDE)
            found += [x for x in sure if x.intent.tool and x.intent.name != "refer_to_staff"][:1]
        found = _with_other_openings([self._checked(each) for each in found], whole)
        found = _with_asides(found, parts)
        if sign > _POSSIBLE_CRISIS and found[0].intent.label not in (CRISIS, DISTRESS):
            answers = [
                each for each in found if each.intent.tool and each.confidence > _SURE_CLAUSE
            ]
            found = [Request(intent(DISTRESS), whole), *answers]
        return found[:_MOST_REQUESTS]

    def _one(self, overall: Scores, asking: list[Request], rows: Scores) -> Request:
        """The whole message decides, together with the clauses that ask something."""
        whole, words = self._whole, len(self._whole.low.split())
        if not asking:
            return self._best(whole, overall)
        clause = np.average(rows, axis=0, weights=[each.confidence**2 for each in asking])
        # The longer the message, the more of it is background.
        found = self._best(whole, min(1, _SHORT_WORDS / 2 / words) * overall + clause)
        question = whole.part(asking[0].reading.start, whole.end)
        own_course = question.mentions("course") and found.intent.name in _ONE_COURSE
        if (own_course and not whole.says("aiming")) or words > _SHORT_WORDS:
            return replace(found, reading=question)
        return found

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
                _differ_in_aspect(each.intent, part.intent)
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
            return Request(intent(PRIVATE), reading)
        if asked.options.get("field") in TASTES and reading.says("forgetting"):
            return replace(request, intent=intent("update_profile field=forget"))
        looks_up = asked.name in ("describe_course", "search_catalog")
        if looks_up and pattern("unrecorded").search(reading.masked):
            return Request(intent("unrecorded"), reading)
        last = self._last or asked
        bare = not (
            reading.mentions("course", "title")
            or reading.positions()
            or reading.says("recommending")
        )
        renames = len(reading.mentions()) == 1 and pattern("only_names").match(reading.masked)
        why = asked.name == "explain" and bare and last.name in _GIVE_THEIR_REASONS
        if why or (renames and self._last and last.courses_needed):
            return Request(intent("follow_up"), reading)
        words = TOKEN.findall(reading.low)
        if asked.name == "say" and words and not any(map(is_chatter, words)):
            return replace(request, intent=intent("aside"))
        if looks_up and pattern("clock").search(reading.masked):
            timed = (
                "describe_course aspect=times" if asked.courses_needed else "search_catalog by=time"
            )
            return replace(request, intent=intent(timed))
        return request

    def _best(self, reading: Reading, scores: Scores) -> Request:
        weighted = scores * self._plausibility.weights(self._intents, reading)
        groups: dict[str, list[tuple[float, str]]] = {}
        for each, score in zip(self._intents, weighted.tolist(), strict=True):
            groups.setdefault(each.group, []).append((score, each.label))
        total = sum(score for members in groups.values() for score, _ in members) or 1
        pooled = [(sum(score for score, _ in x) / total, max(x)[1]) for x in groups.values()]
        (confidence, label), *rest = sorted(pooled, reverse=True)[:3]
        return Request(intent(label), reading, confidence, {name: score for score, name in rest})


def _differ_in_aspect(first: Intent, second: Intent) -> bool:
    """ "If I retake it and get a B" is one supposition; "who teaches it and when" two questions."""
    both = first.options and second.options
    return bool(both) and first != second and first.name not in ("what_if", "plan_terms")


def _asks(part: Request, joined: bool) -> bool:
    """A clause that is `joined` to another by "and" may be a command with any verb."""
    reading = part.reading
    questioned = reading.message.startswith("?", reading.end) and len(reading.low.split()) > 1
    tells = reading.says("statement") and not reading.says("wanting")
    commands = joined and part.confidence > _SURE_ASIDE and not tells
    asking = (
        questioned
        or (commands and len(reading.low.split()) > 2)
        or reading.says("request")
        or reading.says("wondering")
    )
    # Far from the end of a message, only a question mark makes a question.
    early = len(reading.message[reading.end :].split()) > _SHORT_WORDS and not questioned
    no_question = early or reading.says("fragment") or reading.says("disclaimer")
    return asking and not (part.intent.is_statement or no_question)


def _with_asides(found: list[Request], parts: list[Request]) -> list[Request]:
    """Distress beside a question is answered first, and a stated taste is noted after it."""
    for part in parts:
        names = {each.intent.name for each in found}
        if part.confidence < _SURE_ASIDE or names & {part.intent.name, "say", "refer_to_staff"}:
            continue
        hardship = pattern("hardship").search(part.reading.low)
        meant = hardship and not part.reading.before(
            part.reading.start + hardship.start(), "denied"
        )
        if part.intent.options.get("topic") in _URGENT_TOPICS and meant:
            found = [part, *found]
        elif part.intent.options.get("field") in TASTES and part.reading.says("first_person"):
            aside = replace(part, is_aside=True)
            told = any(each.reading.says("noting") for each in parts)
            found = [aside, *found] if told else [*found, aside]
    return found


def _with_other_openings(found: list[Request], whole: Reading) -> list[Request]:
    """ "Research and internships" is one clause and two lists."""
    names = [each.intent.name for each in found]
    if len(names) != 1 or names[0] not in NAMED_OUTRIGHT or len(whole.low.split()) > _SHORT_WORDS:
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
