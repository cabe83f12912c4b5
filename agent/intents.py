"""An intent is a heading of `agent/phrasings/`: a tool, or a way to reply, with its settings."""

from dataclasses import dataclass
from functools import cache

from tools.declaration import Tool, all_tools

CRISIS = "refer_to_staff topic=crisis"
DISTRESS = "refer_to_staff topic=counseling"
PRIVATE = "say reply=private"
TASTES = ("interests", "goals", "dislikes")

_CHANGES_OF_ONE_COURSE = ("fail", "drop", "retake")


@dataclass(frozen=True, eq=False)
class Intent:
    label: str
    name: str
    options: dict[str, str]
    """Arguments of the tool, or hints on how to fill them."""

    @property
    def tool(self) -> Tool | None:
        return all_tools().get(self.name)

    @property
    def group(self) -> str:
        """Intents that lead to much the same answer, and so pool their evidence."""
        return self.label if self.name == "say" else self.name

    @property
    def courses_needed(self) -> int:
        fields = self.tool.arguments.model_fields if self.tool else {}
        if self.name == "compare_courses":
            return 2
        return int(
            any(name in fields and fields[name].is_required() for name in ("course", "courses"))
            or self.options.get("about") == "course"
            or self.options.get("change") in _CHANGES_OF_ONE_COURSE
            or self.options.get("field") == "self_reported"
        )

    @property
    def is_statement(self) -> bool:
        """Something said in passing, which beside a question is only its background."""
        return self.name in ("aside", "say") or "field" in self.options


@cache
def intent(label: str) -> Intent:
    name, *options = label.split()
    return Intent(label, name, {x.partition("=")[0]: x.partition("=")[2] for x in options})
