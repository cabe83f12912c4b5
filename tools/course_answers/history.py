"""Answers from the timetable and the published grades."""

from collections import Counter
from functools import cached_property
from statistics import fmean, median

from data.prose.wording import listed
from data.storage.class_sizes import class_sizes
from data.terms import name_days
from models.degree.offerings import offerings
from models.degree.wording import count
from models.search.timetable import Section, Timetable
from tools.course_answers.question import NAMED, NotOnFile, Question, some
from tools.course_listing import named

FEWEST_PEOPLE = 5


class HistoryAnswers(Question):
    @property
    def timetable(self) -> Timetable:
        return self.context.campus.derived(Timetable)

    def terms(self) -> str:
        timetable, calendar = offerings(self.context.catalog), self.context.catalog.calendar
        habit, name = timetable.in_words(self.code), named(self.course)
        if not habit:
            return self.missing("a timetable")
        past = [term for term in timetable.terms(self.code) if term < calendar.current]
        following = timetable.next_run(self.code, max(calendar.next, self.term or 0))
        sentences = [f"{name} {habit}."]
        if self.term is not None:
            basis, label = timetable.basis(self.code, self.term), self.label(self.term)
            if basis == "unknown":
                return self.missing(f"a timetable like that of {label}")
            verb = "was" if self.term < calendar.current else "is"
            absent = "offered" if self.term <= calendar.current else "expected"
            verdict = {
                "confirmed": f"Yes, {name} {verb} on the {label} timetable.",
                "projected": f"Probably: {name} is expected in {label}, going by past terms.",
                None: f"No, {name} {verb} not {absent} in {label}.",
            }[basis]
            sentences = [verdict, f"It {habit}."]
        elif timetable.basis(self.code, calendar.current) == "confirmed":
            sentences.append(f"It is running this term ({self.label(calendar.current)}).")
        if following is not None and following != self.term:
            sure = timetable.basis(self.code, following) == "confirmed"
            when = self.label(following)
            sentences.append(
                f"Its next offering is in {when}."
                if sure
                else f"I expect it next in {when}, though that is not confirmed."
            )
        if past and self.term is None and timetable.rhythms(self.code):
            sentences.append(f"Before this term, it last ran in {self.label(past[-1])}.")
        return " ".join(sentences)

    def history(self) -> str:
        catalog = self.context.catalog
        terms = [x for x in offerings(catalog).terms(self.code) if x <= catalog.calendar.current]
        if not terms:
            return self.missing("past offerings")
        return (
            f"The earliest offering of {named(self.course)} that I have on file is "
            f"{self.label(terms[0])}, though it may be older. It has run in "
            f"{count(len(terms), 'term')}, most recently {self.label(terms[-1])}."
        )

    def instructors(self) -> str:
        taught, name = self.timetable.instructors(self.code), named(self.course)
        if not taught:
            return self.missing("the instructors", "the department")
        if self.instructor:
            return self._one_instructor(taught)
        calendar = self.context.catalog.calendar
        terms = {term for each in taught.values() for term in each}
        wanted = calendar.next if self.term is None else self.term
        term = max((each for each in terms if each <= wanted), default=min(terms, default=None))
        if term is None:
            return f"{name} has been taught by {some(list(taught))}."
        people = [each for each in taught if term in taught[each]]
        verb = "was" if term < calendar.current else "is"
        answer = f"{name} {verb} taught by {some(people)} in {self.label(term)}."
        if self.term not in (None, term):
            return NotOnFile(f"I don't have an instructor for {self.label(wanted)}. {answer}")
        others = [each for each in taught if each not in people]
        if others and self.term is None:
            answer += f" In other terms: {some(others)}, making {len(taught)} in all."
        return answer

    def _one_instructor(self, taught: dict[str, list[int]]) -> str:
        matching = self.timetable.find_instructors(self.instructor or "")
        person = next((each for each in taught if each in matching), None)
        if person is None:
            return (
                f"No, I have no record of that instructor teaching {named(self.course)}. "
                f"It has been taught by {some(list(taught))}."
            )
        terms = listed([self.label(term) for term in taught[person][-NAMED:]]) or "the past"
        if self.term is None or self.term in taught[person]:
            return f"Yes, {person} is on file as teaching {named(self.course)} in {terms}."
        return (
            f"{person} is not on file for {self.code} in {self.label(self.term)}, "
            f"but is for {terms}."
        )

    @cached_property
    def sections(self) -> list[Section]:
        if self.term is None:
            return self.timetable.latest_sections(self.code)
        return self.timetable.sections(self.code, self.term)

    def times(self) -> str:
        if not any(each.days or each.start or each.mode for each in self.sections):
            when = "" if self.term is None else f" in {self.label(self.term)}"
            return self.missing(f"sections or meeting times{when}")
        meetings = list(dict.fromkeys(map(meeting, self.sections)))
        term, past = (
            self.sections[0].term,
            self.sections[0].term < self.context.catalog.calendar.current,
        )
        return (
            f"In {self.label(term)}, {named(self.course)} {'had' if past else 'has'} "
            f"{count(len(meetings), 'section')}: {'; '.join(meetings[:NAMED])}."
        )

    @cached_property
    def sizes(self) -> dict[int, int]:
        """Students by term: from the published grades, or else from the transcripts."""
        catalog = self.context.catalog
        sizes = {term: each.total() for term, each in self.timetable.grades(self.code).items()}
        if not sizes:
            with self.context.database.read() as session:
                found = class_sizes(session, catalog.twins(self.code), FEWEST_PEOPLE)
            sizes = {catalog.calendar.parse(label): size for label, size in found.items()}
        return {x: size for x, size in sorted(sizes.items()) if x and size >= FEWEST_PEOPLE}

    def size(self) -> str:
        if not self.sizes:
            return self.missing("class sizes")
        term = self.term if self.term in self.sizes else max(self.sizes)
        source = "published grades" if self.timetable.grades(self.code) else "transcripts on file"
        return (
            f"About {median(self.sizes.values()):,.0f} students take {named(self.course)} in a "
            f"usual term, across its sections; {self.sizes[term]:,} did in {self.label(term)}. "
            f"That goes by the {source}; I don't have seat limits or open seats."
        )

    def _graded(self, people: set[str] | None) -> list[tuple[float, int]]:
        """Published grades as points and counts; none where too few to hide anyone."""
        scale, counts = self.context.catalog.institution.grades, Counter[str]()
        for term, each in self.timetable.grades(self.code, people).items():
            counts.update(each if self.term in (None, term) else ())
        found = [
            (x, n) for grade, n in counts.items() if (x := scale.points_for(grade)) is not None
        ]
        return found if sum(n for _, n in found) >= FEWEST_PEOPLE else []

    def grades(self) -> str:
        scale = self.context.catalog.institution.grades
        people = self.timetable.find_instructors(self.instructor) if self.instructor else None
        scope = "" if people is None else f" with {some(sorted(people)) or 'that instructor'}"
        scope += "" if self.term is None else f" in {self.label(self.term)}"
        if not (graded := self._graded(people)):
            return self.missing(f"published grades{scope}")
        mean, total = fmean(*zip(*graded, strict=True)), sum(n for _, n in graded)
        passed = sum(n for points, n in graded if points >= scale.pass_points)
        return (
            f"The average grade in {named(self.course)}{scope} is about {scale.label(mean)} "
            f"({mean:.2f}) over {total:,} published grades, and {passed / total:.0%} of them "
            "were passes. An average says little about how you would do."
        )

    def grades_by_instructor(self) -> str:
        means = {
            name: fmean(*zip(*graded, strict=True))
            for name in self.timetable.instructors(self.code)
            if (graded := self._graded({name}))
        }
        if not means:
            return self.missing("published grades by instructor")
        ranked = [f"{name} ({means[name]:.2f})" for name in sorted(means, key=lambda x: -means[x])]
        rest = f", then {some(ranked[1:])}" if ranked[1:] else ", the only one on file"
        return (
            f"The highest average grade in {named(self.course)} is with {ranked[0]}{rest}. "
            "That also reflects who took each class, and I have no ratings of teaching."
        )


def meeting(section: Section) -> str:
    """`Mon/Wed 10:00-11:15, online, with A. Teacher`."""
    days = name_days(section.days)
    when = f"{days} {'-'.join(filter(None, (section.start, section.end)))}".strip()
    parts = (when, section.mode, section.instructor and f"with {section.instructor}")
    return ", ".join(filter(None, parts))
