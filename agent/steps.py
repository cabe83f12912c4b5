"""What to do about one request: call a tool, or say something."""

from dataclasses import dataclass, field, replace
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.filling import Filling, Values
from agent.intents import Intent, intent
from agent.language.reading import Reading
from agent.memory import Asked, Choice, Memory
from agent.references import Referents, referents
from agent.sentences import choice_label, sentence
from agent.understanding import Request
from data.prose.wording import listed

_HOPELESS = 0.22
_DECLINING = (
    "elsewhere",
    "private",
    "private_staff",
    "official",
    "unrecorded",
    "untimed",
    "unsure",
)
_NARROWING = ("topic", "subjects", "level", "min_level", "attribute", "requirement", "instructor")
_TAKES_NO_COURSE = (
    "say",
    "aside",
    "refer_to_staff",
    "match_internships",
    "recommend_opportunities",
)
_EACH_IN_TURN = ("predict_grade", "rate_complexity", "check_eligibility", "show_record")
_REPLACES = (
    {"level", "min_level", "max_level"},
    {"term", "terms"},
    {"topic", "subjects", "attribute", "requirement", "like"},
)
_ADDS_UP = ("avoid", "exclude", "exclude_subjects")


@dataclass(frozen=True)
class Say:
    text: str
    declined: bool = False
    choices: list[Choice] = field(default_factory=list)


@dataclass(frozen=True)
class Use:
    tool: str
    arguments: dict[str, Any]


Step = Say | Use


def _fixed(key: str) -> Say:
    return Say(sentence(key), key in _DECLINING)


