"""Settles what commas, semicolons and unbracketed "and" and "or" mean.

Where words allow two readings the stricter is taken, or both are kept with a doubt attached to
the looser one. Either way, a student who meets only the looser reading is never told yes.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise

from data.codes import split_code
from data.prose.lexicon import pattern
from data.prose.phrases import EQUIVALENT, EQUIVALENTS, accept_equivalents
from data.prose.tokens import Token
from data.rules import (
    AnyOf,
    Check,
    Consent,
    CourseNeeded,
    InProgram,
    MinimumGpa,
    Rule,
    Standing,
    all_of,
    any_of,
    children,
    courses_named,
    leaves,
)

DOUBT = Check(check="the catalogue does not say whether one of these is enough", kind="ambiguous")
_LONGEST_DOUBT = 40
"""A doubt states its parts twice, so nested ones would double a rule at each level."""
_EQUIVALENCE = (EQUIVALENT, EQUIVALENTS)


class _Bond(IntEnum):
    """From the loosest to the tightest."""

    FINAL_OR = 0
    LIST_AND = 1
    LIST_OR = 2
    LIKELY_AND = 3
    LIKELY_OR = 4
    AND = 5
    OR = 6


def either(rules: Sequence[Rule]) -> Rule:
    """Any of the rules, with "or equivalent" folded into the courses beside it."""
    options = [x for rule in rules for x in (rule.any if isinstance(rule, AnyOf) else [rule])]
    others = [option for option in options if option not in _EQUIVALENCE]
    if len(others) < len(options) and any(map(courses_named, others)):
        return accept_equivalents(any_of(others))
    return any_of(options)


def join_clauses(clauses: Sequence[Rule], joints: Sequence[Token]) -> Rule:
    """Semicolons join from left to right, and a bare one means "and" unless it lists options."""
    run = [clauses[0]]
    for joint, clause in zip(joints, clauses[1:], strict=True):
        if joint.operator == "or":
            run = [either([_before_last_option(run, clause), clause])]
        else:
            run = [all_of([*run, clause])] if joint.operator else [*run, clause]
    return all_of(run)


def _before_last_option(run: list[Rule], last: Rule) -> Rule:
    """The meaning of "A; B" in "A; B; or C"."""
    of_the_student = Consent | Standing | MinimumGpa | InProgram
    conditions = (leaf for rule in (*run, last) for leaf in leaves(rule))
    # School subjects and tests are listed as ways round a course.
    by_test = any(isinstance(x, Check) and pattern("<from_school>").search(x.check) for x in run)
    if any(map(courses_named, run)) and by_test and _is_waiver(last):
        return two_readings(all_of(run), any_of(run), likely_strict=False)
    if len(run) == 1 or _is_waiver(last) or any(isinstance(x, of_the_student) for x in conditions):
        return all_of(run)
    if courses_named(last) and not any(isinstance(rule, AnyOf) for rule in run):
        return any_of(run)
    return two_readings(all_of(run), any_of(run), likely_strict=False)


def join_series(operands: Sequence[Rule], joints: Sequence[Token]) -> Rule:
    bonds = _bonds(operands, joints)
    return _build(list(operands), bonds)


def mixes_operators(operands: Sequence[Rule], joints: Sequence[Token]) -> bool:
    """Whether courses are joined as in "A and B or C", with nothing to show the grouping."""
    return any(
        first.kind == second.kind == "CONJUNCTION"
        and first.operator != second.operator
        and all(isinstance(each, CourseNeeded) for each in operands[at : at + 3])
        for at, (first, second) in enumerate(pairwise(joints))
    )


def _is_waiver(rule: Rule) -> bool:
    return all(isinstance(leaf, Consent) or leaf in _EQUIVALENCE for leaf in leaves(rule))


def two_readings(strict: Rule, loose: Rule, likely_strict: bool) -> Rule:
    """Met by the strict, doubtful with the loose. Without its doubt, it is the likelier reading."""
    if sum(1 for _ in leaves(strict)) > _LONGEST_DOUBT:
        return strict
    if likely_strict:
        return all_of([loose, any_of([strict, DOUBT])])
    return any_of([strict, all_of([loose, DOUBT])])


def stands_apart(outside: Sequence[Rule], listed: Sequence[Rule]) -> bool:
    """Whether what stands beside a list of courses in one subject is of another kind."""
    subjects = [{*_subjects(each)} for each in listed]
    if not all(subjects):
        return False
    if all(map(_is_of_the_student, outside)):
        return True
    others = {subject for each in outside for subject in _subjects(each)}
    common = set.union(*subjects)
    return len(listed) > 1 and len(common) == 1 and bool(others) and others.isdisjoint(common)


def _is_of_the_student(rule: Rule) -> bool:
    if isinstance(rule, Check):
        return bool(pattern("admi(?:ssion|tted)|accept(?:ance|ed)").search(rule.check))
    return isinstance(rule, MinimumGpa | InProgram) or (
        isinstance(rule, Standing) and rule.standing != "graduate"
    )


def _list_of_options(options: list[Rule], joined: list[bool]) -> Rule:
    """In "X and A, B, or C" and "A, B, or C and X", X may be asked of everyone. `joined` marks the
    options that are an unbracketed "and"."""
    loose, long = either(options), len(options) > 2
    first, last = children(options[0]), children(options[-1])
    if joined[0] and not any(joined[1:]) and first:
        outside, listed = first[:-1], [first[-1], *options[1:]]
        long = long or all(map(_is_of_the_student, outside))
    elif joined[-1] and not any(joined[:-1]) and last:
        outside, listed = last[1:], [*options[:-1], last[0]]
    elif _is_of_the_student(options[0]):
        outside, listed = (options[0],), options[1:]
    else:
        return loose
    if long and stands_apart(outside, listed):
        return two_readings(all_of([*outside, either(listed)]), loose, likely_strict=True)
    return loose


def _bonds(operands: Sequence[Rule], joints: Sequence[Token]) -> list[_Bond]:
    bonds: dict[int, _Bond] = {}
    tail = len(joints)
    # A closing "or consent" stands in for the whole series; "or equivalent" does after a list.
    while tail and _is_waiver(operands[tail]):
        joint = joints[tail - 1]
        own = joint.kind != "COMMA" and operands[tail] == EQUIVALENT
        if joint.operator == "and" or (not joint.operator and tail == len(joints)):
            break
        if own and (any(x.operator for x in joints[: tail - 1]) or joint.opens_scope):
            break
        tail -= 1
        bonds[tail] = _Bond.FINAL_OR
    run: list[int] = []
    enumerated = False
    for at, joint in enumerate(joints[:tail]):
        if joint.kind == "CONJUNCTION":
            bonds[at] = _Bond.AND if joint.operator == "and" else _Bond.OR
        elif joint.operator == "and":
            bonds |= dict.fromkeys([*run, at], _Bond.LIST_AND)
            run, enumerated = [], bool(run)
        elif joint.operator == "or":
            whole = not run and (enumerated or not courses_named(operands[at + 1]))
            last = all(each.kind != "COMMA" for each in joints[at + 1 : tail])
            bonds[at] = _Bond.FINAL_OR if whole and last else _Bond.LIST_OR
            bonds |= dict.fromkeys(
                run,
                _open_list(operands, joints, run)
                if _is_waiver(operands[at + 1])
                else _Bond.LIST_OR,
            )
            run, enumerated = [], True
        elif enumerated:
            bonds[at], enumerated = _Bond.LIST_AND, False
        else:
            run.append(at)
    if run:
        bonds |= dict.fromkeys(run, _closing_run(operands, joints, run, tail))
    return [bonds[at] for at in range(len(joints))]


def _open_list(operands: Sequence[Rule], joints: Sequence[Token], run: list[int]) -> _Bond:
    """The commas of "A, B, or consent", which may ask for both courses or for one."""
    several_groups = (
        sum(joint.kind == "CONJUNCTION" for joint in joints[: max(run, default=0) + 2]) > 1
    )
    if several_groups or any(joints[at].opens_scope for at in run):
        return _Bond.LIKELY_AND
    return _Bond.LIKELY_OR


def _closing_run(
    operands: Sequence[Rule], joints: Sequence[Token], run: list[int], tail: int
) -> _Bond:
    """The bond of the last bare commas: those of "A, B or C" take the word that closes the list."""
    last = run[-1] + 1
    if any(joints[at].opens_scope for at in run):
        return _Bond.LIST_AND
    if last == tail:
        return _open_list(operands, joints, run) if tail < len(joints) else _Bond.LIST_AND
    simple = run == list(range(run[0], last)) and (not run[0] or joints[run[0] - 1].kind == "COMMA")
    if joints[last].operator == "and" or not simple or _is_waiver(operands[last + 1]):
        return _Bond.LIST_AND
    members = operands[run[0] : last + 2]
    if not all(isinstance(each, CourseNeeded) for each in members[:-1]):
        return _Bond.LIKELY_AND if isinstance(members[0], CourseNeeded) else _Bond.LIST_AND
    *others, before_last, final = map(_subjects, members)
    return _Bond.LIKELY_AND if before_last == final and final not in others else _Bond.OR


def _subjects(rule: Rule) -> list[str]:
    return [split_code(code)[0] for code in courses_named(rule)]


def _build(operands: list[Rule], bonds: list[_Bond]) -> Rule:
    if not bonds:
        return operands[0]
    loosest = min(bonds)
    if loosest == _Bond.AND and _Bond.OR in bonds:
        sequences = [all_of(part) for part, _ in _split(operands, bonds, _Bond.OR)]
        shapes = [_subjects(each) for each in sequences]
        # "CHEM 102 and CHEM 104 or CHEM 202 and CHEM 204" offers two parallel sequences.
        same_length = len(shapes[0]) > 1 and len({len(shape) for shape in shapes}) == 1
        if same_length and all(
            x == shapes[0] or len({*x}) == len({*shapes[0]}) == 1 for x in shapes
        ):
            return any_of(sequences)
    parts = [_build(*part) for part in _split(operands, bonds, loosest)]
    if loosest in (_Bond.LIST_AND, _Bond.AND):
        return all_of(parts)
    if loosest in (_Bond.LIKELY_AND, _Bond.LIKELY_OR):
        return two_readings(all_of(parts), any_of(parts), loosest == _Bond.LIKELY_AND)
    if loosest == _Bond.LIST_OR:
        inner = (min(x, default=None) for _, x in _split(operands, bonds, loosest))
        return _list_of_options(parts, [bond == _Bond.AND for bond in inner])
    return either(parts)


def _split(
    operands: list[Rule], bonds: list[_Bond], at: _Bond
) -> list[tuple[list[Rule], list[_Bond]]]:
    cuts = [-1, *(index for index, bond in enumerate(bonds) if bond == at), len(bonds)]
    return [(operands[x + 1 : y + 1], bonds[x + 1 : y]) for x, y in pairwise(cuts)]
