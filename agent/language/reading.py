"""A message, or a clause of it, with everything that it names."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

from agent.language.lexicon import TOKEN, folded, is_chatter, is_ordinary, pattern, table, title_key
from agent.language.mentions import Kind, Mention, MentionFinder
from agent.language.names import Familiar, Names
from data.codes import split_code
from data.records import StudentRecord

_MASKS = {"unknown": "course", "field": "subject"}
_LOOK_BACK = 60
_MOST_CLAUSES = 12


@dataclass(frozen=True)
class Phrase:
    """A run of words that is no part of the asking: a topic, or a loosely named course."""

    text: str
    start: int
    end: int
    cued: bool
    """Whether the words around it mark it as a topic."""
    subject: str | None


@dataclass(frozen=True)
class Reading:
    message: str
    start: int
    end: int
    every_mention: tuple[Mention, ...]
    names: Names
    familiar: Familiar

    @classmethod
    def of(
        cls,
        message: str,
        names: Names,
        familiar: Familiar,
        advisee: StudentRecord | None = None,
        is_staff: bool = False,
    ) -> Self:
        mentions = MentionFinder(message, names, familiar).find(advisee, is_staff)
        return cls(message, 0, len(message), tuple(mentions), names, familiar)

    @property
    def text(self) -> str:
        return self.message[self.start : self.end]

    @cached_property
    def _low(self) -> str:
        return folded(self.message)

    @property
    def low(self) -> str:
        return self._low[self.start : self.end]

    def says(self, name: str) -> bool:
        return bool(pattern(name).search(self.low))

    def mentions(self, *kinds: Kind) -> list[Mention]:
        within = (each for each in self.every_mention if each.overlaps(self.start, self.end))
        return [each for each in within if not kinds or each.kind in kinds]

    def before(self, position: int, name: str) -> re.Match[str] | None:
        """The pattern, in the words that lead up to a position."""
        return pattern(name).search(self._low[:position], max(0, position - _LOOK_BACK))

    def part(self, start: int, end: int) -> Self:
        return replace(self, start=start, end=end)

    @cached_property
    def masked(self) -> str:
        """What the router sees: the wording, with the catalogue's own names taken out."""
        pieces, position = [], self.start
        for each in self.mentions():
            if each.kind != "detail":
                pieces += [self._respelled(position, each.start)]
                pieces += [f"<{_MASKS.get(each.kind, each.kind)}>"]
                position = each.end
        return "".join([*pieces, self._respelled(position, self.end)])

    def _respelled(self, start: int, end: int) -> str:
        def correct(match: re.Match[str]) -> str:
            word = self.names.respelled(match[0])
            word = word if len(word) > 5 and is_ordinary(word) else match[0]
            return table("text_speak").get(word, word)

        return TOKEN.sub(correct, self._low[start:end]).replace("#", " number ")

    @cached_property
    def details(self) -> dict[str, str]:
        """By argument. Of two for one argument the first counts, unless the second corrects it."""
        found: dict[str, str] = {}
        for each in self.mentions("detail"):
            if each.argument not in found or self.before(each.start, "corrected"):
                found[each.argument] = table("numbers").get(each.values[0], each.values[0])
        return found

    def _binds(self, start: int, end: int) -> bool:
        """Whether a cut here would split a name, or a list of courses."""
        courses = self.mentions("course", "title")
        listing = any(
            first.end <= start < second.start
            and pattern("between_topics").match(self._low[first.end : second.start])
            for first, second in pairwise(courses)
        )
        # "Which is harder, A or B?" is one question.
        asked = pattern("request").match(self._low[self.start : start].lstrip())
        completes = asked and pattern("only_names").match(self.part(end, self.end).masked)
        return (
            listing
            or bool(completes)
            or any(each.overlaps(start, end) for each in self.every_mention)
        )

    def clauses(self) -> list[Self]:
        cuts = [
            match.span()
            for match in pattern("boundary").finditer(self._low, self.start, self.end)
            if not self._binds(*match.span())
        ]
        starts = [self.start, *(end for _, end in cuts)]
        ends = [*(start for start, _ in cuts), self.end]
        parts = []
        for start, end in zip(starts, ends, strict=True):
            lead_in = pattern("lead_in").match(self._low[start:end])
            parts.append(self.part(start + (lead_in.end() if lead_in else 0), end))
        # A long message usually ends with its question.
        return [part for part in parts if TOKEN.search(part.low)][-_MOST_CLAUSES:]

    @cached_property
    def phrases(self) -> list[Phrase]:
        found: list[Phrase] = []
        for start, end in self._runs():
            if pattern("not_a_topic").match(self._low[start:end]):
                continue
            joined = found and pattern("between_topics").match(self._low[found[-1].end : start])
            cued = bool(
                self.before(start, "before_topic")
                or pattern("after_topic").match(self._low[end:])
                or (joined and found[-1].cued)
            )
            if cued and joined:
                found[-1] = replace(found[-1], cued=True)
            whole = [x for x in self.mentions("subject") if (x.start, x.end) == (start, end)]
            subject = whole[0].values[0] if whole else None
            found.append(Phrase(self.message[start:end], start, end, cued, subject))
        return found

    def _runs(self) -> list[tuple[int, int]]:
        spans = [(each.start, each.end) for each in self.mentions("title", "field", "subject")]
        for told in pattern("told_topic").finditer(self._low, self.start, self.end):
            if not any(
                each.overlaps(*told.span("v")) for each in self.mentions("detail", "course")
            ):
                spans.append(told.span("v"))
        for foreign in table("glossary"):
            found = re.finditer(rf"\b{foreign}\b", self.low)
            spans += [(self.start + each.start(), self.start + each.end()) for each in found]
        claimed = [each for each in self.mentions() if each.kind != "person"]
        for token in TOKEN.finditer(self._low, self.start, self.end):
            free = not any(each.overlaps(*token.span()) for each in claimed)
            if free and token[0][0].isalpha() and not is_chatter(self.names.respelled(token[0])):
                spans.append(token.span())
        runs: list[tuple[int, int]] = []
        for start, end in sorted(spans):
            if runs and self._low[runs[-1][1] : start] in ("", " ", "-"):
                start, end = runs[-1][0], max(end, runs.pop()[1])
            runs.append((start, end))
        return runs

    def loosely_named(self) -> list[Mention]:
        """The courses whose titles hold one of the phrases: "how hard is discrete?"."""
        found = []
        for phrase in self.phrases:
            if pattern("after_field").match(self._low[phrase.end :]):
                continue
            taking, own = (
                [code for code in codes if split_code(code)[0] == phrase.subject]
                for codes in (self.familiar.in_progress, self.familiar.own)
            )
            if taking := taking or own * (len(own) == 1):  # "What if I drop econ?"
                found.append(Mention("title", phrase.start, phrase.end, tuple(taking)))
                continue
            spelled = map(self.names.respelled, TOKEN.findall(folded(phrase.text)))
            key = title_key(" ".join(spelled))
            if codes := self.names.undergraduate(self.names.containing(key)):
                values = self.names.likeliest(codes, self.familiar, key, phrase.text.istitle())
                found.append(Mention("title", phrase.start, phrase.end, values))
        return found

    def unmatched_title(self) -> str | None:
        """Words that stand where a course would, and that no title has."""
        if self.points or self.mentions("course", "title") or self.loosely_named():
            return None
        return next((x.text for x in self.phrases if " " in x.text), None)

    def positions(self) -> list[tuple[int, int]]:
        """Where the text points into a list, and at which item: 1 is the first, -1 the last."""
        if few := pattern("leading_few").search(self.low):
            count = int(table("numbers").get(few["v"], few["v"]))
            return [(self.start + few.start(), place) for place in range(1, count + 1)]
        found = []
        for match in pattern("ordinal").finditer(self.low):
            number = table("numbers").get(match["number"], match["number"])
            place = number or table("ordinals").get(match["word"] or match["bare"])
            if place and int(place):
                found.append((self.start + match.start(), int(place)))
        return found

    def in_english(self, phrase: Phrase) -> str:
        """The phrase as a catalogue would word it, unless the catalogue has those very words."""
        said = folded(phrase.text)
        if self.knows(phrase) and self.is_in_a_title(phrase) and len(said) > 3:
            return phrase.text
        return table("glossary").get(said) or table("short_forms").get(said) or phrase.text

    def is_withdrawn(self, position: int) -> bool:
        """As the first code is in "not CS 225, CS 233"."""
        return bool(self.before(position, "withdrawn")) and len(self.mentions("course")) > 1

    def stands_as_title(self, mention: Mention) -> bool:
        """Rather than as something said in passing: "is it heavy on linear algebra?"."""
        said = self.message[mention.start : mention.end]
        return not self.before(mention.start, "before_aside") and (said[0].isupper() or " " in said)

    @property
    def names_course(self) -> bool:
        """By its code, or by a title of several words with its capitals."""
        titles = (x for x in self.mentions("title") if not self.before(x.start, "aboutness"))
        said = (self.message[each.start : each.end].split() for each in titles)
        quoted = any(len(x) > 1 and x[0][0].isupper() and x[-1][0].isupper() for x in said)
        return quoted or bool(self.mentions("course"))

    @property
    def points(self) -> bool:
        """Whether it refers to something spoken of earlier."""
        return self.says("pronoun") or self.says("plural") or bool(self.positions())

    def joins(self, first: Phrase, second: Phrase) -> bool:
        return bool(pattern("between_topics").match(self._low[first.end : second.start]))

    def is_in_a_title(self, phrase: Phrase) -> bool:
        key = title_key(phrase.text)
        return bool(self.names.containing(key) or self.names.containing((f"{phrase.text}ing",)))

    def knows(self, phrase: Phrase) -> bool:
        """Whether the catalogue uses the phrase's words."""
        return set(TOKEN.findall(folded(phrase.text))) <= self.names.vocabulary
