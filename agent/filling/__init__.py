"""A tool's arguments, from what a request says. Values are offered by field name, so a new tool
that uses the usual names needs nothing here."""

from agent.filling import catalog, personal
from agent.filling.said import Said, Values
from agent.intents import Intent
from agent.language.reading import Reading
from agent.memory import Memory
from agent.references import Referents

__all__ = ["Values", "arguments_for"]

_PARTICULAR = catalog.FILLERS | personal.FILLERS


def arguments_for(
    asked: Intent, reading: Reading, whole: Reading, about: Referents, memory: Memory
) -> Values:
    assert asked.tool is not None
    fields = asked.tool.arguments.model_fields
    said = Said(asked, reading, whole, about, memory)
    values = said.details() | said.courses() | said.topics("subjects" in fields)
    values |= {name: value == "true" or value for name, value in asked.options.items()}
    if asked.name in _PARTICULAR:
        values = _PARTICULAR[asked.name](said, values)
    return {name: x for name, x in values.items() if name in fields and x not in (None, [], {})}
