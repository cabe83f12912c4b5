"""The tokens of one sentence: connectives, brackets, modifiers, and the phrases between them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from data.prose.lexicon import number, pattern
from data.prose.phrases import is_consent

JOINTS = ("SEMICOLON", "COMMA", "CONJUNCTION", "SLASH")
OPENING = ("OPEN", "ASIDE", "CHOICE", "EXAMPLES")
"""Each is matched by a CLOSE."""

_SCANNER = "|".join(
    f"(?P<{kind}>{expression})"
    for kind, expression in {
        "ADVICE_BEFORE": r"\b<advice_before>",
        "ADVICE_AFTER": r"\b<advice_after>",
        "CONCURRENT_BEFORE": r"\b<concurrent_before>(?!\w)",
        "CONCURRENT_AFTER": r"(?<![a-z-](?=\w))<concurrent_after>(?!\w| (?:in|with|of|for)\b)",
        "GRADE": "<grade>",
        "EXAMPLE": r"(?<![a-z](?=\w))<example>",
        "CHOOSE": r"\b<choose>",
        "LABEL": "<label>",
        "PHRASE": r"(?<!\w)<unbroken>",
        "SEMICOLON": ";(?: <conjunction>,?)?",
        "COMMA": ",(?: <conjunction>,?)?",
        "CONJUNCTION": r"(?<![a-z])<conjunction>,?",
        "SLASH": r"(?<=<course>|[)\]]) ?/|/(?= ?(?:<course>|[(\[]))",
        "OPEN": r"[(\[{]",
        "CLOSE": r"[)\]}]",
        "WORD": r"\w+",
    }.items()
)


@dataclass
class Token:
    kind: str
    text: str = ""
    operator: str = ""
    """Of a joint: "and", "or", or nothing for bare punctuation."""
    count: float = 0
    """Of a choice: how many are needed; 0 for all."""
    in_credits: bool = False
    grade: str = ""
    concurrent: bool = False
    opens_scope: bool = False
    """Of a joint: "one of" or the like follows, so a new requirement begins."""
    doubtful: bool = False
    """Of the "and" in "one of A, B and C": it may end the list, or begin a new requirement."""
    alternative: bool = False
    """Of a phrase: it may be one option among several."""

    @property
    def names_course(self) -> bool:
        return self.kind == "PHRASE" and bool(pattern("<course>").search(self.text))


def scan(text: str) -> list[Token]:
    """Every character of the masked text ends up in some token's text."""
    tokens: list[Token] = []
    at = 0
    for match in pattern(_SCANNER).finditer(text):
        if match.lastgroup not in ("PHRASE", "WORD"):
            tokens += [Token("PHRASE", text[at : match.start()]), _token(match)]
            at = match.end()
    return join_phrases([*tokens, Token("PHRASE", text[at:])])


def _token(match: re.Match[str]) -> Token:
    token = Token(match.lastgroup or "", match[0])
    if token.kind in JOINTS:
        words = token.text.strip(" ,;").lower()
        token.operator = "or" if re.search(r"\bor\b|/", words) else "and" if words else ""
    elif token.kind == "CHOOSE":
        token.count = 0 if match["every"] else number(match["amount"] or match["taken"] or "either")
        token.in_credits = bool(match["unit"])
    elif token.kind == "GRADE":
        value = pattern(
            r"(?<![\w.])(?!(?-i:A) (?:min|grade|mark|sc|st|fin|let|pas|<grade_mark>))<grade_value>"
        )
        written = (value.search(token.text) or match)[0].partition("(")[0]
        for word, sign in (("[ -]plus", "+"), ("[ -]minus", "-"), ("percent", "%"), ("[\"' ]", "")):
            written = re.sub(word, sign, written)
        token.grade = written
    return token


def join_phrases(tokens: list[Token]) -> list[Token]:
    """Runs adjacent phrases together, and gives the text of blank ones to their neighbour."""
    joined: list[Token] = []
    for token in tokens:
        blank = token.kind == "PHRASE" and not token.text.strip(" .:*-\"'")
        if joined and (blank or token.kind == joined[-1].kind == "PHRASE"):
            joined[-1] = replace(joined[-1], text=joined[-1].text + token.text)
        elif not blank:
            joined.append(token)
    return joined


def as_phrase(tokens: list[Token]) -> Token:
    return Token("PHRASE", "".join(token.text for token in tokens))


def level(tokens: list[Token], start: int, step: int = 1) -> Iterator[int]:
    """Positions from `start` to the enclosing bracket. Of a nested group, only its first token
    in the direction of travel is given."""
    depth = 0
    for at in range(start, len(tokens) if step > 0 else -1, step):
        change = step * ((tokens[at].kind in OPENING) - (tokens[at].kind == "CLOSE"))
        if depth + change < 0:
            return
        if depth == 0:
            yield at
        depth += change


def level_end(tokens: list[Token], start: int) -> int:
    """The position of the bracket that encloses `start`, or the end."""
    depth = 0
    for at in range(start, len(tokens)):
        depth += (tokens[at].kind in OPENING) - (tokens[at].kind == "CLOSE")
        if depth < 0:
            return at
    return len(tokens)


def offers_consent(tokens: list[Token], at: int) -> bool:
    """Whether "or consent of ..." begins here."""
    following = tokens[at + 1 : at + 2]
    return tokens[at].operator == "or" and any(is_consent(x.text.strip()) for x in following)


def clause_end(tokens: list[Token], start: int) -> int:
    """The next semicolon, "or consent" or enclosing bracket."""
    ends = (
        at
        for at in level(tokens, start)
        if tokens[at].kind == "SEMICOLON" or offers_consent(tokens, at)
    )
    return next(ends, level_end(tokens, start))


def tidy_joints(tokens: list[Token]) -> list[Token]:
    """Removes the joints and brackets that are left with nothing to join or hold."""
    kept: list[Token] = []
    for token in tokens:
        if token.kind == "CLOSE" and kept and kept[-1].kind in JOINTS:
            kept.pop()
        if token.kind == "CLOSE" and kept and kept[-1].kind == "OPEN":
            kept.pop()
        elif token.kind in JOINTS and kept and kept[-1].kind in JOINTS:
            kind = min(token.kind, kept[-1].kind, key=JOINTS.index)
            kept[-1] = replace(token, kind=kind, text=kept[-1].text + token.text)
        elif token.kind not in JOINTS or kept:
            kept.append(token)
    return kept[:-1] if kept and kept[-1].kind in JOINTS else kept
