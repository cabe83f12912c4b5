"""What is particular to the tools about a student's record, plan and profile."""

from collections.abc import Callable

from agent.filling.said import Said, Values, as_grade
from agent.language.lexicon import pattern

_RELIEF = 3
"""How many credits "too heavy" takes off a term."""
_LONGEST_ENTRY = 200


def _audit_degree(said: Said, values: Values) -> Values:
    requirement = values.get("requirement") or values.get("attribute")
    if requirement in (None, "major", "minor", "degree", "gen ed"):
        earlier = said.memory.category.values() if said.reading.says("that_requirement") else ()
        requirement = next((each for each in earlier if each != "gen ed"), None)
    return values | {"requirement": requirement, "program": said.named_program()}


def _most_credits(said: Said, values: Values, one_term: bool) -> float | None:
    most: float | None = values.get("max_credits")
    if most is None and (one_term or said.reading.says("per_term")):
        most = values.get("credits")
    if most is None and (values.get("complexity") == "low" or said.reading.says("overloaded")):
        limits = said.reading.names.catalog.institution.credits_per_term
        asked = said.memory.asked.arguments if said.memory.asked else {}
        most = max(limits.min, asked.get("max_credits", limits.max) - _RELIEF)
    return most


def _plan_terms(said: Said, values: Values) -> Values:
    reading, calendar = said.reading, said.reading.names.catalog.calendar
    one_term = values.get("horizon") == "next"
    if count := int(values.get("terms_left", 0)):
        last = calendar.current
        for _ in range(count):
            last = calendar.after(last)
        values["graduate_by"] = calendar.label(last)
    terms = [each for each in reading.mentions("detail") if each.argument == "term"]
    summers = [each for each in terms if "summer" in each.values[0]]
    named = reading.mentions("course")
    barred = [each.values[0] for each in named if reading.before(each.start, "negation")]
    return values | {
        "terms": 1 if one_term else None,
        "term": values.get("term") if one_term else None,
        "terms_off": [each.values[0] for each in terms] if reading.says("away") else [],
        "max_credits": _most_credits(said, values, one_term),
        "summer": not reading.before(summers[0].start, "negation") if summers else None,
        "part_time": reading.says("part_time") or None,
        "courses": [each.values[0] for each in named if each.values[0] not in barred],
        "exclude": barred,
        "program": said.named_program(),
    }


def _what_if(said: Said, values: Values) -> Values:
    reading, change, courses = said.reading, values["change"], said.about.courses
    if change == "program":
        return {"program": said.program(), "keep_current": reading.says("second_major") or None}
    if change == "target" or ("target_gpa" in values and not courses):
        return {"target_gpa": values.get("target_gpa")}
    marks = [as_grade(x.values[0]) for x in reading.mentions("detail") if x.argument == "grade"]
    if len(marks) == len(courses) > 1:
        return {"grades": dict(zip(courses, marks, strict=True))}
    if marks and len(courses) != 1 and change == "grade":
        return {"grades": dict.fromkeys(courses or reading.familiar.in_progress, marks[0])}
    asked = said.memory.asked
    repeating = asked and (asked.intent == "suggest_next_level" or "retake" in asked.intent)
    if change == "grade" and repeating and not reading.mentions("course", "title"):
        change = "retake"
    grade = None if change in ("fail", "drop") else values.get("grade")
    return {"course": values["course"], "grade": grade, "change": change}


def _show_record(said: Said, values: Values) -> Values:
    dated = "past_term" in values or said.reading.says("dated")
    return values | {"term": values.get("term") if dated else None}


def _refer_to_staff(said: Said, values: Values) -> Values:
    spoken = {"pt": "portuguese", "es": "spanish"}
    language = next((code for code, name in spoken.items() if said.whole.says(name)), None)
    return {"topic": said.intent.options["topic"], "language": language}


def _update_profile(said: Said, values: Values) -> Values:
    reading, field = said.reading, said.intent.options.get("field")
    marked = [
        x for x in reading.phrases if x.cued or x.subject or reading.before(x.start, "hating")
    ]
    phrases = marked or list(filter(reading.knows, reading.phrases)) or reading.phrases
    topics = [reading.in_english(each)[:_LONGEST_ENTRY] for each in phrases]
    items = [*said.about.courses, *said.about.opportunities]
    if field in ("interests", "dislikes"):
        if items:
            return {"liked" if field == "interests" else "dismissed": items}
        # "I love biology but hate chemistry" fills both lists.
        other, sign = ("dislikes", "negation") if field == "interests" else ("interests", "liking")
        opposite = [
            x for x, y in zip(topics, phrases, strict=True) if reading.before(y.start, sign)
        ]
        return {field: [each for each in topics if each not in opposite], other: opposite}
    if field == "goals" and (goal := pattern("goal").search(reading.low)):
        return {field: [reading.text[slice(*goal.span("v"))].strip()[:_LONGEST_ENTRY]]}
    if field == "difficulty_preference":
        return {field: values.get("complexity")}
    return {field: items or topics} if field else dict.fromkeys(said.intent.options, True)


FILLERS: dict[str, Callable[[Said, Values], Values]] = {
    "audit_degree": _audit_degree,
    "plan_terms": _plan_terms,
    "refer_to_staff": _refer_to_staff,
    "show_record": _show_record,
    "update_profile": _update_profile,
    "what_if": _what_if,
}
