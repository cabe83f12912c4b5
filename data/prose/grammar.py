"""Parses a bracketed token stream with `grammar.lark` and builds its rule."""

from collections.abc import Iterator
from functools import cache
from math import ceil, inf
from typing import Any

import lark
from lark.lexer import Lexer

from data.prose.connectives import (
    either,
    join_clauses,
    join_series,
    mixes_operators,
    stands_apart,
    two_readings,
)
from data.prose.lexicon import pattern
from data.prose.phrases import EQUIVALENT, EQUIVALENTS, PhraseReader, accept_concurrent
from data.prose.tokens import Token
from data.rules import (
    AnyOf,
    AtLeast,
    Check,
    CourseNeeded,
    Pattern,
    Rule,
    all_of,
    any_of,
    children,
    courses_named,
    leaves,
)


class _Tokens(Lexer):
    def __init__(self, _configuration: Any) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.kind, str(at)) for at, token in enumerate(tokens))


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open("grammar.lark", rel_to=__file__, parser="lalr", lexer=_Tokens)


def parse(tokens: list[Token], reader: PhraseReader) -> tuple[Rule, bool] | None:
    """The rule and whether its grouping was a guess; None if the tokens are not a sentence."""
    try:
        tree = _parser().parse(tokens)
    except lark.UnexpectedInput:
        return None
    builder = _Builder(tokens, reader)
    return builder.transform(tree), builder.guessed


class _Builder(lark.Transformer[lark.Token, Rule]):
    def __init__(self, tokens: list[Token], reader: PhraseReader) -> None:
        super().__init__()
        self._tokens, self._reader = tokens, reader
        self.guessed = False

    def __default_token__(self, token: lark.Token) -> Token:
        return self._tokens[int(token)]

    def clauses(self, parts: list[Any]) -> Rule:
        return join_clauses(parts[::2], parts[1::2])

    def series(self, parts: list[Any]) -> Rule:
        self.guessed |= mixes_operators(parts[::2], parts[1::2])
        return join_series(parts[::2], parts[1::2])

    def options(self, parts: list[Any]) -> Rule:
        return either(parts[::2])

    def phrase(self, parts: list[Token]) -> Rule:
        [token] = parts
        rule = self._reader.read(token.text, token.alternative)
        if token.grade:
            rule = self._reader.with_grade(rule, token.grade)
        if token.concurrent and isinstance(rule, Check) and not token.alternative:
            return Check(check=f"{rule.check} (may be taken alongside)", kind=rule.kind)
        return accept_concurrent(rule) if token.concurrent else rule

    def group(self, parts: list[Any]) -> Rule:
        return all_of([parts[1]])

    def choice(self, parts: list[Any]) -> Rule:
        choice, members = parts[0], tuple(parts[1::2])
        if parts[-3].doubtful and (
            "," not in parts[-3].text or stands_apart(members[-1:], members[:-1])
        ):
            stricter = all_of([either(members[:-1]), members[-1]])
            return two_readings(stricter, either(members), likely_strict=False)
        count = choice.count
        courses = [each for each in members if isinstance(each, CourseNeeded)]
        if choice.in_credits and len(courses) == len(members):
            worth = {self._reader.vocabulary.fixed_credits(each.course) for each in courses}
            if len(worth) > 1 or not (credits := worth.pop()):
                return Pattern(
                    pattern=tuple(each.course for each in courses),
                    credits=count,
                    min_grade=courses[0].min_grade,
                    concurrent=courses[0].concurrent,
                )
            count = ceil(count / credits)
        elif choice.in_credits:
            count = inf
        if count > len(members):
            unread = Check(check=f"{choice.text.strip()} these", kind="unread")
            return all_of([either(members), unread])
        if count == len(members):
            return all_of(members)
        return either(members) if count <= 1 else AtLeast(at_least=ceil(count), of=members)

    def aside(self, parts: list[Any]) -> Rule:
        head, bracket, inside, _ = parts
        if bracket.operator == "or":
            return either([head, inside])
        if bracket.operator or not courses_named(inside):
            return all_of([head, inside])
        if head in (EQUIVALENT, EQUIVALENTS):
            return any_of([inside, head])
        if isinstance(head, Check) and _is_title(head.check):
            options = inside.any if isinstance(inside, AnyOf) else [inside]
            # One pass in MUS 181 is not "two years of lessons (MUS 181)".
            short = pattern("<several_terms>").search(head.check) and not all(
                map(children, options)
            )
            return all_of([head, inside] if short else [inside])
        if isinstance(head, CourseNeeded) and all(
            isinstance(x, CourseNeeded) for x in leaves(inside)
        ):
            doubt = Check(
                check=f"whether the course in brackets stands in for {head.course}",
                kind="ambiguous",
            )
            return any_of([head, all_of([inside, doubt])])
        return all_of([head, inside])

    def examples(self, parts: list[Any]) -> Rule:
        head, _, inside, _ = parts
        if isinstance(head, Check) and pattern("<about_placement>|<several_terms>").search(
            head.check
        ):
            return Check(
                check=f"{head.check} {parts[1].text.strip(' ,')} {', '.join(courses_named(inside))}"
            )
        if isinstance(head, Check) and head not in (EQUIVALENT, EQUIVALENTS):
            head = Check(check=head.check)
        return any_of([inside, head])


def _is_title(words: str) -> bool:
    """Whether words only name the courses in the brackets after them."""
    words = pattern("^(?:<filler>:? )+").sub("", words)
    if pattern("<loose_title>").fullmatch(words):
        return True
    return not pattern(r"<more_than_a_title>|<narrative>|,|\band\b").search(words)
