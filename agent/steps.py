"""What to do about one request: call a tool, or say something."""

from dataclasses import dataclass, field

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agent.filling import Values, arguments_for
from agent.following import continued, edited_courses, narrowed_list, revised, withdrawn
from agent.intents import Intent, intent
from agent.language.lexicon import pattern
from agent.language.mentions import Mention
from agent.language.reading import Reading
from agent.memory import Asked, Choice, Memory
from agent.references import Referents, courses_wanted, referents
from agent.sentences import choice_label, sentence
from agent.understanding import Request
from data.prose.wording import listed

_HOPELESS = 0.2
"""Below this confidence, asking is better than guessing."""
_SURE_TO_WRITE = 0.4
"""Below this, nothing is added to a profile unasked."""
_ANSWERS = ("greeting", "thanks", "about", "meaning")
_NARROWING = {"topic", "subjects", "level", "min_level", "attribute", "requirement", "instructor"}
_TAKES_NO_COURSE = ("say", "refer_to_staff", "match_internships", "recommend_opportunities")
_EACH_IN_TURN = (
    "predict_grade", "rate_complexity", "check_eligibility", "show_record", "describe_course",
)  # fmt: skip


@dataclass(frozen=True)
class Say:
    text: str
    declined: bool = False
    choices: list[Choice] = field(default_factory=list)


@dataclass(frozen=True)
class Use:
    tool: str
    arguments: Values


Step = Say | Use


def _fixed(key: str) -> Say:
    return Say(sentence(key), declined=not key.startswith(_ANSWERS))


