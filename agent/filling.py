"""A tool's arguments, from what a request says. Values are offered by field name."""

from dataclasses import dataclass
from typing import Any

from agent.intents import Intent
from agent.language.lexicon import folded, pattern, unaccented
from agent.language.reading import Phrase, Reading
from agent.memory import Memory
from agent.references import Referents

Values = dict[str, Any]

_FROM_BACKGROUND = ("max_credits", "below_credits", "term", "grade", "graduate_by", "target_gpa")
_WHOLE_NUMBERS = ("level", "min_level", "max_level", "limit")
_AMOUNTS = ("credits", "min_credits", "max_credits", "target_gpa")
_LOOK_BACK = ("describe_course", "search_catalog", "show_record")
_MOST_TOPICS = 3
_RELIEF = 3
"""How many credits "too heavy" takes off a term."""


def _grade(spoken: str) -> str:
    return spoken.replace(" plus", "+").replace(" minus", "-").upper()


@dataclass(frozen=True)
class Filling:
    intent: Intent
    reading: Reading
    whole: Reading
    about: Referents
    memory: Memory

    def arguments(self) -> Values:
        assert self.intent.tool is not None
        fields = self.intent.tool.arguments.model_fields
        values = self._details() | self._courses() | self._topics("subjects" in fields)
        values |= {name: value == "true" or value for name, value in self.intent.options.items()}
        if particular := getattr(self, f"_{self.intent.name}", None):
            values = particular(values)
        return {name: x for name, x in values.items() if name in fields and x not in (None, [], {})}

    def _details(self) -> Values:
        said = {x: y for x, y in self.whole.details.items() if x in _FROM_BACKGROUND}
        if self.reading.start == self.whole.start:
            said = {}
        values: Values = said | self.reading.details
        for name, bound, step in (("below_credits", "max", -1), ("above_credits", "min", 1)):
            if name in values:
                values.setdefault(f"{bound}_credits", float(values[name]) + step)
        values |= {name: int(values[name]) for name in _WHOLE_NUMBERS if name in values}
        values |= {x: float(str(values[x]).replace(",", ".")) for x in _AMOUNTS if x in values}
        values |= {name: True for name in ("no_prerequisites", "eligible") if name in values}
        if "grade" in values:
            values["grade"] = _grade(values["grade"])
        if "general_education" in values and "requirement" not in values:
            values.setdefault("attribute", values["general_education"])
        if "past_term" in values and self.intent.name in _LOOK_BACK:
            values.setdefault("term", self._past(values["past_term"].split()[-1]))
        for each in self.reading.mentions("instructor")[:1]:
            values["instructor"] = each.values[0]
        return values

    def _past(self, season: str) -> str:
        calendar = self.reading.names.catalog.calendar
        if calendar.find_season(season):
            return f"last {season}"
        year = range(calendar.current - 100, calendar.current)
        if calendar.style == "numbered":
            return calendar.label(year[-1])
        terms = (
            calendar.term(x // 100, y)
            for x in (year[0], year.stop)
            for y in calendar.regular_seasons
        )
        return calendar.label(max(term for term in terms if term < calendar.current))

    def _courses(self) -> Values:
        codes, opportunities = self.about.courses, self.about.opportunities
        return {"course": codes[0] if codes else None, "courses": codes} | (
            {"opportunity": opportunities[0]} if opportunities else {}
        )

    def _phrases(self) -> tuple[list[Phrase], list[Phrase]]:
        """The topics that are wanted, and those that are not."""
        reading, whole = self.reading, self.whole
        named = whole.mentions("title", "subject")
        phrases = [
            each
            for each in whole.phrases
            if reading.start <= each.start < reading.end
            or (each.start < reading.start and self._is_taste(each))
        ]
        unwanted, wanted = [], []
        for place, each in enumerate(phrases):
            listed = (
                place and phrases[place - 1] in unwanted and whole.joins(phrases[place - 1], each)
            )
            known = any(x.overlaps(each.start, each.end) for x in named)
            if listed or (
                whole.before(each.start, "negation") and (known or each.cued or whole.knows(each))
            ):
                unwanted.append(each)
            elif each.cued or known:
                wanted.append(each)
        return wanted, unwanted

    def _is_taste(self, phrase: Phrase) -> bool:
        """Of a long message's background, only what the student says they like or hate counts."""
        whole = self.whole
        earlier = [each for each in whole.phrases if each.end < phrase.start][-1:]
        if earlier and whole.joins(earlier[0], phrase):
            return self._is_taste(earlier[0])
        return bool(whole.before(phrase.start, "liking") or whole.before(phrase.start, "hating"))

    def _topics(self, has_subjects: bool) -> Values:
        wanted, unwanted = self._phrases()
        whole = self.whole

        def narrows(each: Phrase) -> bool:
            # "Courses about music" reaches beyond the music department; "music courses" doesn't.
            return bool(has_subjects and each.subject and not whole.before(each.start, "aboutness"))

        topics = [whole.in_english(each) for each in wanted if not narrows(each)]
        return {
            "topic": " and ".join(topics[:_MOST_TOPICS]) or None,
            "subjects": [each.subject for each in wanted if narrows(each)],
            "exclude_subjects": [each.subject for each in unwanted if each.subject],
            "avoid": [
                whole.in_english(each)
                for each in unwanted[:_MOST_TOPICS]
                if not (has_subjects and each.subject) or whole.before(each.start, "involving")
            ],
        }

    def _by_name(self, values: Values) -> Values:
        for each in self.reading.mentions("person")[:1]:
            values.setdefault("instructor", each.values[0])
        return values

    def _describe_course(self, values: Values) -> Values:
        return self._by_name(values) if values["aspect"] in ("instructors", "grades") else values

    def _course_list(self, values: Values) -> Values:
        terms = [x.values[0] for x in self.reading.mentions("detail") if x.argument == "term"]
        if len(set(terms)) > 1 and not self.reading.says("correction"):
            values |= {"term": None, "terms": list(dict.fromkeys(terms))}
        for each in self.reading.mentions("course"):
            if self.reading.before(each.start, "resemblance"):
                values["like"] = each.values[0]
            elif self.reading.before(each.start, "negation") or "instructor" in values:
                values["exclude"] = [*values.get("exclude", []), each.values[0]]
        if self.reading.says("like_it") and self.memory.courses:
            values["like"] = (self.about.courses or self.memory.courses)[0]
        vague = not any(values.get(x) for x in ("attribute", "requirement", "topic", "subjects"))
        if vague and self.reading.says("that_requirement") and self.memory.category:
            values |= self.memory.category
        return values

    def _recommend_courses(self, values: Values) -> Values:
        if values.get("order") in ("easiest", "hardest"):
            values["complexity"] = "low" if values["order"] == "easiest" else "high"
        return self._course_list(values)

    def _search_catalog(self, values: Values) -> Values:
        if values.get("by") == "instructor":
            values = self._by_name(values)
            if "instructor" in values and values["topic"] == values["instructor"]:
                values["topic"] = None
        if values.get("aspect") == "difficulty":
            values["complexity"] = None
        return self._course_list(values)

    def _match_internships(self, values: Values) -> Values:
        for place in pattern("place").finditer(unaccented(self.reading.text)):
            name, topic = place["v"], values["topic"] or ""
            start = self.reading.start + place.start("v")
            if not any(
                x.overlaps(start, start + 1) for x in self.reading.mentions("title", "subject")
            ):
                kept = [each for each in topic.split(" and ") if folded(each) not in folded(name)]
                values |= {"place": name, "topic": " and ".join(kept) or None}
        return values | {"remote": True if values.get("mode") == "online" else None}

    def _compare_courses(self, values: Values) -> Values:
        by_effort = "complexity" in values or "order" in values or self.reading.says("effort")
        in_order = "order" if self.reading.says("sequence") else None
        return values | {"aspect": "complexity" if by_effort else in_order}

    def _explain(self, values: Values) -> Values:
        others = [*self.about.courses[1:], *self.about.opportunities[1:]]
        return values | {"other": others[0] if others else None}

    def _program(self) -> str | None:
        reading = self.reading
        subjects = [each.values[0] for each in reading.mentions("subject")]
        codes = reading.names.programs_in(reading.text, subjects[-1:], reading.says("minor"))
        if codes:
            return codes[0]
        # Left for the tool to say that there is no such program.
        names = [reading.message[x.start : x.end] for x in reading.mentions("subject", "title")]
        return names[-1] if names else next((x.text for x in reading.phrases if x.cued), None)

    def _audit_degree(self, values: Values) -> Values:
        requirement = values.get("requirement") or values.get("attribute")
        if requirement in (None, "major", "minor", "degree", "gen ed"):
            earlier = (
                list(self.memory.category.values()) if self.reading.says("that_requirement") else []
            )
            requirement = earlier[0] if earlier else None
        names_one = self.reading.says("names_program") and self.reading.mentions("subject", "title")
        return values | {
            "requirement": requirement,
            "program": self._program() if names_one else None,
        }

    def _plan_terms(self, values: Values) -> Values:
        reading, catalog = self.reading, self.reading.names.catalog
        one_term = values.get("horizon") == "next"
        most = values.get("max_credits") or (
            values.get("credits") if one_term or reading.says("per_term") else None
        )
        if most is None and (values.get("complexity") == "low" or reading.says("overloaded")):
            limits = catalog.institution.credits_per_term
            asked = self.memory.asked.arguments if self.memory.asked else {}
            most = max(limits.min, asked.get("max_credits", limits.max) - _RELIEF)
        if count := int(values.get("terms_left", 0)):
            last = catalog.calendar.current
            for _ in range(min(count, 40)):
                last = catalog.calendar.after(last)
            values["graduate_by"] = catalog.calendar.label(last)
        summers = [x for x in reading.mentions("detail") if x.values[0].endswith("summer")]
        named = reading.mentions("course")
        barred = [x.values[0] for x in named if reading.before(x.start, "negation")]
        return values | {
            "terms": 1 if one_term else None,
            "max_credits": most,
            "summer": not reading.before(summers[0].start, "negation") if summers else None,
            "part_time": reading.says("part_time") or None,
            "courses": [x.values[0] for x in named if x.values[0] not in barred],
            "exclude": barred,
            "program": self._program()
            if reading.says("names_program") and reading.mentions("subject")
            else None,
        }

    def _what_if(self, values: Values) -> Values:
        reading, change = self.reading, values["change"]
        if change == "program":
            return {
                "program": self._program(),
                "keep_current": reading.says("second_major") or None,
            }
        if change == "target" or ("target_gpa" in values and not self.about.courses):
            return {"target_gpa": values.get("target_gpa")}
        marks = [x.values[0] for x in reading.mentions("detail") if x.argument == "grade"]
        if len(marks) == len(self.about.courses) > 1:
            return {"grades": dict(zip(self.about.courses, map(_grade, marks), strict=True))}
        if "grade" in values and reading.says("every_course") and not reading.mentions("course"):
            return {"grades": dict.fromkeys(reading.familiar.in_progress, values["grade"])}
        asked = self.memory.asked
        repeating = asked and (asked.intent == "suggest_next_level" or "retake" in asked.intent)
        if change == "grade" and repeating and not reading.mentions("course", "title"):
            change = "retake"
        return {"course": values["course"], "grade": values.get("grade"), "change": change}

    def _recommend_programs(self, values: Values) -> Values:
        kinds = [kind for kind in ("minor", "major") if self.reading.says(kind)]
        return values | {"kind": kinds[0] if kinds else None}

    def _show_record(self, values: Values) -> Values:
        return values | {
            "term": values.get("term")
            if "past_term" in values or self.reading.says("dated")
            else None
        }

    def _refer_to_staff(self, values: Values) -> Values:
        spoken = {"pt": "portuguese", "es": "spanish"}
        language = next((code for code, name in spoken.items() if self.whole.says(name)), None)
        return {"topic": self.intent.options["topic"], "language": language}

    def _update_profile(self, values: Values) -> Values:
        reading, field = self.reading, self.intent.options.get("field")
        phrases = [x for x in reading.phrases if x.cued or reading.knows(x)] or reading.phrases
        cued = [x for x in phrases if x.cued or x.subject or reading.before(x.start, "hating")]
        phrases = cued or phrases
        topics = [reading.in_english(each) for each in phrases]
        items = [*self.about.courses, *self.about.opportunities]
        if field == "interests":
            hated = [reading.in_english(x) for x in phrases if reading.before(x.start, "negation")]
            liked = [each for each in topics if each not in hated]
            return {"liked": items} if items else {"interests": liked, "dislikes": hated}
        if field == "dislikes":
            liked = [reading.in_english(x) for x in phrases if reading.before(x.start, "liking")]
            hated = [each for each in topics if each not in liked]
            return {"dismissed": items} if items else {"dislikes": hated, "interests": liked}
        if field == "goals":
            goal = pattern("goal").search(reading.low)
            said = [reading.text[goal.start("v") : goal.end("v")].strip()[:200]] if goal else topics
            return {"goals": said}
        if field == "difficulty_preference":
            return {field: values.get("complexity")}
        if field:
            return {field: items or topics}
        return dict.fromkeys(self.intent.options, True)
