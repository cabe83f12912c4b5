"""Takes advice out of a sentence, so that only rules are left."""

from data.prose.lexicon import pattern
from data.prose.tokens import JOINTS, Token, as_phrase, clause_end, level, level_end


def split_advice(tokens: list[Token], first: bool) -> tuple[list[Token], list[str]]:
    """The remaining tokens and the advice. In a `first` sentence, a word such as "recommended"
    reaches back no further than it must: what precedes it is probably required."""
    advice = []
    while cues := [at for at, token in enumerate(tokens) if token.kind.startswith("ADVICE")]:
        at = cues[0]
        leads = tokens[at].kind == "ADVICE_BEFORE" or not at or tokens[at - 1].kind in JOINTS
        start = at if leads else _start(tokens, at, first)
        end = _end(tokens, at, leads, first)
        if start == 0 and end < len(tokens) and tokens[end].operator == "or":
            end = len(tokens)
        advice.append(as_phrase(tokens[start:end]).text)
        tokens = tokens[:start] + tokens[end:]
    return tokens, advice


def _start(tokens: list[Token], cue: int, first: bool) -> int:
    earlier = list(level(tokens, cue - 1, -1))
    listed = oxford = False
    for at in earlier:
        joint = tokens[at]
        if joint.kind == "SEMICOLON":
            return at + 1
        if not first or joint.kind not in JOINTS or not at:
            continue
        left, right = tokens[at - 1], tokens[at + 1]
        if joint.kind == "COMMA" and not joint.operator:
            if not listed or (not oxford and left.names_course):
                return at + 1
        elif joint.operator == "and" and left.names_course and not right.names_course:
            return at + 1
        elif joint.kind == "COMMA":
            if joint.operator == "and" and sum(tokens[x].kind == "COMMA" for x in earlier) == 1:
                return at + 1
            oxford = True
        listed = True
    openings = [
        at for at in range(cue) if tokens[at].kind == "OPEN" and level_end(tokens, at + 1) > cue
    ]
    return openings[-1] + 1 if openings else 0


def _end(tokens: list[Token], cue: int, leads: bool, first: bool) -> int:
    """Advice runs to the end of its clause, unless a requirement resumes before that."""
    end = clause_end(tokens, cue + 1)
    joints = [at for at in level(tokens, cue + 1) if at < end and tokens[at].kind in JOINTS]
    for at, following in zip(joints, [*joints[1:], end], strict=False):
        words = as_phrase(tokens[at:following])
        closes_aside = tokens[at].kind == "COMMA" and cue > 0 and len(joints) == 1
        resumes = closes_aside if leads else first or at == cue + 1
        if pattern("<requires>").search(words.text) or (
            resumes and words.names_course and tokens[at].operator != "or"
        ):
            return at
    return end
