"""The values that a request states, whichever tool it is for."""

from dataclasses import dataclass
from typing import Any

from agent.intents import Intent
from agent.language.reading import Phrase, Reading
from agent.memory import Memory
from agent.references import Referents

Values = dict[str, Any]

_FROM_BACKGROUND = (
    "max_credits", "below_credits", "term", "grade", "graduate_by", "target_gpa", "avoid_days",
)  # fmt: skip
_WHOLE_NUMBERS = ("level", "min_level", "max_level", "limit")
_AMOUNTS = ("credits", "min_credits", "max_credits", "target_gpa")
_LOOK_BACK = ("describe_course", "search_catalog", "show_record")
_MOST_TOPICS = 3
_TERSE_WORDS = 10


def as_grade(spoken: str) -> str:
    return spoken.replace(" plus", "+").replace(" minus", "-").upper()


@dataclass(frozen=True)
class Said:
    intent: Intent
    reading: Reading
    whole: Reading
    about: Referents
    memory: Memory

    def details(self) -> Values:
        background = self.whole.part(self.whole.start, self.reading.start).details
        values: Values = {x: y for x, y in background.items() if x in _FROM_BACKGROUND}
        values |= self.reading.details
        for name, bound, step in (("below_credits", "max", -1), ("above_credits", "min", 1)):
            if name in values:
                values.setdefault(f"{bound}_credits", float(values[name]) + step)
        values |= {name: int(values[name]) for name in _WHOLE_NUMBERS if name in values}
        values |= {x: float(str(values[x]).replace(",", ".")) for x in _AMOUNTS if x in values}
        values |= {
            name: True for name in ("no_prerequisites", "eligible", "required") if name in values
        }
        if "grade" in values:
            values["grade"] = as_grade(values["grade"])
        if "general_education" in values and "requirement" not in values:
            values.setdefault("attribute", values["general_education"])
        if "past_term" in values and self.intent.name in _LOOK_BACK:
            values.setdefault("term", self._past(values["past_term"].split()[-1]))
        if "undergraduate" in values and (
            level := self.reading.names.catalog.institution.graduate_level
        ):
            values.setdefault("max_level", level - 100)
        for each in self.reading.mentions("instructor")[:1]:
            values["instructor"] = each.values[0]
        return values

    def _past(self, season: str) -> str:
        calendar = self.reading.names.catalog.calendar
        if calendar.find_season(season):
            return f"last {season}"
        year = calendar.year(calendar.current)
        if year is None:
            return calendar.label(calendar.current - 1)
        terms = (calendar.term(x, y) for x in (year - 1, year) for y in calendar.regular_seasons)
        return calendar.label(max(term for term in terms if term < calendar.current))

    def courses(self) -> Values:
        codes, opportunities = self.about.courses, self.about.opportunities
        firsts = {"course": next(iter(codes), None), "opportunity": next(iter(opportunities), None)}
        return firsts | {"courses": codes}

    def topics(self, has_subjects: bool) -> Values:
        wanted, unwanted = self._phrases()
        whole = self.whole

        def narrows(each: Phrase) -> bool:
            # "Courses about music" reaches beyond the music department; "music courses" doesn't.
            return bool(has_subjects and each.subject and not whole.before(each.start, "aboutness"))

        topics = list(dict.fromkeys(whole.in_english(x) for x in wanted if not narrows(x)))
        return {
            "topic": " and ".join(topics[:_MOST_TOPICS]) or None,
            "subjects": list(dict.fromkeys(each.subject for each in wanted if narrows(each))),
            "exclude_subjects": [each.subject for each in unwanted if each.subject],
            "avoid": [
                whole.in_english(each)
                for each in unwanted[:_MOST_TOPICS]
                if not (has_subjects and each.subject) or whole.before(each.start, "involving")
            ],
        }

    def _phrases(self) -> tuple[list[Phrase], list[Phrase]]:
        """The topics that are wanted, and those that are not."""
        reading, whole = self.reading, self.whole
        named = whole.mentions("title", "field", "subject")
        wanted: list[Phrase] = []
        unwanted: list[Phrase] = []
        for each in whole.phrases:
            chained = [x for x in (wanted, unwanted) if x and whole.joins(x[-1], each)]
            known = each.cued or any(x.overlaps(each.start, each.end) for x in named)
            # Of a long message's background, only what the student likes or hates counts.
            taste = whole.before(each.start, "liking") or whole.before(each.start, "hating")
            if each.start >= reading.end or (each.start < reading.start and not (taste or chained)):
                continue
            if whole.before(each.start, "negation") and (known or whole.knows(each)):
                unwanted.append(each)
            elif chained and (known or whole.knows(each)):
                chained[0].append(each)
            elif known:
                wanted.append(each)
        # With nothing else to go on, a word of the question that some title has is its topic.
        terse = len(reading.low.split()) <= _TERSE_WORDS and not (wanted or unwanted)
        return wanted or list(filter(reading.is_in_a_title, reading.phrases * terse)), unwanted

    def program(self) -> str | None:
        """The code of the program named, or else its name, for the tool to report."""
        reading = self.reading
        subjects = [each.values[0] for each in reading.mentions("subject")]
        codes = reading.names.programs_in(reading.text, subjects[-1:], reading.says("minor"))
        named = reading.mentions("subject", "title", "field")
        names = [reading.message[each.start : each.end] for each in reversed(named)]
        return next(iter(codes or names or [x.text for x in reading.phrases if x.cued]), None)

    def named_program(self) -> str | None:
        """A field that is spoken of as a major or a minor, or "it" straight after one."""
        fields = self.reading.mentions(
            "subject", "field", *(() if self.about.courses else ("title",))
        )
        if fields and self.reading.says("names_program"):
            return self.program()
        asked = self.memory.asked.arguments if self.memory.asked else {}
        return (
            asked.get("program")
            if self.reading.says("pronoun") and not self.about.courses
            else None
        )
