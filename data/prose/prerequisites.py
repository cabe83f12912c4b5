"""Reads a prerequisite text, sentence by sentence, into one rule."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from data.codes import split_code
from data.prose.advice import split_advice
from data.prose.connectives import either
from data.prose.grammar import parse
from data.prose.grouping import gather_phrases
from data.prose.lexicon import pattern, plainly
from data.prose.mentions import Masked, mask
from data.prose.phrases import PhraseReader, accept_concurrent
from data.prose.scopes import bracket
from data.prose.sentences import Sentence, split_sentences
from data.prose.tokens import Token, as_phrase, scan, tidy_joints
from data.prose.vocabulary import Vocabulary
from data.rules import Check, Consent, Rule, all_of, children, courses_named, map_leaves

LONGEST_TEXT = 4000
DEEPEST_NESTING = 12
MOST_TOKENS = 400
MOST_SCOPES = 40
_SCOPES = ("CHOOSE", "GRADE", "CONCURRENT_BEFORE", "EXAMPLE")
_EXCERPT = 300
_NO_CATALOGUE = Vocabulary()


@dataclass
class Reading:
    rule: Rule | None = None
    recommended: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Advice and remarks, which are kept and bind nobody."""
    guessed: list[str] = field(default_factory=list)
    """Sentences whose "and" and "or" could be grouped in another way."""

    def require(self, rule: Rule) -> None:
        self.rule = all_of([self.rule, rule]) if self.rule else rule


def parse_prerequisites(
    text: str, vocabulary: Vocabulary = _NO_CATALOGUE, subject: str = ""
) -> Rule | None:
    """The rule that a text states, or None if it requires nothing. It never raises: whatever it
    cannot read becomes a `Check`. `subject` is that of the course which the text belongs to."""
    return read_sentences(sentences_of(text), vocabulary, subject).rule


def sentences_of(text: str, heading: str = "prerequisite") -> list[Sentence]:
    """The sentences of a column, under its `heading` unless the text gives them another."""
    if len(text) > LONGEST_TEXT:
        return [Sentence(f"{text[:_EXCERPT]}...", "refused")]
    return [
        each if each.heading else Sentence(each.text, heading, opens=not at)
        for at, each in enumerate(split_sentences(text))
    ]


def read_sentences(sentences: Iterable[Sentence], vocabulary: Vocabulary, subject: str) -> Reading:
    reading = Reading()
    for sentence in sentences:
        text, opens = sentence.text, sentence.opens
        if sentence.heading == "refused" or len(text) > LONGEST_TEXT or _is_too_deep(text):
            reading.require(Check(check=text[: _EXCERPT + 3], kind="unread"))
        elif sentence.heading == "advice" and not pattern("<requires>|^<restriction>").search(text):
            reading.notes.append(f"Recommended: {text}" if opens else text)
            reading.recommended += mask(text, vocabulary, subject).codes
        elif sentence.heading == "exclusion" and opens:
            reading.notes.append(f"No credit with: {text}")
        elif reading.rule and not opens and pattern("<way_in>").match(text):
            reading.rule = either([reading.rule, Consent(consent=f'permission ("{text}")')])
        else:
            text = f"Recommended {text}" if sentence.heading == "advice" and opens else text
            reader = PhraseReader(mask(text, vocabulary, subject), vocabulary, subject)
            for part in _parts(reader.masked, opens, reading):
                _read_requirement(part, sentence, reader, reading)
        if reading.rule and _depth(reading.rule) > 2 * DEEPEST_NESTING:
            return Reading(Check(check="prerequisites nested too deeply to read", kind="unread"))
    return reading


