"""Which courses a request is about: those it names, points at, or leaves to be understood."""

from dataclasses import dataclass, field

from agent.intents import Intent
from agent.language.lexicon import folded, is_everyday
from agent.language.mentions import Mention
from agent.language.reading import Reading
from agent.memory import Memory


@dataclass(frozen=True)
class Referents:
    courses: list[str] = field(default_factory=list)
    opportunities: list[str] = field(default_factory=list)
    doubtful: Mention | None = None
    """A title or number that could be any of several courses."""
    out_of_range: bool = False
    """The message points past the end of the latest list."""


def courses_wanted(asked: Intent, reading: Reading, whole: Reading) -> int:
    """How many courses to look for. Some tools take one only where the wording implies it."""
    titled = bool(reading.mentions("title"))
    if asked.name == "explain" and asked.options:
        return 1
    if asked.name == "explain":
        return 2 if reading.says("ranked_against") else int(reading.points or titled)
    if asked.name == "suggest_next_level" and reading.says("onward"):
        return 1
    if asked.name == "suggest_next_level":
        return int(
            reading.points or titled or bool(whole.mentions("course") or reading.loosely_named())
        )
    if asked.name == "audit_degree" and reading.says("counting"):
        return 2 if reading.says("plural") else 1
    if asked.name == "audit_degree" and titled and reading.says("obliged"):
        return int(not reading.says("names_program"))
    if asked.name in ("check_schedule", "compare_courses") and reading.says("joining_it"):
        return len(reading.mentions("course")) + 1
    if asked.name == "plan_terms":
        return int(reading.says("placing") and (titled or reading.says("placed")))
    if asked.options.get("change") == "grade":
        return int(not reading.says("every_course"))
    if asked.options.get("field") in ("interests", "dislikes", "forget"):
        return int(reading.points and not reading.phrases)
    elsewhere = len(whole.mentions("course")) > 1
    several = titled or elsewhere or reading.says("together") or reading.says("plural")
    if asked.name == "check_schedule" and several and not reading.says("own_schedule"):
        return 2
    return asked.courses_needed


def referents(reading: Reading, whole: Reading, wanted: int, memory: Memory) -> Referents:
    positions = reading.positions() if memory.listed else []
    pointed = [
        (start, memory.listed[place - (place > 0)])
        for start, place in positions
        if place <= len(memory.listed)
    ]
    named = _named(reading, whole, wanted - len(pointed), bool(memory.courses))
    out_of_range = len(pointed) < len(positions) and not named
    if not named and not memory.lists_courses and positions:
        return Referents([], [item for _, item in pointed], None, out_of_range)
    placed = [(each.start, each.values[0]) for each in named] + pointed * memory.lists_courses
    codes = list(dict.fromkeys(code for _, code in sorted(placed)))
    if not codes and memory.opportunity and wanted:
        return Referents([], [memory.opportunity])
    if len(codes) < wanted:
        codes = [*_remembered(reading, wanted - len(codes), codes, memory), *codes]
    doubtful = next((each for each in named if len(each.values) > 1), None)
    return Referents(codes, [], doubtful, out_of_range)


def _named(reading: Reading, whole: Reading, wanted: int, has_focus: bool) -> list[Mention]:
    """Codes always count. Titles double as topics, so they count only where courses are short."""
    found = [each for each in reading.mentions("course") if not reading.is_withdrawn(each.start)]
    pointing = has_focus and reading.points
    titles = reading.mentions("title")
    if pointing and wanted == 1:
        titles = [each for each in titles if reading.stands_as_title(each)]
    titles.sort(key=lambda each: (not reading.stands_as_title(each), each.start - each.end))
    found += titles if wanted > 1 else titles[: max(0, wanted - len(found))]
    before, after = whole.part(whole.start, reading.start), whole.part(reading.end, whole.end)
    several = wanted > 1 or reading.says("plural")
    elsewhere = before.mentions("course")[::-1] or after.mentions("course")
    elsewhere = (
        elsewhere
        or [each for each in before.mentions("title") if whole.stands_as_title(each)][::-1]
    )
    if len(found) < wanted:
        found += elsewhere if several else elsewhere[:1]
    if len(found) < wanted and not (pointing and len(found) + 1 >= wanted):
        loose = [
            x for x in reading.loosely_named() if not any(x.overlaps(y.start, y.end) for y in found)
        ]
        loose = [x for x in loose if not has_focus or _changes_subject(reading, x)]
        loose.sort(key=lambda each: each.start - each.end)
        found += loose[: wanted - len(found)]
    return found


def _changes_subject(reading: Reading, loose: Mention) -> bool:
    """Any word may be in some title, so this one must stand where a course would, and be rare."""
    said = folded(reading.message[loose.start : loose.end])
    rare = said in reading.names.subjects or not is_everyday(said)
    return rare and bool(reading.before(loose.start, "before_course"))


def _remembered(reading: Reading, short: int, codes: list[str], memory: Memory) -> list[str]:
    if not codes and memory.group and (short > 1 or reading.says("plural")):
        return memory.group
    recent = [code for code in memory.courses if code not in codes]
    return recent[1:2] if reading.says("other_one") and not codes else recent[:short]
