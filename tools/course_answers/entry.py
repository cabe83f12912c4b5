"""Answers from a course's catalogue entry and its place in degrees."""

import re
from collections.abc import Iterator
from functools import cached_property

from data.programs import Group, Program
from data.prose.lexicon import pattern
from data.prose.sentences import split_sentences
from data.prose.wording import in_words, listed
from data.rules import Check, leaves
from models.degree.blueprint import blueprint
from models.degree.eligibility import Eligibility, Verdict
from models.degree.offerings import offerings
from models.degree.reasons import bar, explain
from models.degree.transcript import Transcript
from models.degree.wording import count
from tools.course_answers.question import NAMED, NotOnFile, Question
from tools.course_listing import eligibility_of, named, position, whom_to_ask
from tools.degree.course_order import order_in_words

_OPENING = 320


class EntryAnswers(Question):
    def overview(self) -> str:
        course, catalog = self.course, self.context.catalog
        level = f"{course.level}-level " if course.level else ""
        worth = f" worth {self._credits()}" if course.credits else ""
        kind = f"{level}{'graduate ' * catalog.is_graduate(self.code)}course{worth}"
        opening = f"{named(course)} is {'an' if kind[0] == '8' else 'a'} {kind}"
        content, runs = self._content(), offerings(catalog).in_words(self.code)
        sentences = [
            f"{opening}: {content}" if content else f"{opening}; I have no description of it.",
            self._needs("It") if course.listed else "",
            runs and f"It {runs}.",
            self._for_the_student(),
        ]
        return " ".join(filter(None, sentences))

    def _for_the_student(self) -> str:
        if self.context.selected is None:
            return ""
        eligibility = self.context.derived(eligibility_of)
        if barred := bar(eligibility, self.code):
            return barred
        reasons = explain(eligibility, self.code)
        if reasons.verdict is Verdict.NO:
            return f"You still need {'; and '.join(reasons.missing)}."
        if reasons.verdict is Verdict.UNKNOWN:
            return "Your record can't confirm all of that, so check with the department."
        return reasons.sentence if self.code in eligibility.rulebook.rules else ""

    def _content(self) -> str:
        """The opening sentences of the description, without the registrar's small print."""
        kept = ""
        for sentence in split_sentences(self.source.description[: 10 * _OPENING]):
            if sentence.heading or (kept and len(kept) + len(sentence.text) > _OPENING):
                break
            if not pattern("<remark>|<exclusion>|<restriction>|^see ").search(sentence.text):
                kept += sentence.text + ("" if sentence.text.endswith("?") else ".") + " "
        return re.sub(r"^\[[^]]*\] ", "", kept.strip())

    def _credits(self) -> str:
        stated = self.course.credits
        return (
            stated if re.search("[a-z]{3}", stated) else f"{stated} credit{'s' * (stated != '1')}"
        )

    def credits(self) -> str:
        if not self.course.credits:
            return self.missing("the number of credits")
        repeat = f" {self.repeat()}" if self.course.rules.repeatable else ""
        return f"{named(self.course)} is worth {self._credits()}.{repeat}"

    def level(self) -> str:
        level, catalog = self.course.level, self.context.catalog
        if not level:
            return self.missing("a level")
        kind = "graduate" if catalog.is_graduate(self.code) else "undergraduate"
        known = f", which is {kind} level" if catalog.institution.graduate_level else ""
        return f"{named(self.course)} is at the {level} level{known}."

    def repeat(self) -> str:
        rules = self.course.rules
        if rules.repeatable:
            limit = f", up to {count(rules.repeat_limit, 'credit')}" if rules.repeat_limit else ""
            return f"{self.code} may be repeated for credit{limit}."
        replaces = self.context.catalog.institution.retakes == "replace"
        effect = "the new grade replaces the old one" if replaces else "both grades count"
        return (
            f"The catalogue doesn't say that {self.code} may be repeated, so it earns credit once. "
            f"If you retake it, {effect} in your GPA."
        )

    def _needs(self, subject: str) -> str:
        rules = self.course.rules
        rule, text = rules.prerequisite, self.course.prerequisites or self.source.prerequisites
        doubtful = any(isinstance(x, Check) and x.kind != "fact" for x in leaves(rule))
        if rule is None:
            needs = f"{subject} has no prerequisites."
        elif text and (doubtful or isinstance(rule, Check)):
            quoted = pattern("^<heading> *").sub("", re.sub(r" (?=[,;.])", "", text[:600]))
            needs = f'{subject} has this under prerequisites: "{quoted}"'
        else:
            needs = f"{subject} needs {in_words(rule)}."
        if rules.restriction:
            needs += f" Enrolment also depends on {in_words(rules.restriction)}."
        return needs

    def _order(self) -> str:
        if self.compared is None:
            return ""
        pair = [self.compared.code, self.code]
        unrelated = "The catalogue does not ask for {} before {}.".format(*pair)
        return order_in_words(self.context.catalog, pair) or unrelated

    def prerequisites(self) -> str:
        if not self.course.listed:
            return self.missing("a catalogue entry")
        advised = self.course.rules.recommended
        sentences = [
            self._order(),
            self._needs(named(self.course)),
            f"The catalogue also suggests {listed(advised)} as preparation." if advised else "",
            self._for_the_student(),
        ]
        return " ".join(filter(None, sentences))

    @cached_property
    def unlocked(self) -> list[str]:
        """Each later course once: its own subject first, then those that lead furthest."""
        catalog = self.context.catalog
        later = dict.fromkeys(map(catalog.canonical, catalog.unlocks.get(self.code, ())))
        later.pop(catalog.canonical(self.code), None)
        return sorted(
            later,
            key=lambda code: (
                catalog.is_graduate(code),
                catalog.courses[code].subject != self.course.subject,
                -len(catalog.unlocks.get(code, ())),
            ),
        )

    def unlocks(self) -> str:
        catalog, later = self.context.catalog, self.unlocked
        if not later:
            return f"No course in the catalogue names {named(self.course)} as a prerequisite."
        names = listed([named(catalog.courses[code]) for code in later[:NAMED]])
        if len(later) > NAMED:
            names = f"{len(later)} courses, among them {names}"
        answer = f"{named(self.course)} counts as a prerequisite for {names}."
        if position(self.context, self.code) in (None, "passed", "in_progress"):
            return answer
        now = self.context.derived(Transcript)
        before = self.context.derived(eligibility_of)
        after = Eligibility(now.assuming([self.code], catalog.calendar.current))
        opened = [
            x
            for x in later
            if after.verdict(x) >= Verdict.CONDITIONAL > before.verdict(x) and x not in now.taken
        ]
        if not opened:
            return f"{answer} On your record, passing it would not open any of them by itself."
        more = f", and {len(opened) - NAMED} more" if len(opened) > NAMED else ""
        return f"{answer} For you, passing it would open {listed(opened[:NAMED])}{more}."

    @property
    def _own_programs(self) -> tuple[Program, ...]:
        return self.context.derived(Transcript).programs if self.context.selected else ()

    @cached_property
    def requirements(self) -> dict[str, list[str]]:
        """By program, the requirements that it fits: in the student's own, if they have any."""
        catalog, found = self.context.catalog, {}
        for program in self._own_programs or catalog.programs:
            slots = blueprint(catalog, program).fitting(self.code)
            if names := [program.requirements[slot.requirement].name for slot in slots]:
                found[program.name] = list(dict.fromkeys(names))
        return found

    def _fits(self) -> str:
        fitting = list(self.requirements.items())[:NAMED]
        return "; and ".join(
            f"the {listed(names)} requirement{'s' * (len(names) > 1)} of {program}"
            for program, names in fitting
        )

    def attributes(self) -> str:
        name, categories = named(self.course), self.course.attributes or self.source.attributes
        catalog, fits = self.context.catalog, self._fits()
        if categories:
            return f"{name} counts as {listed(categories)}." + (fits and f" It fits {fits}.")
        if fits:
            return f"{name} fits {fits}. It has no general education category."
        if not catalog.programs:
            return NotOnFile(
                f"{name} has no general education category, and I have no degree requirements on "
                f"file. Ask {whom_to_ask(catalog, 'advising')}."
            )
        whose = "your programs" if self._own_programs else "any program on file"
        return f"{name} has no general education category and fits no requirement of {whose}."

    def same_as(self) -> str:
        rules, name = self.course.rules, named(self.course)
        sentences = list(self._alternatives())[:NAMED]
        if rules.same_as:
            twin = f"{name} is the same course as {listed(rules.same_as)}; it earns credit once."
            sentences.insert(0, twin)
        else:
            sentences.append(f"{name} is not cross-listed.")
        if rules.excludes:
            sentences.append(f"It earns no credit after {listed(rules.excludes, 'or')}.")
        return " ".join(sentences)

    def _alternatives(self) -> Iterator[str]:
        catalog = self.context.catalog

        def beside(group: Group) -> Iterator[str]:
            choices = [x.code for y in group.any if isinstance(y, str) and (x := catalog.find(y))]
            if self.code in choices:
                yield from (code for code in choices if code not in catalog.twins(self.code))
            for each in (*group.all, *group.any):
                yield from beside(each) if isinstance(each, Group) else ()

        for program in self._own_programs:
            for requirement in program.requirements:
                if others := list(dict.fromkeys(beside(requirement))):
                    choice = f"{listed(others[:NAMED], 'or')} in place of {self.code}"
                    yield f"For {requirement.name} in {program.name}, you can take {choice}."

    def other(self) -> str:
        return NotOnFile(
            f"I don't have that for {named(self.course)}: my files hold no rooms, exams, labs, "
            "textbooks, fees or assignments. Check the syllabus, or ask the instructor."
        )