def _parts(masked: Masked, opens: bool, reading: Reading) -> list[str]:
    """The sentence without its remarks, and then the asides that qualify it as a whole."""
    text = pattern("(?<=<course>) ?<former_code>").sub(
        lambda aside: "".join(f"/{mark}" for mark in pattern("<course>").findall(aside[0])),
        plainly(masked.text, "sentence"),
    )
    clauses: list[str] = []
    for clause in text.split("; "):
        remark = pattern("<exclusion>").search(clause)
        if not remark and not pattern("<binding>").match(clause):
            remark = pattern("<remark>").search(clause)
        requires = (remark and opens and not clauses) and (
            masked.codes_in(clause[: remark.start()])
            or (pattern("<referral>").match(clause) and not masked.codes)
        )
        if remark and not requires and clause.count("(") == clause.count(")"):
            reading.notes.append(masked.restore(clause))
        else:
            clauses.append(clause)
    text = "; ".join(clauses)
    asides: list[str] = []

    def set_aside(aside: re.Match[str]) -> str:
        # In "A or Spanish 11 within the last two years", the limit is not A's.
        item = pattern("<last_item>").search(aside.string[: aside.start()])
        if aside["limit"] and item and not masked.codes_in(item[0]):
            return aside[0]
        asides.append(aside["remark"] or aside["limit"])
        return ""

    text = pattern("<side_remark>").sub(set_aside, text)
    if pattern("<advice_before>|<advice_after>").search(text):
        text = pattern("<advice_break>").sub("; ", text)
    return [text, *asides]


def _depth(rule: Rule) -> int:
    return 1 + max(map(_depth, children(rule)), default=0)


def _is_too_deep(text: str) -> bool:
    depths = accumulate((each in "([{") - (each in ")]}") for each in text if each in "([{}])")
    return max(depths, default=0) > DEEPEST_NESTING


def _read_requirement(
    text: str, sentence: Sentence, reader: PhraseReader, reading: Reading
) -> None:
    masked = reader.masked
    alternative = pattern("<alternative>").match(text)
    tokens = scan(text[alternative.end() :] if alternative else text)
    if len(tokens) > MOST_TOKENS or sum(x.kind in _SCOPES for x in tokens) > MOST_SCOPES:
        reading.require(Check(check=masked.restore(text)[:_EXCERPT], kind="unread"))
        return
    first = sentence.opens or bool(alternative)
    tokens, advice = split_advice(tokens, first)
    reading.notes += map(masked.restore, advice)
    reading.recommended += masked.codes_in("".join(advice))
    tokens = tidy_joints(tokens)
    words = as_phrase(tokens).text.strip(" ,;") if advice else text
    if not tokens or pattern("<nothing>").fullmatch(masked.restore(words)):
        return
    if amended := reading.rule and _amend(reading.rule, tokens, reader):
        reading.rule = amended
        return
    tokens = gather_phrases(tokens, first)
    if [token.kind for token in tokens] == ["NARRATIVE"]:
        rule = reader.check(words) if masked.codes else reader.read(words)
    else:
        parsed = parse(bracket(tokens), reader)
        rule, guessed = parsed or (Check(check=masked.restore(words), kind="unread"), False)
        reading.guessed += [sentence.text] * guessed
    beforehand = not sentence.opens and pattern("<beforehand>").search(words)
    if sentence.heading == "corequisite" and not beforehand:
        rule = accept_concurrent(rule)
    if alternative and reading.rule:
        reading.rule = either([reading.rule, rule])
    else:
        reading.require(rule)


def _amend(rule: Rule, tokens: list[Token], reader: PhraseReader) -> Rule | None:
    """The rule as qualified by a later sentence, such as "B may be taken concurrently"."""
    words = as_phrase(tokens).text
    named = reader.masked.codes_in(words)
    grades = [token.grade for token in tokens if token.kind == "GRADE"]
    rest = as_phrase([token for token in tokens if token.kind == "PHRASE"]).text
    blanket = not rest or pattern("<blanket>").search(words)
    if len(grades) == 1 and blanket and not named and not pattern("<narrative>").search(rest):
        return reader.with_grade(rule, grades[0])
    if not pattern("<permits_concurrency>").search(words):
        return None
    earlier = courses_named(rule)
    for subject in {split_code(code)[0] for code in earlier} & {*rest.split()}:
        named += [code for code in earlier if split_code(code)[0] == subject]
        rest = rest.replace(subject, "")
    only_courses = pattern("<only_filler>").fullmatch(pattern("<course>").sub("", rest))
    if not only_courses or not named or not {*named} <= {*earlier}:
        return None
    return map_leaves(rule, lambda x: accept_concurrent(x) if {*courses_named(x)} & {*named} else x)
