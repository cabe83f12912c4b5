"""A follow-up as a change to the question before it: "what about spring?", "easier ones"."""

from agent.filling import Values
from agent.intents import Intent, intent
from agent.language.reading import Reading
from agent.memory import Memory
from data.codes import split_code
from tools.course_filters import CourseFilters

_DESCRIBE = "describe_course aspect=overview"
_WISHES = ("complexity", "level", "min_level", "max_level", "order")
_REPLACE_EACH_OTHER = (
    {"level", "min_level", "max_level"},
    {"term", "terms"},
    {"topic", "subjects", "attribute", "requirement", "like"},
)
_ADD_UP = ("avoid", "exclude", "exclude_subjects")
_MOST_EXCLUDED = 200
OF_SEVERAL = ("check_schedule", "compare_courses")
_COURSE_LISTS = {"recommend_courses", "search_catalog"}


def continued(reading: Reading, memory: Memory, more: bool) -> tuple[Intent, Values | None]:
    """The intent that a follow-up carries on, and the arguments to start from."""
    names_course = bool(reading.mentions("course") or reading.positions())
    afresh = intent(_DESCRIBE if names_course else "recommend_courses"), None
    asked = memory.asked
    if asked and not names_course and _returns_to_list(intent(asked.intent), reading, more):
        asked = memory.listing
    last = intent(asked.intent) if asked else None
    if not (asked and last and last.tool):
        return afresh
    earlier, fields = dict(asked.arguments), last.tool.arguments.model_fields
    offset = earlier.pop("offset", 0)
    if more and "offset" in fields:
        return last, earlier | {"offset": offset + (len(memory.listed) or fields["limit"].default)}
    if more:
        shown = list(dict.fromkeys([*earlier.get("exclude", []), *memory.shown]))[-_MOST_EXCLUDED:]
        return (
            (last, earlier | {"exclude": shown}) if {"exclude", "limit"} <= set(fields) else afresh
        )
    if not names_course:
        wishes = reading.details.keys() & set(_WISHES)
        return (
            afresh
            if wishes and not fields.keys() & {"complexity", "max_credits"}
            else (last, earlier)
        )
    if "list_id" in last.tool.result.model_fields and not reading.says("without"):
        return intent("explain"), None
    takes_one = fields.keys() & {"course", "courses", "self_reported"}
    return (
        (last, earlier)
        if takes_one or ("exclude" in fields and reading.says("without"))
        else afresh
    )


def _returns_to_list(last: Intent, reading: Reading, more: bool) -> bool:
    """After a question about one item, "more" and "easier ones" are about the list again."""
    about_an_item = last.name == "explain" or last.courses_needed == 1
    return about_an_item and (
        more or last.name == "explain" or bool(reading.details.keys() & set(_WISHES))
    )


def narrowed_list(asked: Intent, reading: Reading, memory: Memory) -> Values | None:
    """The filters that "which of those can I take?" keeps from the list before it."""
    last = intent(memory.asked.intent).name if memory.asked else None
    if not (memory.asked and {asked.name, last} <= _COURSE_LISTS):
        return None
    kept = {x: y for x, y in memory.asked.arguments.items() if x in CourseFilters.model_fields}
    return kept if reading.says("narrowing") else None


def revised(earlier: Values, said: Values) -> Values:
    """The earlier arguments, with what the follow-up says in place of what it overrides."""
    replaced = {name for group in _REPLACE_EACH_OTHER if group & said.keys() for name in group}
    kept = {name: value for name, value in earlier.items() if name not in replaced}
    summed = {x: list(dict.fromkeys([*kept.get(x, []), *said[x]])) for x in _ADD_UP if x in said}
    values = kept | said | summed
    if barred := said.get("exclude_subjects"):
        values["subjects"] = [each for each in values.get("subjects", []) if each not in barred]
    return {name: value for name, value in values.items() if value != []}


def edited_courses(asked: Intent, reading: Reading, memory: Memory) -> list[str] | None:
    """The term or comparison just shown, after "swap the math for ECON 103" or "add STAT 200"."""
    if not (memory.asked and memory.asked.intent in OF_SEVERAL and reading.says("editing")):
        return None
    if asked.name not in ("follow_up", memory.asked.intent) and "=drop" not in asked.label:
        return None
    before: list[str] = memory.asked.arguments.get("courses", [])
    kept, added = before, []
    for each in reading.mentions("course", "title", "subject"):
        if reading.before(each.start, "replaced"):
            kept = [code for code in kept if not {code, split_code(code)[0]} & set(each.values)]
        elif each.kind != "subject":
            added.append(each.values[0])
    # Several courses with none taken out are a new question, as is dropping some other course.
    edited = kept != before or len(added) == 1
    return list(dict.fromkeys([*kept, *added])) if edited else None


def withdrawn(earlier: Values, corrected: Values) -> list[str]:
    """The profile entries that "no, I meant ..." takes back."""
    lists = {name: entries for name, entries in earlier.items() if isinstance(entries, list)}
    return [x for name, entries in lists.items() for x in entries if x not in corrected[name]]
