"""Finds how far "one of", "(a)" and "a C or better in" reach, and brackets that stretch.

English leaves these ends unmarked. Once they are marked, the grammar is unambiguous. Scopes are
closed from right to left, so that an inner one is already a single operand to an outer one.
"""

from dataclasses import replace

from data.prose.lexicon import pattern
from data.prose.tokens import (
    JOINTS,
    OPENING,
    Token,
    as_phrase,
    clause_end,
    join_phrases,
    level,
    level_end,
    offers_consent,
    tidy_joints,
)

_LABEL_RUNS = (tuple("abcdefgh"), tuple("123456789"), ("i", "ii", "iii", "iv", "v"))


def bracket(tokens: list[Token]) -> list[Token]:
    tokens = _apply_suffixes(_bracket_labels(tokens))
    for at in reversed(range(len(tokens))):
        kind = tokens[at].kind
        if kind == "CHOOSE":
            _close_choice(tokens, at)
        elif kind in ("GRADE", "CONCURRENT_BEFORE"):
            _close_prefix(tokens, at)
        elif kind == "EXAMPLE":
            _close_examples(tokens, at)
    return _connect(tidy_joints(tokens))


def _label(token: Token) -> str:
    return token.text.strip("() ").lower() if token.kind == "LABEL" else ""


def _bracket_labels(tokens: list[Token]) -> list[Token]:
    for start in reversed(range(len(tokens))):
        run = next((each for each in _LABEL_RUNS if each[0] == _label(tokens[start])), ())
        labels: list[int] = []
        for at in level(tokens, start) if run else ():
            if run[len(labels) : len(labels) + 1] == (_label(tokens[at]),):
                labels.append(at)
        if len(labels) < 2:
            continue
        end = clause_end(tokens, labels[-1])
        chosen = start > 0 and tokens[start - 1].kind == "CHOOSE" and tokens[start - 1].count > 0
        built = [replace(tokens[start - 1], kind="CHOICE") if chosen else Token("OPEN")]
        for at, following in zip(labels, [*labels[1:], end], strict=True):
            option = tokens[at + 1 : following]
            joint = option.pop() if option and option[-1].kind in JOINTS else Token("COMMA")
            built += [Token("OPEN"), *option, Token("CLOSE")]
            built.append(Token("NEXT") if chosen else replace(joint, kind="COMMA"))
        tokens[start - chosen : end] = [*built[:-1], Token("CLOSE")]
    return join_phrases([as_phrase([x]) if x.kind == "LABEL" else x for x in tokens])


def _apply_suffixes(tokens: list[Token]) -> list[Token]:
    """Where it is unclear, a grade covers every course before it and concurrency only the last."""
    kept: list[Token] = []
    settled = 0
    for at, token in enumerate(tokens):
        following = tokens[at + 1].kind if at + 1 < len(tokens) else "CLOSE"
        leads = following not in (*JOINTS, "CLOSE", "CONCURRENT_AFTER")
        if token.kind == "GRADE" and not (leads and _opens(kept, token)):
            everything = pattern(r"\b(?:all|both|each|every)\b").search(token.text)
            alone = not kept or kept[-1].kind == "SEMICOLON"
            earlier = list(level(kept, len(kept) - 1, -1))
            stops = (x for x in earlier if kept[x].kind == "SEMICOLON")
            start = 0 if everything or alone else max(settled, next(stops, _opening(kept)))
            if any(kept[x].kind == "GRADE" for x in earlier if x >= start):
                # In "a C in A, or B with a B", each course has its own grade.
                start = next((x for x in earlier if x > start and kept[x].operator), start)
            _mark(kept[start:], token)
            settled = len(kept)
        elif token.kind == "CONCURRENT_AFTER":
            earlier = list(level(kept, len(kept) - 1, -1))
            several = pattern(r"\b(?:both|all|either|any)\b").search(token.text)
            joints = [x for x in earlier[1:] if kept[x].kind in JOINTS]
            listed = any((kept[x].kind, kept[x].operator) == ("COMMA", "or") for x in joints[:1])
            stops = (
                x
                for x in joints
                if kept[x].operator != "or" and not (listed and kept[x].text.strip() == ",")
            )
            _mark(kept[0 if several else next(stops, _opening(kept)) :], token)
        else:
            kept.append(token)
    return tidy_joints(kept)


def _opening(tokens: list[Token]) -> int:
    """Where the bracket that is still open at the end of the tokens begins."""
    unclosed = (at for at in reversed(range(len(tokens))) if tokens[at].kind in OPENING)
    return next((at for at in unclosed if level_end(tokens, at + 1) == len(tokens)), 0)


