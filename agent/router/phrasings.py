"""Turns the templates of `agent/phrasings/` into example messages.

A line `== tool key=value` opens an intent. In the templates below it, `(a|b)` is a choice, `[a|b]`
a choice that may be left out, and `{name}` any line of that section of `slots.txt`.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from agent.language.lexicon import PHRASINGS, folded

_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}")
_LAST_PHRASE = re.compile(r"^(.{12,}) ((?:for|in|of|during|with|to take) \S+(?: \S+){0,3})$")
_FIRST_PERSON = re.compile(r"\b(?:(am|do|have) i|i'm|i've|i am|i|me|my)\b")
_THIRD_PERSON = {"am": "is <student>", "do": "does <student>", "have": "has <student>"}
_NOT_ABOUT_ONE_STUDENT = ("say", "aside", "review_caseload", "follow_up")
_NEVER_RAMBLES = ("say", "aside", "follow_up")


@dataclass(frozen=True)
class Example:
    text: str
    intent: str


def _sections(path: Path) -> Iterator[tuple[str, list[str]]]:
    lines = [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
    for section in "\n".join(["", *lines]).split("\n== ")[1:]:
        heading, *templates = section.splitlines()
        yield heading.strip(), templates


def templates() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in sorted(PHRASINGS.rglob("*.txt")):
        for intent, lines in _sections(path) if path.name != "slots.txt" else ():
            found.setdefault(intent, []).extend(lines)
    return found


class _Writer:
    def __init__(self) -> None:
        self.random = random.Random()
        self._decks: dict[str, list[str]] = {}
        self._slots = dict(_sections(PHRASINGS / "slots.txt"))

    def start(self, seed: str) -> None:
        self.random.seed(seed)
        self._decks.clear()

    def expand(self, template: str) -> str:
        def choose(match: re.Match[str]) -> str:
            if match[2] is not None and self.random.random() < 0.5:
                return ""
            # Dealt like cards, so that every choice is seen before any is seen twice.
            choices = (match[1] or match[2]).split("|")
            deck = self._decks.get(match[0]) or self.random.sample(choices, len(choices))
            self._decks[match[0]] = deck[1:]
            return deck[0]

        while _INNERMOST.search(template):
            template = _INNERMOST.sub(choose, template)
        filled = _SLOT.sub(lambda m: self.expand(self.random.choice(self._slots[m[1]])), template)
        return " ".join(filled.split())

    def vary(self, text: str, intent: str) -> str:
        """As people type: in another order or person, with asides and slips."""
        chance = self.random.random
        if chance() < 0.12:
            text = _LAST_PHRASE.sub(r"\2 \1", text)
        if chance() < 0.14 and not intent.startswith(_NOT_ABOUT_ONE_STUDENT):
            text = _FIRST_PERSON.sub(_third_person, text)
        if chance() < 0.07 and not intent.startswith(_NEVER_RAMBLES):
            text = self.expand("{ramble} [and {ramble}] [so|anyway|but] ") + " " + text
        elif chance() < 0.18 and not intent.startswith("say reply=greeting"):
            text = f"{self.expand('{opener}')} {text}"
        if chance() < 0.08:
            text = f"{text} {self.expand('{closer}')}"
        return self._mistype(text) if chance() < 0.1 else text

    def _mistype(self, text: str) -> str:
        words = text.split()
        long = [place for place, word in enumerate(words) if len(word) > 3 and word.isalpha()]
        for place in self.random.sample(long, min(1, len(long))):
            word, at = words[place], self.random.randrange(1, len(words[place]) - 1)
            slips = (word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1])
            words[place] = word[:at] + self.random.choice(slips) + word[at + 2 :]
        return " ".join(words)


def _third_person(match: re.Match[str]) -> str:
    if match[1]:
        return _THIRD_PERSON[match[1]]
    endings = {"my": "'s", "i'm": " is", "i am": " is", "i've": " has"}
    return "<student>" + endings.get(match[0], "")


def examples(seed: int) -> list[Example]:
    """A template with more choices gives more examples."""
    writer, found = _Writer(), []
    for intent, lines in templates().items():
        for template in lines:
            # Seeded by the template, so that editing one leaves the others' vectors in the cache.
            writer.start(f"{seed} {template}")
            for _ in range(round(2.2 + 1.6 * template.count("|"))):
                text = writer.vary(folded(writer.expand(template)), intent)
                found.append(Example(text, intent))
    return found
