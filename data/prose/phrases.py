"""Turns the words between two connectives into a leaf."""

import re
from dataclasses import dataclass

from data.prose.audiences import read_audience
from data.prose.lexicon import number, pattern
from data.prose.mentions import Masked
from data.prose.vocabulary import Vocabulary
from data.rules import (
    Check,
    Consent,
    CourseNeeded,
    CreditsEarned,
    MinimumGpa,
    Pattern,
    Rule,
    all_of,
    any_of,
    map_leaves,
)

EQUIVALENT = Check(check="an equivalent")
"""Folded into the courses that it is an alternative to."""
EQUIVALENTS = Check(check="equivalents")


def is_consent(text: str) -> bool:
    matches = pattern("<consent><consent_tail>").fullmatch(text)
    return bool(matches) and not pattern("<course>|<narrative>").search(text)


@dataclass(frozen=True)
class PhraseReader:
    """Reads the phrases of one sentence."""

    masked: Masked
    vocabulary: Vocabulary
    subject: str

    def read(self, text: str, alternative: bool = False) -> Rule:
        """`alternative` says that the phrase follows an "or"."""
        text = text.strip(" :")
        if pattern("<course>").search(text):
            return self._pattern(text) or self._courses(text, alternative)
        if is_consent(text):
            bare = pattern("^(?:(?:by|with|requires?|obtain|have) )*|<consent_tail>$").sub("", text)
            return Consent(consent=bare[0].lower() + bare[1:] if bare[1:2].islower() else bare)
        by_test = pattern("<from_school>").search(text)
        if alternative and not by_test and pattern("<equivalent>").fullmatch(text):
            return EQUIVALENTS if pattern("<all_equivalent>").search(text) else EQUIVALENT
        return (
            self._gpa(text)
            or self._pattern(text)
            or read_audience(text, self.vocabulary, self.subject)
            or self._by_title(text)
            or self.check(text)
        )

    def check(self, text: str) -> Check:
        names_courses = pattern("<course>").search(text)
        fact = pattern("<about_placement>" if names_courses else "<fact>").search(text)
        return Check(check=self.masked.restore(text), kind="fact" if fact else "unread")

    def with_grade(self, rule: Rule, grade: str) -> Rule:
        """A grade that is not on the institution's scale is left for a person."""
        scale = self.vocabulary.institution.grades
        if grade in (*scale.credit_only, "T"):
            return rule
        on_scale = grade if scale.points_for(grade) is not None else None
        if re.fullmatch(r"\d\.\d+", grade) and scale.letters:
            enough = {name: x for name, x in scale.letters.items() if x >= float(grade) - 0.05}
            on_scale = min(enough, key=lambda name: (enough[name], len(name)), default=None)
        elif grade.endswith("%") and scale.range and scale.range[1] == 100:
            on_scale = grade[:-1]

        def graded(leaf: Rule) -> Rule:
            if isinstance(leaf, Check) and leaf not in (EQUIVALENT, EQUIVALENTS):
                return Check(check=f"{leaf.check} ({grade} or better)", kind=leaf.kind)
            if not isinstance(leaf, CourseNeeded | Pattern) or leaf.min_grade:
                return leaf
            if on_scale:
                return leaf.model_copy(update={"min_grade": on_scale})
            name = leaf.course if isinstance(leaf, CourseNeeded) else ", ".join(leaf.pattern)
            return all_of([leaf, Check(check=f"{grade} or better in {name}")])

        return map_leaves(rule, graded)

    def _courses(self, text: str, alternative: bool) -> Rule:
        before, *between, after = (part.strip() for part in pattern("<course>").split(text))
        narrative = pattern("<narrative>|<about_placement>")
        if narrative.search(before) or pattern("eligib|readiness|placement").match(after):
            return self.check(text)
        codes = self.masked.codes_in(text)
        if not all(map(_is_filler, between)):
            codes, after = codes[:1], text[len(before) :].strip()[1:].strip()
        needed = all_of(self._course(code) for code in codes)
        if above := pattern("<or_better>(?: level)?").match(f" {after}"):
            needed, after = accept_equivalents(needed), after[above.end() :]
        if not _is_filler(before) and not pattern("<loose_title>:?").fullmatch(before):
            after = before
        elif _is_filler(after):
            return needed
        elif after.lower().startswith("with ") and not pattern("<course>").search(after):
            further = self.read(after[5:])
            if isinstance(further, MinimumGpa) and not pattern("overall|cumulative").search(after):
                # "A with a 2.0 GPA" may mean the grade in A.
                both = all_of([self.with_grade(needed, f"{further.gpa:.1f}"), further])
                further = any_of([both, Check(check=self.masked.restore(text))])
            return all_of([needed, further])
        # "MATH 220 for majors": the course settles the matter, and others may not need it.
        conditional = pattern("<conditional>").search(after) and not alternative
        if conditional or pattern("<knowledge>").search(before):
            return any_of([needed, self.check(text)])
        return all_of([needed, self.check(text)])

    def _course(self, code: str) -> Rule:
        needed = CourseNeeded(course=code)
        if self.vocabulary.find(code):
            return needed
        if code[-1].isalpha() and (whole := self.vocabulary.find(re.sub("[A-Z]+$", "", code))):
            return all_of([CourseNeeded(course=whole.code), Check(check=f"section {code}")])
        if (self.vocabulary.digits or 0) > 2 and re.search(r"\D\d\d?[UM]?$", code):
            return any_of([needed, Check(check=f"{code} from school or by test")])
        return needed

    def _by_title(self, text: str) -> Rule | None:
        codes = self.vocabulary.titled.get((self.subject, text.casefold()), [])
        return CourseNeeded(course=codes[0], or_equivalent=True) if len(codes) == 1 else None

    def _gpa(self, text: str) -> Rule | None:
        match = pattern("<gpa><consent_tail>").fullmatch(text)
        value = float(match["after"] or match["before"]) if match else 0
        top = self.vocabulary.institution.grades.bounds[1]
        return MinimumGpa(gpa=value) if 0 < value <= top else None

    def _pattern(self, text: str) -> Rule | None:
        """`30 credits`, `any 100-level WRI course`, `six hours of psychology`, `CS 4xx`."""
        excluded: list[str] = []
        if exception := pattern("<pattern_exception>").search(text):
            text, excluded = text[: exception.start()], self.masked.codes_in(exception[0])
        text = pattern("<consent_tail>$").sub("", text, count=1)
        amount = pattern(r"(?:(?!an? |at least)<filler> )*<amount>").match(text)
        rest = text[amount.end() :] if amount else text
        count = number(amount["amount"]) if amount else 1
        credits = count if amount and amount["unit"] else None
        if credits and pattern("<earned_filler>").fullmatch(rest):
            return CreditsEarned(credits_earned=credits)
        levels = pattern("(?P<numbers><course_levels>)(?: courses?)?(?P<up><or_better>)?").search(
            rest
        )
        if not (levels or credits or (amount and pattern("course|class").search(rest))):
            return None
        words = rest.replace(levels[0], " ") if levels else rest
        names = pattern(r"^<pattern_filler>|\b<pattern_filler>$").sub("", words)
        subjects = [
            self.vocabulary.subject_named(name, self.subject) if name else "*"
            for name in re.split(r",? or |, |/", names)
        ]
        if (
            not all(subjects)
            or not (levels or names)
            or not 0 < count == int(count) + bool(credits) * (count % 1)
        ):
            return None
        if amount and (amount["further"] or amount["amount"].lower() == "another"):
            excluded += self.masked.codes
        return Pattern(
            pattern=tuple(f"{each} {level}" for each in subjects for level in self._levels(levels)),
            courses=None if credits else int(count),
            credits=credits,
            excluding=tuple(dict.fromkeys(excluded)),
        )

    def _levels(self, levels: re.Match[str] | None) -> list[str]:
        if levels is None:
            return ["*"]
        written = pattern(r"\d+[0x]+|<ordinal>").findall(levels["numbers"])
        firsts = [x.rstrip("0xX") or "0" if x[-1] in "0xX" else f"{number(x):g}" for x in written]
        width = self.vocabulary.digits or (len(written[0]) if written[0][-1] in "0xX" else 3)
        if levels["up"]:
            return [f"{min(firsts).ljust(width, '0')}+"]
        return [first.ljust(width, "x") for first in firsts]


def _is_filler(words: str) -> bool:
    return bool(pattern("<only_filler>").fullmatch(words))


def accept_equivalents(rule: Rule) -> Rule:
    return _update(rule, "or_equivalent", (CourseNeeded,))


def accept_concurrent(rule: Rule) -> Rule:
    return _update(rule, "concurrent", (CourseNeeded, Pattern))


def _update(rule: Rule, flag: str, kinds: tuple[type, ...]) -> Rule:
    return map_leaves(
        rule, lambda x: x.model_copy(update={flag: True}) if isinstance(x, kinds) else x
    )