def _opens(before: list[Token], grade: Token) -> bool:
    after_operand = before and (before[-1].names_course or before[-1].kind == "CLOSE")
    return not after_operand or bool(pattern(r"\b(?:in|for|from):? *$").search(grade.text))


def _mark(tokens: list[Token], modifier: Token) -> None:
    for token in tokens:
        if token.kind == "PHRASE":
            token.grade = token.grade or modifier.grade
            token.concurrent |= modifier.kind != "GRADE"


def _is_scope(token: Token) -> bool:
    """Whether the token opens a choice or a modifier's scope, rather than a written bracket."""
    return token.kind == "CHOICE" or (token.kind == "OPEN" and len(token.text.strip()) > 1)


def _close_prefix(tokens: list[Token], start: int) -> None:
    prefix, limit = tokens[start], clause_end(tokens, start + 1)
    ends = [limit]
    listing = listed = False
    for at in (at for at in _joints(tokens, start) if at < limit):
        joint, following = tokens[at], tokens[at + 1]
        other_modifier = following.kind == "OPEN" and _is_scope(following)
        other_kind = following.kind == "PHRASE" and not following.names_course and not listing
        plain_pass = (
            "credit for" if prefix.grade else "(?:prior |successful )?(?:credit|completion)"
        )
        passed_only = pattern(f" *{plain_pass}").match(following.text)
        if passed_only or (joint.operator != "or" and (other_modifier or other_kind)):
            limit = at
            break
        if joint.kind == "COMMA" and (not listing if joint.operator else listed):
            ends.append(at)
        listing = joint.kind == "COMMA" and not joint.operator
        listed |= bool(joint.operator)
    end = min(*ends, limit)
    # A grade that may reach further is taken to; leave to take a course alongside is not.
    _mark(tokens[start : limit if prefix.grade else end], prefix)
    tokens.insert(end, Token("CLOSE"))
    tokens[start] = replace(prefix, kind="OPEN")


def _close_examples(tokens: list[Token], start: int) -> None:
    if start and tokens[start - 1].kind == "OPEN":
        tokens[start - 1 : start + 1] = [replace(tokens[start], kind="EXAMPLES")]
        return
    end, _ = _list_end(tokens, start, 1)
    tokens.insert(end, Token("CLOSE"))
    tokens[start] = replace(tokens[start], kind="EXAMPLES")


def _close_choice(tokens: list[Token], start: int) -> None:
    choice = tokens[start]
    if [token.text.strip() for token in tokens[start + 1 : start + 2]] in (["("], ["["]):
        close = level_end(tokens, start + 2)
        # In "one of (A, B)" the brackets hold the list, and in "one of (A and B) or C" a member.
        after = tokens[close + 1 : close + 2]
        if close < len(tokens) and not any(
            x.operator == "or" or (x.kind == "COMMA" and not x.operator) for x in after
        ):
            tokens[start : start + 2] = [
                replace(tokens[start + 1], text=choice.text),
                replace(choice, text=f"{choice.text}:"),
            ]
            start, choice = start + 1, tokens[start + 1]
    if choice.count:
        end, separators = _list_end(tokens, start, choice.count)
        for at in separators:
            tokens[at] = replace(tokens[at], kind="NEXT")
    else:
        end = _all_of_end(tokens, start)
    tokens.insert(end, Token("CLOSE"))
    tokens[start] = replace(choice, kind="CHOICE" if choice.count else "OPEN")


def _joints(tokens: list[Token], start: int) -> list[int]:
    return [
        at
        for at in level(tokens, start + 1)
        if tokens[at].kind in JOINTS[:3] and at + 1 < len(tokens)
    ]


def _all_of_end(tokens: list[Token], start: int) -> int:
    closed = oxford = False
    for at in _joints(tokens, start):
        joint = tokens[at]
        alternative = joint.operator == "or" and (
            (closed and not oxford) or joint.kind == "COMMA" or not tokens[at + 1].names_course
        )
        finished = joint.kind == "SEMICOLON" or (closed and joint.kind == "COMMA")
        if finished or alternative or _is_scope(tokens[at + 1]):
            return at
        closed |= joint.operator == "and"
        oxford = joint.kind == "COMMA" and joint.operator == "and"
        joint.operator = joint.operator or "and"
    return level_end(tokens, start + 1)