class Planner:
    """Each request is planned only when its turn comes, so "it" can be the answer to the last."""

    def __init__(self, whole: Reading, memory: Memory, is_staff: bool) -> None:
        self._whole, self._memory, self._is_staff = whole, memory, is_staff
        self._catalog = whole.names.catalog

    def steps(self, request: Request) -> list[Step]:
        asked, reading = request.intent, request.reading
        if asked.name not in _TAKES_NO_COURSE and (refusal := self._unknown_course(request)):
            return [refusal]
        if request.confidence < _HOPELESS or asked.name == "aside":
            return [self._which_question(request)]
        if asked.name == "say":
            reply = asked.options["reply"]
            return [_fixed("private_staff" if reply == "private" and self._is_staff else reply)]
        if asked.name == "follow_up":
            return self._follow_up(request)
        if asked.name == "unrecorded":
            return self._unrecorded(reading)
        steps = self._use(asked, reading, {"topic": request.topic} if request.topic else None)
        if request.is_aside:
            return [each for each in steps if isinstance(each, Use)]
        if asked.options.get("by") == "time" and not any(self._catalog.offerings["days"]):
            return [_fixed("untimed"), *filter(_is_narrowed, steps)]
        return steps

    def _use(self, asked: Intent, reading: Reading, earlier: Values | None = None) -> list[Step]:
        about = self._referents(asked, reading, earlier)
        if about.out_of_range:
            return [Say(sentence("short_list", count=len(self._memory.listed)))]
        if about.opportunities and asked.courses_needed and asked.name != "update_profile":
            asked = intent("explain")
        if about.doubtful and asked.name != "update_profile":
            return [self._which_course(asked, about)]
        arguments = Filling(asked, reading, self._whole, about, self._memory).arguments()
        if earlier is not None:
            arguments = _revised(earlier, arguments)
        if asked.name != "update_profile" or len(reading.text) == len(self._whole.text):
            self._memory.asked = Asked(intent=asked.label, arguments=arguments)
        if question := self._missing(asked, about, arguments, earlier):
            return [Say(sentence(question))]
        each_in_turn = asked.name in _EACH_IN_TURN or asked.options.get("aspect") not in (
            "prerequisites",
            "same_as",
            None,
        )
        if "course" in arguments and each_in_turn and not reading.says("without"):
            return [
                Use(asked.name, arguments | {"course": x})
                for x in about.courses or [arguments["course"]]
            ]
        return [Use(asked.name, arguments)]

    def _referents(self, asked: Intent, reading: Reading, earlier: Values | None) -> Referents:
        needed = asked.courses_needed
        pointing = reading.says("pronoun") or reading.positions()
        if (
            asked.name in ("suggest_next_level", "explain")
            or asked.options.get("change") == "grade"
        ):
            looks = (
                reading.mentions("title")
                or reading.loosely_named()
                or self._whole.mentions("course")
            )
            needed = int(
                bool(pointing or (looks and asked.name != "explain") or reading.mentions("title"))
            )
            needed |= asked.options.get("change") == "grade" and not reading.says("every_course")
        elif asked.options.get("field") in ("interests", "dislikes", "forget"):
            needed = int(bool(pointing and not reading.phrases))
            if not needed:
                return Referents([each.values[0] for each in reading.mentions("course")], [])
        elif asked.name == "check_schedule" and (
            reading.says("together") or reading.says("plural")
        ):
            needed = 2
        if earlier is not None and not (reading.mentions("course", "title") or reading.positions()):
            needed = needed if reading.says("other_one") or reading.loosely_named() else 0
        return referents(reading, self._whole, needed, self._memory)

    def _missing(
        self, asked: Intent, about: Referents, arguments: Values, earlier: Values | None
    ) -> str | None:
        """The question to ask where the tool cannot be called yet."""
        if len(about.courses) < asked.courses_needed and not about.opportunities:
            held = (earlier or {}).keys() & {"course", "courses", "self_reported"}
            if not held:
                return "which_course" if asked.courses_needed == 1 else "which_courses"
        if not arguments and "field" in asked.options:
            return "which_topic"
        supposes = arguments.keys() & {"course", "grades", "program", "target_gpa"}
        return "which_change" if asked.name == "what_if" and not supposes else None

    def _follow_up(self, request: Request) -> list[Step]:
        reading, memory = request.reading, self._memory
        names_course = reading.mentions("course") or reading.positions()
        last = intent(memory.asked.intent) if memory.asked else None
        if memory.asked is None or last is None or last.tool is None:
            if "more" in request.intent.options:
                return [_fixed("no_more")]
            fresh = "describe_course aspect=overview" if names_course else "recommend_courses"
            return self._use(intent(fresh), reading)
        earlier, fields = memory.asked.arguments, last.tool.arguments.model_fields
        if "more" in request.intent.options:
            if "offset" in fields:
                more = {"offset": earlier.get("offset", 0) + len(memory.listed)}
            elif "exclude" in fields and "limit" in fields:
                more = {
                    "exclude": list(dict.fromkeys([*earlier.get("exclude", []), *memory.shown]))[
                        -200:
                    ]
                }
            else:
                return self._use(intent("recommend_courses"), reading)
            return self._use(last, reading, earlier | more)
        earlier = {name: value for name, value in earlier.items() if name != "offset"}
        wishes = reading.details.keys() & {"complexity", "level", "min_level", "max_level"}
        if wishes and not names_course and not fields.keys() & {"complexity", "max_credits"}:
            return self._use(intent("recommend_courses"), reading)
        is_list = "topic" in fields and last.name != "refer_to_staff"
        if names_course and is_list and not reading.says("without"):
            why = last.name != "search_catalog"
            return self._use(
                intent("explain" if why else "describe_course aspect=overview"), reading
            )
        if (
            names_course
            and not last.courses_needed
            and "course" not in fields
            and "exclude" not in fields
        ):
            if last.name not in ("what_if", "update_profile"):
                return self._use(intent("describe_course aspect=overview"), reading)
        steps = self._use(last, reading, earlier)
        if last.name == "update_profile" and reading.says("correction"):
            return [_correcting(each, earlier) for each in steps]
        return steps

    def _unrecorded(self, reading: Reading) -> list[Step]:
        """Says that the data lacks it, and still shows what there is on the courses in question."""
        pointing = self._memory.courses and (reading.says("pronoun") or reading.positions())
        titled = reading.mentions("title") and not reading.says("several_courses")
        if reading.mentions("course") or pointing or titled:
            steps = self._use(intent("describe_course aspect=other"), reading)
            return steps[:1] if isinstance(steps[0], Use) else [_fixed("unrecorded")]
        filters = [x for x in self._use(intent("search_catalog"), reading) if _is_narrowed(x)]
        return [_fixed("unrecorded"), *filters]

    def _unknown_course(self, request: Request) -> Say | None:
        reading = request.reading
        unknown = reading.mentions("unknown")
        if (
            not unknown
            and request.intent.courses_needed
            and not reading.mentions("course", "title")
        ):
            unknown = self._whole.mentions("unknown")
        if not unknown:
            return None
        code, message = unknown[0].values[0], reading.message
        near = process.extract(
            code, list(self._catalog.courses), scorer=OSA.distance, score_cutoff=1, limit=3
        )
        choices = [
            Choice(
                label=label,
                message=message[: unknown[0].start] + label + message[unknown[0].end :],
                intent=request.intent.label,
            )
            for label, _, _ in near
        ]
        hint = "near_codes" if near else "no_near_codes"
        options = listed([each.label for each in choices], "or")
        return Say(sentence(hint, code=code, options=options), True, choices)

    def _which_course(self, asked: Intent, about: Referents) -> Say:
        assert about.doubtful is not None
        message, span = self._whole.message, about.doubtful
        choices = [
            Choice(
                label=code,
                message=message[: span.start] + code + message[span.end :],
                intent=asked.label,
            )
            for code in span.values
        ]
        named = [f"{code} ({self._catalog.courses[code].title})" for code in span.values]
        return Say(sentence("which_of", options=listed(named, "or")), choices=choices)

    def _which_question(self, request: Request) -> Say:
        labels = [request.intent.label, *request.rivals]
        choices = [
            Choice(label=choice_label(each.name), message=request.reading.text, intent=each.label)
            for each in map(intent, labels)
            if each.tool
        ]
        if request.intent.name == "aside" or not choices:
            return _fixed("unsure")
        return Say(sentence("which_question"), True, choices)


def _is_narrowed(step: Step) -> bool:
    return isinstance(step, Use) and bool(step.arguments.keys() & set(_NARROWING))


def _revised(earlier: Values, said: Values) -> Values:
    """The earlier arguments, with what a follow-up says in place of what it overrides."""
    replaced = {name for group in _REPLACES if group & said.keys() for name in group}
    kept = {name: value for name, value in earlier.items() if name not in replaced}
    summed = {x: list(dict.fromkeys([*kept.get(x, []), *said[x]])) for x in _ADDS_UP if x in said}
    revised = kept | said | summed
    if barred := said.get("exclude_subjects"):
        revised["subjects"] = [each for each in revised.get("subjects", []) if each not in barred]
    return {name: value for name, value in revised.items() if value != []}


def _correcting(step: Step, earlier: Values) -> Step:
    """ "No, I meant CS 233" takes back the entry that it corrects."""
    if not isinstance(step, Use):
        return step
    entries = [(name, each) for name, x in earlier.items() if isinstance(x, list) for each in x]
    wrong = [each for name, each in entries if each not in step.arguments.get(name, [each])]
    return replace(step, arguments=step.arguments | {"forget": wrong}) if wrong else step