class Planner:
    """Each request is planned only when its turn comes, so "it" can be the answer to the last."""

    def __init__(self, whole: Reading, memory: Memory, is_staff: bool) -> None:
        self._whole, self._memory, self._is_staff = whole, memory, is_staff
        self._catalog = whole.names.catalog

    def steps(self, request: Request) -> list[Step]:
        asked, reading = request.intent, request.reading
        if asked.name not in _TAKES_NO_COURSE and (refusal := self._unknown_course(request)):
            if asked.courses_needed == 1:  # "Sorry, I meant ..." then has a question to repeat.
                self._memory.asked = Asked(intent=asked.label)
            return [refusal]
        least = _SURE_TO_WRITE if asked.name == "update_profile" else _HOPELESS
        if request.confidence < least or asked.name == "aside":
            return [self._which_question(request)]
        if asked.name == "say":
            reply = asked.options["reply"]
            return [_fixed("private_staff" if reply == "private" and self._is_staff else reply)]
        if (last := self._memory.asked) and (codes := edited_courses(asked, reading, self._memory)):
            last.arguments["courses"] = codes
            return [Use(last.intent, dict(last.arguments))]
        if asked.name == "follow_up":
            asked, earlier = continued(reading, self._memory, "more" in asked.options)
            return self._use(asked, reading, earlier)
        if asked.name == "unrecorded":
            return self._unrecorded(reading)
        earlier = (
            {"topic": request.topic}
            if request.topic
            else narrowed_list(asked, reading, self._memory)
        )
        steps = self._use(asked, reading, earlier)
        if request.is_aside:
            return [each for each in steps if isinstance(each, Use)]
        if asked.name == "recommend_courses" and pattern("unrecorded").search(reading.masked):
            return [_fixed("unrecorded"), *steps]
        if not self._whole.names.has_meeting_times:
            if asked.options.get("by") == "time":
                return [_fixed("untimed"), *filter(_is_narrowed, steps)]
            if asked.name == "check_schedule" and reading.says("clash"):
                return [_fixed("untimed"), *steps]
        return steps

    def _use(self, asked: Intent, reading: Reading, earlier: Values | None = None) -> list[Step]:
        wanted = courses_wanted(asked, reading, self._whole)
        if earlier and not (reading.mentions("course", "title") or reading.positions()):
            wanted *= bool(reading.says("other_one") or reading.loosely_named())
        lost = asked.courses_needed == 1 and not self._whole.mentions("course", "title")
        if lost and (title := reading.unmatched_title()):
            return [Say(sentence("no_such_title", title=title[:60]), declined=True)]
        about = referents(reading, self._whole, wanted, self._memory)
        if about.out_of_range:
            return [Say(sentence("short_list", count=len(self._memory.listed)))]
        if about.opportunities and asked.courses_needed and asked.name != "update_profile":
            wants_facts = asked.name == "describe_course"
            asked, earlier = intent("explain" + " aspect=details" * wants_facts), None
        if about.doubtful:
            return [self._which_course(asked, about.doubtful)]
        arguments = arguments_for(asked, reading, self._whole, about, self._memory)
        if earlier:
            arguments = revised(earlier, arguments)
        if asked.name != "update_profile" or reading == self._whole:
            self._memory.asked = Asked(intent=asked.label, arguments=arguments)
        if question := _missing(asked, about, arguments):
            return [Say(sentence(question))]
        if earlier and asked.name == "update_profile" and reading.says("correction"):
            wrong = withdrawn(earlier, arguments)
            return [Use(asked.name, arguments | ({"forget": wrong} if wrong else {}))]
        if asked.name in _EACH_IN_TURN and arguments.keys() & {"course", "other"} == {"course"}:
            return [
                Use(asked.name, arguments | {"course": x})
                for x in _targets_first(reading, about.courses) or [arguments["course"]]
            ]
        return [Use(asked.name, arguments)]

    def _unrecorded(self, reading: Reading) -> list[Step]:
        """Says that the data lacks it, and still shows what there is on the courses in question."""
        pointing = self._memory.courses and reading.points
        titled = reading.mentions("title") and not reading.says("several_courses")
        if reading.mentions("course") or (pointing and not reading.says("plural")) or titled:
            steps = self._use(intent("describe_course aspect=other"), reading)
            return steps[:1] if isinstance(steps[0], Use) else [_fixed("unrecorded")]
        narrowed = filter(_is_narrowed, self._use(intent("search_catalog"), reading))
        return [_fixed("unrecorded"), *(narrowed if reading.says("of_courses") else ())]

    def _unknown_course(self, request: Request) -> Say | None:
        reading = request.reading
        unknown = reading.mentions("unknown")
        if request.intent.courses_needed and not reading.mentions("course", "title", "unknown"):
            unknown = self._whole.mentions("unknown")
        if not unknown:
            return None
        code = unknown[0].values[0]
        near = process.extract(
            code, list(self._catalog.courses), scorer=OSA.distance, score_cutoff=1, limit=3
        )
        choices = [self._in_place_of(unknown[0], each, request.intent) for each, _, _ in near]
        options = listed([each.label for each in choices], "or")
        text = sentence("near_codes" if near else "no_near_codes", code=code, options=options)
        return Say(text, True, choices)

    def _in_place_of(self, mention: Mention, code: str, asked: Intent) -> Choice:
        message = self._whole.message
        reworded = message[: mention.start] + code + message[mention.end :]
        return Choice(label=code, message=reworded, intent=asked.label)

    def _which_course(self, asked: Intent, doubtful: Mention) -> Say:
        named = [f"{code} ({self._catalog.courses[code].title})" for code in doubtful.values]
        choices = [self._in_place_of(doubtful, code, asked) for code in doubtful.values]
        return Say(sentence("which_of", options=listed(named, "or")), choices=choices)

    def _which_question(self, request: Request) -> Say:
        choices = [
            Choice(label=choice_label(each.name), message=request.reading.text, intent=each.label)
            for each in (request.intent, *map(intent, request.rivals))
            if each.tool and (self._is_staff or "student" in each.tool.roles)
        ]
        if request.intent.name == "aside" or not choices:
            return _fixed("unsure")
        return Say(sentence("which_question"), True, choices)


def _targets_first(reading: Reading, codes: list[str]) -> list[str]:
    """ "Having passed A, can I take B?" is first of all about B."""
    named = reading.mentions("course", "title")
    targets = {x.values[0] for x in named if reading.before(x.start, "before_target")}
    return sorted(codes, key=lambda code: code not in targets)


def _missing(asked: Intent, about: Referents, arguments: Values) -> str | None:
    """The question to ask where the tool cannot be called yet."""
    held = [*arguments.get("courses", ()), *arguments.get("self_reported", ())]
    count = max(len(held), len(about.courses), "course" in arguments)
    if count < asked.courses_needed:
        return "which_course" if asked.courses_needed == 1 else "which_courses"
    if not arguments and "field" in asked.options:
        return "which_topic"
    supposes = arguments.keys() & {"course", "grades", "program", "target_gpa"}
    return "which_change" if asked.name == "what_if" and not supposes else None


def _is_narrowed(step: Step) -> bool:
    return isinstance(step, Use) and bool(step.arguments.keys() & _NARROWING)
