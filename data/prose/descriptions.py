"""What a course's description says besides its content."""

import re
from dataclasses import dataclass, field, replace

from data.codes import split_code
from data.courses import Course
from data.prose.lexicon import number, pattern
from data.prose.mentions import Masked, mask
from data.prose.prerequisites import LONGEST_TEXT, sentences_of
from data.prose.sentences import Sentence, split_sentences
from data.prose.vocabulary import Vocabulary

_DIGIT = re.compile(r"\d")


@dataclass
class Statements:
    """One course's own statements, before any are shared with its cross-listings."""

    requirements: list[Sentence] = field(default_factory=list)
    restrictions: list[Sentence] = field(default_factory=list)
    same_as: list[str] = field(default_factory=list)
    renumbered: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of a current and a former code, its own or those of "A (formerly B)"."""
    see: str | None = None
    exclusions: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of a course and one after which it earns no credit."""
    repeatable: bool = False
    repeat_limit: float | None = None
    shell: bool = False


def read_statements(course: Course, vocabulary: Vocabulary) -> Statements:
    described = split_sentences(course.description)
    stated = sentences_of(course.prerequisites)
    found = Statements(same_as=[vocabulary.spell(code) for code in course.same_as])
    for code in map(vocabulary.spell, course.excludes):
        found.exclusions += [(course.code, code), (code, course.code)]
    _sort_requirements(described, stated, found)
    found.requirements += sentences_of(course.corequisites, "corequisite")
    found.requirements = [_without_own_code(each, course.code) for each in found.requirements]
    for sentence in dict.fromkeys(described + stated):
        if len(sentence.text) > LONGEST_TEXT:
            continue
        if _DIGIT.search(sentence.text):
            _read_references(sentence, course, vocabulary, found)
        _read_repeats(sentence.text, course, found)
    found.shell = bool(
        pattern("<shell_title>").search(course.title)
        or pattern("<shell_description>").match(course.description)
    )
    return found


def _sort_requirements(
    described: list[Sentence], stated: list[Sentence], found: Statements
) -> None:
    """The prerequisite column comes first. The description adds what the column leaves out."""
    content = {each.text for each in described if not each.heading and not _states_rule(each.text)}
    # Some columns carry the description's last sentence along with the prerequisites.
    if any(each.opens for each in stated[1:]):
        stated = [each for each in stated if each.text not in content]
    texts = [each.text for each in described]
    for each in stated:
        # A column cut short at an abbreviation: "Ph.D" for "Ph.D. standing".
        whole = next((text for text in texts if text.startswith(f"{each.text}.")), each.text)
        found.requirements.append(Sentence(whole, each.heading, each.opens))
    known = {_letters(each.text) for each in found.requirements}
    headings = {each.heading for each in stated}
    for each in described:
        if _letters(each.text) in known or (
            not each.heading and pattern("<exclusion>").search(each.text)
        ):
            continue
        if (each.heading == "restriction" and each.opens) or (
            not each.opens and pattern("<restriction>").match(each.text)
        ):
            found.restrictions.append(Sentence(each.text, "restriction", opens=True))
        elif pattern("<no_undergraduates>").match(each.text):
            found.restrictions.append(Sentence("Graduate standing", "restriction", opens=True))
        elif each.opens:
            if each.heading not in headings:
                found.requirements.append(each)
        elif pattern("<stated_requirement>").match(each.text):
            found.requirements.append(Sentence(each.text, "prerequisite", opens=True))
        elif within := pattern("<restriction_within>").search(each.text):
            found.restrictions.append(Sentence(within["restriction"], "restriction", opens=True))
        elif each.heading and pattern("<requirement_cue>|<alternative>").search(each.text):
            found.requirements.append(each)


def _without_own_code(sentence: Sentence, code: str) -> Sentence:
    """In "A is required to enroll in B", B is no prerequisite of itself."""
    before, *rest = sentence.text.split(code)
    for after in rest:
        topic = pattern("<before_own_code>").search(before) or (
            not before and pattern(" (?!and|or|with)[a-z]").match(after)
        )
        before += ("this course" if topic and not after[:1].isalnum() else code) + after
    return replace(sentence, text=before)


def _states_rule(text: str) -> bool:
    return bool(pattern("<restriction>|<stated_requirement>").match(text))


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text).casefold()


def _read_references(
    sentence: Sentence, course: Course, vocabulary: Vocabulary, found: Statements
) -> None:
    masked = mask(sentence.text, vocabulary, split_code(course.code)[0], titles=False)
    if not masked.codes:
        return
    for aside in pattern(r"<course> ?\((?:formerly|previously) <course>\)").finditer(masked.text):
        current, former = masked.codes_in(aside[0])
        found.renumbered.append((current, former))
    text = pattern("(?<=<course>) ?<former_code>").sub("", masked.text)
    same = pattern("<same_course>").search(text)
    if same and not pattern("<section_of_course>").match(text[same.end() :]):
        codes = masked.codes_in(same["codes"])
        if pattern("<renumbering>").search(same[0]):
            found.renumbered += [(course.code, former) for former in codes]
        else:
            found.same_as += codes
    if see := pattern("<see>").search(text):
        [found.see] = masked.codes_in(see["codes"])
    if sentence.heading == "exclusion" and sentence.opens:
        found.exclusions += _exclusions(text, masked, course.code)
        return
    for clause in text.split("; "):
        cue = pattern("<exclusion>").search(clause)
        if cue and not pattern("<partial_exclusion>").search(clause):
            required = sentence.heading == "prerequisite" and sentence.opens
            found.exclusions += _exclusions(clause[cue.start() * required :], masked, course.code)


def _exclusions(text: str, masked: Masked, own: str) -> list[tuple[str, str]]:
    """ "Not both A and B" holds in both directions, and "not A after B" in one."""
    condition = pattern("<one_way_exclusion>").search(text)
    before: list[str] = []
    after: list[str] = []
    for mark in pattern("<course>").finditer(text):
        if not pattern("<section_of_course>").match(text[mark.end() :]):
            later = condition and mark.start() > condition.start()
            (after if later else before).extend(masked.codes_in(mark[0]))
    if condition:
        return [(code, other) for code in before or [own] for other in after]
    return [pair for code in before for pair in ((own, code), (code, own))]


def _read_repeats(text: str, course: Course, found: Statements) -> None:
    repeats = pattern("<repeatable>").search(text)
    if not repeats or pattern("<not_repeatable>").search(text[: repeats.end()]):
        return
    if pattern("<to_improve>").search(text):  # A retake, which earns no further credit.
        return
    found.repeatable = True
    # Of "6 hours in one term or 12 in all", the larger is the limit over a degree.
    limits = [number(each["amount"]) for each in pattern("<repeat_credits>").finditer(text)]
    times = pattern("<repeat_times>").search(text)
    if limits:
        found.repeat_limit = max(limits)
    elif times and course.credit_range:
        count = 1 if times["once"] else 2 if times["twice"] else number(times["amount"])
        found.repeat_limit = (count + ("repeat" in repeats[0].lower())) * course.credit_range[1]
