"""Fills every course's rules from the catalogue's prose, and reports what needs a person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from data.codes import split_code
from data.courses import Course
from data.findings import Finding
from data.institution import Institution
from data.programs import Program
from data.prose.descriptions import Statements, read_statements
from data.prose.prerequisites import Reading, read_sentences, sentences_of
from data.prose.vocabulary import Vocabulary
from data.rules import Check, CourseNeeded, CourseRules, Rule, courses_named, leaves, map_leaves


def interpret(
    courses: Sequence[Course], institution: Institution, programs: Sequence[Program]
) -> tuple[list[Course], list[Finding]]:
    """The courses, in order, with their `rules` filled; and the lines of the import report."""
    vocabulary = Vocabulary(courses, institution, programs)
    statements = {course.code: read_statements(course, vocabulary) for course in courses}
    twins = _twins(statements, vocabulary)
    excluded = _exclusions(statements, twins)
    overrides = {vocabulary.spell(code): rule for code, rule in institution.overrides.items()}
    findings = [
        Finding("Override of an unknown course", code)
        for code in overrides
        if code not in statements
    ]
    own: dict[str, CourseRules] = {}
    for code, stated in statements.items():
        own[code], guessed = _own_rules(code, stated, vocabulary, overrides)
        findings += (Finding("Grouping guessed", code, sentence) for sentence in guessed)
        findings += _problems(code, own[code], statements, twins)
    for code in twins.keys() & own.keys() - overrides.keys():
        if not statements[code].requirements and not statements[code].see:
            own[code] = _borrow_prerequisite(code, own, statements, twins[code])
    rules = {
        code: _inherit(code, own, statements, twins, code in overrides).model_copy(
            update={"same_as": twins.get(code, ()), "excludes": excluded.get(code, ())}
        )
        for code in own
    }
    findings += _cycles(rules)
    return [course.model_copy(update={"rules": rules[course.code]}) for course in courses], findings


def _own_rules(
    code: str, stated: Statements, vocabulary: Vocabulary, overrides: dict[str, Rule | str | None]
) -> tuple[CourseRules, list[str]]:
    subject = split_code(code)[0]
    override = overrides.get(code)
    if code not in overrides:
        reading = read_sentences(stated.requirements, vocabulary, subject)
    elif isinstance(override, str):
        reading = read_sentences(sentences_of(override), vocabulary, subject)
    else:
        reading = Reading(override and _respell(override, vocabulary))
    restrictions = () if code in overrides else stated.restrictions
    restriction = read_sentences(restrictions, vocabulary, subject)
    rules = CourseRules(
        prerequisite=reading.rule,
        restriction=restriction.rule,
        recommended=tuple(each for each in dict.fromkeys(reading.recommended) if each != code),
        notes=tuple(dict.fromkeys(reading.notes + restriction.notes)),
        repeatable=stated.repeatable,
        repeat_limit=stated.repeat_limit,
        shell=stated.shell,
    )
    return rules, reading.guessed


def _respell(rule: Rule, vocabulary: Vocabulary) -> Rule:
    def respell(leaf: Rule) -> Rule:
        if not isinstance(leaf, CourseNeeded):
            return leaf
        return leaf.model_copy(update={"course": vocabulary.spell(leaf.course)})

    return map_leaves(rule, respell)


def _twins(statements: dict[str, Statements], vocabulary: Vocabulary) -> dict[str, tuple[str, ...]]:
    """For each cross-listed or renumbered code, all the other codes of its course."""
    pairs = [
        (vocabulary.spell(old), vocabulary.spell(new))
        for old, new in vocabulary.institution.renumbered.items()
    ]
    for code, stated in statements.items():
        pairs += [(code, other) for other in stated.same_as]
        # A former code that the catalogue lists again now belongs to another course.
        pairs += [(now, old) for now, old in stated.renumbered if not _is_listed(old, vocabulary)]
    groups: dict[str, set[str]] = {}
    for first, second in pairs:
        small, large = sorted((groups.get(x) or {x} for x in (first, second)), key=len)
        large |= small
        groups |= dict.fromkeys((*small, first, second), large)
    return {code: tuple(sorted(group - {code})) for code, group in groups.items()}


def _is_listed(code: str, vocabulary: Vocabulary) -> bool:
    course = vocabulary.find(code)
    return bool(course and course.listed)


def _exclusions(
    statements: dict[str, Statements], twins: dict[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    excluded: dict[str, set[str]] = defaultdict(set)
    for stated in statements.values():
        for code, other in stated.exclusions:
            same = (code, *twins.get(code, ()))
            # An exclusion that names a topics course means one topic, which records don't show.
            topics = any(x in statements and statements[x].shell for x in (code, other))
            if other not in same and not topics:
                for each in same:
                    excluded[each].add(other)
    return {code: tuple(sorted(others)) for code, others in excluded.items()}


def _borrow_prerequisite(
    code: str, own: dict[str, CourseRules], statements: dict[str, Statements], twins: Sequence[str]
) -> CourseRules:
    """A cross-listing that states nothing is no way round the prerequisites of its twin."""
    level = split_code(code)[1][:1]
    stating = (x for x in twins if x in own and statements[x].requirements)
    source = next((own[x] for x in stating if split_code(x)[1][:1] == level), own[code])
    return own[code].model_copy(update={"prerequisite": source.prerequisite})


def _inherit(
    code: str,
    own: dict[str, CourseRules],
    statements: dict[str, Statements],
    twins: dict[str, tuple[str, ...]],
    overridden: bool,
) -> CourseRules:
    """A course that says "See ..." takes from that course whatever it does not state itself."""
    trail = [code]
    while (see := statements[trail[-1]].see) in statements and see not in trail:
        trail.append(str(see))
    rules, source = own[code], own[trail[-1]]
    if len(trail) == 1:
        missing = see and see not in statements and not (overridden or rules.prerequisite)
        if missing:
            unknown = Check(check=f"the prerequisites of {see}, which is not in the catalogue")
            return rules.model_copy(update={"prerequisite": unknown})
        return rules
    kept = ("prerequisite", "restriction") if overridden else ()
    inherited = {
        name: value for name, value in source if not getattr(rules, name) and name not in kept
    }
    return rules.model_copy(update=inherited | {"see": trail[-1]})


def _problems(
    code: str,
    rules: CourseRules,
    statements: dict[str, Statements],
    twins: dict[str, tuple[str, ...]],
) -> Iterator[Finding]:
    for leaf in dict.fromkeys((*leaves(rules.prerequisite), *leaves(rules.restriction))):
        if isinstance(leaf, Check) and leaf.kind == "unread":
            yield Finding("Clause not understood", code, leaf.check)
        elif isinstance(leaf, Check) and leaf.kind == "ambiguous":
            yield Finding(
                "Wording with two readings",
                code,
                " ".join(x.text for x in statements[code].requirements),
            )
    for named in filter(None, (*courses_named(rules.prerequisite), statements[code].see)):
        if not any(each in statements for each in (named, *twins.get(named, ()))):
            yield Finding("Unknown course in a rule", code, named)


def _cycles(rules: dict[str, CourseRules]) -> Iterator[Finding]:
    """Courses that each come before the other. Corequisites may rightly name one another."""

    def earlier(code: str) -> Iterator[str]:
        needed = (x for x in leaves(rules[code].prerequisite) if isinstance(x, CourseNeeded))
        return iter({x.course: None for x in needed if not x.concurrent and x.course in rules})

    finished: set[str] = set()
    for start in rules:
        path = {} if start in finished else {start: earlier(start)}
        while path:
            code = next(path[next(reversed(path))], None)
            if code is None:
                finished.add(path.popitem()[0])
            elif code in path:
                cycle = [*path][[*path].index(code) :]
                yield Finding("Prerequisite cycle", code, " needs ".join([*cycle, code]))
            elif code not in finished:
                path[code] = earlier(code)
