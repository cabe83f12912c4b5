"""Decides which connectives are part of a phrase: "Art and Design majors" is one operand."""

from dataclasses import replace

from data.prose.lexicon import pattern
from data.prose.phrases import is_consent
from data.prose.tokens import (
    JOINTS,
    Token,
    as_phrase,
    clause_end,
    join_phrases,
    level_end,
    tidy_joints,
)

_MODIFIERS = ("GRADE", "CONCURRENT_AFTER")


def gather_phrases(tokens: list[Token], first: bool) -> list[Token]:
    tokens = _unwrap_modifiers(tokens)
    tokens = join_phrases([_demote(tokens, at) for at in range(len(tokens))])
    return tidy_joints(_join_fragments(_swallow_narrative(tokens, first)))


def _unwrap_modifiers(tokens: list[Token]) -> list[Token]:
    """`(C or better)` means what `with a C or better` does."""
    for at in reversed(range(len(tokens))):
        if tokens[at].kind == "OPEN":
            end = level_end(tokens, at + 1)
            inside = [token for token in tokens[at + 1 : end] if token.kind not in JOINTS]
            if inside and all(token.kind in _MODIFIERS for token in inside):
                tokens = tokens[:at] + inside + tokens[end + 1 :]
    return tokens


def _demote(tokens: list[Token], at: int) -> Token:
    """A modifier with no course to modify is ordinary words."""
    token = tokens[at]
    if token.kind in ("CONCURRENT_BEFORE", "CHOOSE"):
        if token.in_credits and not pattern(r" *(?:<course>|[(\[])").match(
            as_phrase(tokens[at + 1 :]).text
        ):
            return as_phrase([token])
        if token.kind == "CHOOSE" and pattern("either|:").search(token.text):
            return token
        scope = tokens[at : clause_end(tokens, at)]
    elif token.kind in _MODIFIERS:
        scope = tokens
    else:
        return token
    words = as_phrase(scope)
    return token if pattern("<course>|<level_numbers>").search(words.text) else as_phrase([token])


def _swallow_narrative(tokens: list[Token], first: bool) -> list[Token]:
    """From an "if", "not" or "who" onwards, a clause is not a list of requirements."""
    at = 0
    while at < len(tokens):
        token = tokens[at]
        words = token.text if token.kind == "PHRASE" else ""
        outermost = not first and level_end(tokens, at) == len(tokens)
        if outermost and _tells_rather_than_lists(words):
            return [replace(as_phrase(tokens), kind="NARRATIVE")]
        follows = [(x.kind, x.operator) for x in tokens[at + 1 : at + 2]] == [("COMMA", "")]
        for_some = follows and pattern(" *for .*<people>").match(words)
        if for_some or pattern("<narrative>").search(pattern(r"\(excluding.*\) *$").sub("", words)):
            end = clause_end(tokens, at)
            tokens = [*tokens[:at], as_phrase(tokens[at:end]), *tokens[end:]]
        at += 1
    return tokens


def _tells_rather_than_lists(words: str) -> bool:
    if pattern("<only_filler>").fullmatch(pattern("<course>").sub("", words)):
        return False
    return bool(pattern("<narrative>|<statement>").search(words))


def _join_fragments(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    at = 0
    while at < len(tokens):
        token, end = tokens[at], at + 1
        if joined and _is_words(joined[-1]):
            if token.kind == "OPEN":
                close = level_end(tokens, at + 1)
                aside = as_phrase(tokens[at : close + 1])
                if not aside.names_course and not any(x.operator for x in tokens[end : end + 1]):
                    token, end = aside, close + 1
            elif token.kind in ("COMMA", "CONJUNCTION") and any(
                map(_is_words, tokens[end : end + 1])
            ):
                left, right = joined[-1].text.strip(), tokens[end].text.strip()
                if all(pattern("<people>").search(x) for x in (left, right)) and " " in right:
                    # "Seniors and graduate students" admits either.
                    token = replace(token, operator="or")
                elif _continues(left, right):
                    token, end = as_phrase(tokens[at : at + 2]), at + 2
        joined[-1:] = join_phrases([*joined[-1:], token])
        at = end
    return joined


def _is_words(token: Token) -> bool:
    return token.kind == "PHRASE" and not token.names_course


def _continues(left: str, right: str) -> bool:
    if is_consent(left):
        return bool(pattern("<role>").match(right)) and not pattern("<distinct>").search(right)
    return not (pattern("<complete>").search(left) or pattern("<distinct>").search(right))
