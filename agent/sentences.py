"""The agent's own fixed sentences, and the turn of phrase for an advisor."""

import re
from functools import cache
from pathlib import Path

import yaml

_SECOND_PERSON = re.compile(r"\b(?P<before>\w+ )?(?P<word>you(?:rself|rs|r)?)\b", re.IGNORECASE)
_THIRD_PERSON = {"you": "they", "your": "their", "yours": "theirs", "yourself": "themselves"}
_TAKES_AN_OBJECT = re.compile(
    r"for|to|with|of|on|at|by|from|like|about|(?:suit|fit|give|leave|keep|put|take|let|tell|help"
    r"|prepare|bring|cost|delay|set|get|interest|show|stop|move|earn|make)s?"
)


@cache
def _sentences() -> dict[str, dict[str, str]]:
    loaded: dict[str, dict[str, str]] = yaml.safe_load(
        Path(__file__).with_suffix(".yaml").read_text("utf-8")
    )
    return loaded


def sentence(key: str, **values: object) -> str:
    return _sentences()["replies"][key].format(**values)


def choice_label(tool: str) -> str:
    return _sentences()["choices"].get(tool) or tool.replace("_", " ").capitalize()


def about_student(text: str, name: str) -> str:
    """Tools address the student. "They" takes the same verbs as "you", so only pronouns change."""

    def turn(match: re.Match[str]) -> str:
        before, word = match["before"] or "", match["word"]
        is_object = word == "you" and _TAKES_AN_OBJECT.fullmatch(before.strip().lower())
        third = "them" if is_object else _THIRD_PERSON[word.lower()]
        return before + (third.capitalize() if word[0].isupper() else third)

    turned = _SECOND_PERSON.sub(turn, text)
    return text if turned == text else sentence("about_student", name=name, text=turned)
