"""The word lists in `lexicon/`: task categories, posting cues and skills."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_TOKEN = re.compile(r"\.?[^\W_]+(?:[.&][^\W_]+)*[+#]*")


@cache
def lexicon(name: str) -> Any:
    text = files(__package__).joinpath("lexicon", f"{name}.yaml").read_text("utf-8")
    return yaml.load(text, yaml.CSafeLoader)


def categories() -> list[str]:
    return list(lexicon("task_examples"))


def any_of(alternatives: list[str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(alternatives)})")


@cache
def cue(name: str) -> re.Pattern[str]:
    """One of the patterns in `cues.yaml`, for text that has been through `folded`."""
    return any_of(lexicon("cues")[name])


def folded(text: str) -> str:
    # Scraped postings often lose their apostrophes, so the cues do without them.
    return text.lower().replace("'", "").replace("\u2019", "")


@cache
def verb_forms() -> dict[str, str]:
    """Each form of every verb that can open a task, with its plain form."""
    verbs = [verb for each in lexicon("task_examples").values() for verb in each["verbs"]]
    forms: dict[str, str] = {}
    for verb in verbs + lexicon("cues")["other_verbs"]:
        endings = ("s", "es", "ing", f"{verb[-1]}ing")
        inflected = [verb + ending for ending in endings] + [verb[:-1] + "ing", verb[:-1] + "ies"]
        forms |= dict.fromkeys([verb, *inflected], verb)
    return forms


@cache
def broader_skill() -> dict[str, str]:
    parts = lexicon("skills")["part_of"]
    return {skill: broader for broader, narrower in parts.items() for skill in narrower}


def _singular(token: str) -> str:
    token = token.lower()
    if token.endswith("ies"):
        return token[:-3] + "y"
    return token[:-1] if len(token) > 3 and token.endswith("s") else token


@cache
def _phrases() -> dict[str, list[tuple[list[str], str | None, str]]]:
    """By first word, longest first: a phrase's words, the spelling it must have, and its skill."""
    listed = lexicon("skills")
    found: dict[str, list[tuple[list[str], str | None, str]]] = {}
    for skill, others in listed["skills"].items():
        for phrase in (skill, *others):
            tokens = _TOKEN.findall(phrase)
            spelling = tokens[0] if phrase in listed["capitalized"] else None
            words = [_singular(token) for token in tokens]
            found.setdefault(words[0], []).append((words, spelling, skill))
    return {first: sorted(each, key=lambda entry: -len(entry[0])) for first, each in found.items()}


def skills_in(text: str) -> dict[str, str]:
    """Each skill that the text names, with the first words that name it."""
    phrases, found = _phrases(), dict[str, str]()
    tokens = _TOKEN.findall(text)
    words = [_singular(token) for token in tokens]
    taken_until = 0
    for position, word in enumerate(words):
        if position < taken_until:
            continue
        for phrase, spelling, skill in phrases.get(word, ()):
            end = position + len(phrase)
            if words[position:end] == phrase and (
                spelling is None or _is_name(spelling, tokens, position)
            ):
                found.setdefault(skill, " ".join(tokens[position:end]))
                taken_until = end
                break
    return found


def _is_name(spelling: str, tokens: list[str], position: int) -> bool:
    """Tells the language in "C or Go" from "a grade of C" and "Go above and beyond"."""
    if tokens[position] != spelling:
        return False
    before, after = tokens[max(position - 3, 0) : position], tokens[position + 1 : position + 3]
    around = " ".join([*before, "_", *after]).lower()
    return not cue("not_a_skill").search(around)
