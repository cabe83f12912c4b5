"""Which courses a request is about: those it names, points at, or leaves to be understood."""

from dataclasses import dataclass

from agent.language.mentions import Mention
from agent.language.reading import Reading
from agent.memory import Memory


@dataclass(frozen=True)
class Referents:
    courses: list[str]
    opportunities: list[str]
    doubtful: Mention | None = None
    """A title or number that could be any of several courses."""
    out_of_range: bool = False
    """The message points past the end of the latest list."""


def _named(reading: Reading, needed: int, memory: Memory) -> list[Mention]:
    """Codes always count. Titles double as topics, so they count only where courses are short."""
    found = [each for each in reading.mentions("course") if not reading.is_withdrawn(each.start)]
    pointing = memory.courses and (reading.says("pronoun") or reading.positions())
    for looser in (reading.mentions("title"), reading.loosely_named()):
        if len(found) >= needed and (needed < 2 or looser != reading.mentions("title")):
            break
        fresh = [x for x in looser if not any(x.overlaps(y.start, y.end) for y in found)]
        if pointing and needed == 1:
            fresh = [each for each in fresh if reading.stands_as_title(each)]
        fresh.sort(key=lambda each: (not reading.stands_as_title(each), each.start - each.end))
        found += (
            fresh
            if needed > 1 and looser == reading.mentions("title")
            else fresh[: needed - len(found)]
        )
    return found


def referents(reading: Reading, whole: Reading, needed: int, memory: Memory) -> Referents:
    """`needed` is how many courses the tool cannot do without; the conversation makes them up."""
    positions = reading.positions() if memory.listed else []
    pointed = [
        (start, memory.listed[place - (place > 0)])
        for start, place in positions
        if place <= len(memory.listed)
    ]
    named = _named(reading, needed - len(pointed) * memory.lists_courses, memory)
    if positions and not memory.lists_courses and not named:
        return Referents([], [item for _, item in pointed], None, len(pointed) < len(positions))
    placed = [(each.start, each.values[0]) for each in named]
    placed += pointed if memory.lists_courses else []
    codes = list(dict.fromkeys(code for _, code in sorted(placed)))
    if not codes and memory.opportunity and not whole.mentions("course"):
        return Referents([], [memory.opportunity])
    if len(codes) < needed:
        codes = list(dict.fromkeys(_understood(reading, whole, needed, codes, memory) + codes))
    doubtful = next((each for each in named if len(each.values) > 1), None)
    return Referents(codes, [], doubtful, len(pointed) < len(positions) and not named)


def _understood(
    reading: Reading, whole: Reading, needed: int, codes: list[str], memory: Memory
) -> list[str]:
    before = whole.part(whole.start, reading.start)
    earlier = [each.values[0] for each in before.mentions("course") or before.mentions("title")]
    several = needed > 1 or reading.says("plural")
    if earlier and (before.mentions("course") or not memory.courses):
        return earlier if several else earlier[-1:]
    if later := whole.part(reading.end, whole.end).mentions("course"):
        return [each.values[0] for each in later]
    if several and not codes and memory.group:
        return memory.group
    recent = [code for code in memory.courses if code not in codes]
    return recent[1:2] if reading.says("other_one") and not codes else recent[: needed - len(codes)]