def _list_end(tokens: list[Token], start: int, count: float) -> tuple[int, list[int]]:
    """Where the list after "one of" ends, and the joints that separate its members."""
    joints = _joints(tokens, start)
    announced = bool(pattern(":|following|from|among").search(tokens[start].text))
    if announced and (
        semicolons := _semicolon_list(tokens, joints, 1 if tokens[start].in_credits else count)
    ):
        return clause_end(tokens, semicolons[-1] + 1), semicolons
    end = clause_end(tokens, start + 1)
    joints = [at for at in joints if at < end]
    inside: list[int] = []
    for index, at in enumerate(joints):
        if not _extends(tokens, at, inside, joints[index + 1 :], count, announced, start):
            end = at
            break
        inside.append(at)
    commas = [at for at in inside if tokens[at].kind == "COMMA"]
    if not commas:
        return end, [at for at in inside if tokens[at].operator == "or"] or inside
    last = [] if tokens[commas[-1]].operator else [at for at in inside if at > commas[-1]]
    return end, commas + last[:1]


def _semicolon_list(tokens: list[Token], joints: list[int], count: float) -> list[int]:
    """The semicolons of "one of the following: A; B and C; or D"."""
    found: list[int] = []
    for at in (at for at in joints if tokens[at].kind == "SEMICOLON"):
        closed = found and tokens[found[-1]].operator
        if tokens[at].operator == "and" or offers_consent(tokens, at) or _restarts(tokens[at + 1]):
            break
        if closed and not tokens[at].operator:
            break
        found.append(at)
    before = [tokens[at].operator for at in joints if found and at < found[0]]
    if len(found) < count or (len(found) == 1 and "" in before and "and" not in before):
        return []  # The commas list the members, and the semicolon ends the list.
    if tokens[found[-1]].operator:
        return found
    return found if all(operator == "and" for operator in before) else []


def _restarts(token: Token) -> bool:
    return token.kind == "CHOICE" and "following" in token.text


def _extends(
    tokens: list[Token],
    at: int,
    inside: list[int],
    later: list[int],
    count: float,
    announced: bool,
    start: int,
) -> bool:
    joint, following = tokens[at], tokens[at + 1]
    if joint.operator == "or":
        # Credits or a standing are a way round "two of A, B, C", and not one of the two.
        return count == 1 or following.kind != "PHRASE" or following.names_course
    if pattern("<besides>").search(joint.text) and joint.kind == "COMMA":
        return False
    if _is_scope(following) and (following.kind == "CHOICE" or not announced):
        return False
    operators = [tokens[each].operator for each in inside]
    goes_on = any(tokens[x].kind == "COMMA" and tokens[x].operator == "or" for x in later)
    if "or" in operators:
        oxford = any(tokens[x].kind == "COMMA" and tokens[x].operator for x in inside)
        parallel = joint.operator == operators[0] == "and"
        return parallel or (goes_on and not oxford and not joint.operator)
    if not joint.operator:
        return "and" not in operators or goes_on or announced
    if pattern(r"either\b(?! of)").match(tokens[start].text):
        return any(tokens[each].operator == "or" for each in later)
    if "and" in operators or not following.names_course:
        return announced and goes_on
    if announced or count > 1 or not inside:
        return True
    if joint.kind == "COMMA":
        joint.doubtful = not later
        return not later
    joint.doubtful = all(tokens[each].operator == "and" for each in later[:1])
    return joint.doubtful


def _connect(tokens: list[Token]) -> list[Token]:
    """Drops words that only lead in or out, and joins operands that stand side by side."""
    kept: list[Token] = []
    for at, token in enumerate(tokens):
        after_operand = bool(kept) and kept[-1].kind in ("PHRASE", "CLOSE")
        following = tokens[at + 1] if at + 1 < len(tokens) else Token("CLOSE")
        beside = after_operand or following.kind in OPENING
        if token.kind == "PHRASE" and beside and pattern("<only_filler>").fullmatch(token.text):
            continue
        if token.kind in JOINTS and kept and kept[-1].kind == "ASIDE":
            kept[-1] = replace(kept[-1], operator=token.operator)
            continue
        if after_operand and token.kind == "OPEN" and token.text.strip() in ("(", "["):
            token = replace(token, kind="ASIDE")
        elif after_operand and token.kind in ("PHRASE", "OPEN", "CHOICE"):
            kept.append(Token("CONJUNCTION", operator="and"))
        elif token.kind == "EXAMPLES" and not after_operand:
            kept.append(Token("PHRASE", "an equivalent"))
        token.opens_scope = token.kind in JOINTS and _is_scope(following)
        if kept and token.kind == "PHRASE":
            bare_comma = kept[-1].kind == "COMMA" and not kept[-1].operator
            token.alternative = bare_comma or kept[-1].operator == "or" or kept[-1].kind == "NEXT"
        kept.append(token)
    return kept
