"""Reads a prerequisite text, sentence by sentence, into one rule."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate

from data.prose.advice import split_advice
from data.prose.connectives import either
from data.prose.grammar import parse
from data.prose.grouping import gather_phrases
from data.prose.lexicon import pattern
from data.prose.mentions import Masked, mask
from data.prose.phrases import PhraseReader, accept_concurrent
from data.prose.scopes import bracket
from data.prose.sentences import Sentence, split_sentences
from data.prose.tokens import Token, scan, tidy_joints
from data.prose.vocabulary import Vocabulary
from data.rules import Check, Consent, CourseNeeded, Rule, all_of, courses_named, map_leaves

LONGEST_TEXT = 4000
DEEPEST_NESTING = 12
MOST_TOKENS = 400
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
        text = sentence.text
        if sentence.heading == "refused" or len(text) > LONGEST_TEXT or _is_too_deep(text):
            reading.require(Check(check=text[: _EXCERPT + 3], kind="unread"))
        elif pattern("<nothing>").fullmatch(text):
            continue
        elif sentence.heading == "advice" and (
            sentence.opens or not pattern("<requires>").search(text)
        ):
            reading.notes.append(f"Recommended: {text}" if sentence.opens else text)
            reading.recommended += mask(text, vocabulary, subject).codes
        elif (sentence.heading == "exclusion" and sentence.opens) or pattern(
            "<remark>|<exclusion>"
        ).search(text):
            reading.notes.append(text)
        elif reading.rule and pattern("<way_in>").match(text):
            reading.rule = either([reading.rule, Consent(consent=f'permission ("{text}")')])
        else:
            _read_requirement(sentence, reading, vocabulary, subject)
    return reading


def _is_too_deep(text: str) -> bool:
    depths = accumulate((each in "([{") - (each in ")]}") for each in text if each in "([{}])")
    return max(depths, default=0) > DEEPEST_NESTING


def _read_requirement(
    sentence: Sentence, reading: Reading, vocabulary: Vocabulary, subject: str
) -> None:
    alternative = pattern("<alternative>").match(sentence.text)
    text = sentence.text[alternative.end() :] if alternative else sentence.text
    masked = mask(text, vocabulary, subject)
    reader = PhraseReader(masked, vocabulary, subject)
    tokens = scan(_prepare(masked))
    if len(tokens) > MOST_TOKENS or sum(x.kind == "CHOOSE" for x in tokens) > 2 * DEEPEST_NESTING:
        reading.require(Check(check=text[:_EXCERPT], kind="unread"))
        return
    first = sentence.opens or bool(alternative)
    tokens, advice = split_advice(tokens, first)
    reading.notes += map(masked.restore, advice)
    reading.recommended += masked.codes_in("".join(advice))
    tokens = tidy_joints(tokens)
    words = "".join(token.text for token in tokens).strip(" ,;")
    if not words or pattern("<nothing>").fullmatch(masked.restore(words)):
        return
    if reading.rule and _amend(reading, tokens, words, reader):
        return
    tokens = gather_phrases(tokens, first)
    if [token.kind for token in tokens] == ["NARRATIVE"]:
        rule = reader.check(words) if masked.codes else reader.read(words)
    else:
        parsed = parse(bracket(tokens), reader)
        rule, guessed = parsed or (Check(check=masked.restore(words), kind="unread"), False)
        reading.guessed += [sentence.text] * guessed
    if sentence.heading == "corequisite":
        rule = accept_concurrent(rule)
    if alternative and reading.rule:
        reading.rule = either([reading.rule, rule])
    else:
        reading.require(rule)


def _prepare(masked: Masked) -> str:
    """The masked text with former codes as alternatives, and advice set off by a semicolon."""
    text = pattern("(?<=<course>) ?<former_code>").sub(
        lambda aside: "".join(f"/{mark}" for mark in pattern("<course>").findall(aside[0])),
        masked.text,
    )
    if pattern("<advice_before>|<advice_after>").search(text):
        text = pattern("<advice_break>").sub("; ", text)
    return text


def _amend(reading: Reading, tokens: list[Token], words: str, reader: PhraseReader) -> bool:
    """Applies a sentence that qualifies earlier ones, such as "B may be taken concurrently"."""
    assert reading.rule
    if [token.kind for token in tokens] == ["GRADE"]:
        reading.rule = reader.with_grade(reading.rule, tokens[0].grade)
        return True
    named = set(reader.masked.codes_in(words))
    only_courses = all(
        pattern("<only_filler>").fullmatch(pattern("<course>").sub("", token.text))
        for token in tokens
        if token.kind == "PHRASE"
    )
    if not (only_courses and pattern("<permits_concurrency>").search(words)):
        return False
    if not named or not named <= set(courses_named(reading.rule)):
        return False
    reading.rule = map_leaves(
        reading.rule,
        lambda x: accept_concurrent(x) if isinstance(x, CourseNeeded) and x.course in named else x,
    )
    return True
