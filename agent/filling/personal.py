"""What is particular to the tools about a student's record, plan and profile."""

from collections.abc import Callable

from agent.filling.said import Said, Values, as_grade
from agent.language.lexicon import pattern

_RELIEF = 3
"""How many credits "too heavy" takes off a term."""
_LONGEST_ENTRY = 200


def _audit_degree(said: Said, values: Values) -> Values:
    reading, requirement = said.reading, values.get("requirement") or values.get("attribute")
    if requirement in (None, "major", "minor", "degree"):
        earlier = said.memory.category.values() if reading.says("that_requirement") else ()
        upper = "upper level" if values.get("min_level") else None
        requirement = next(iter(earlier), upper)
    signs = {"credits": "credit_count", "met": "met_so_far", "gpa": "gpa"}
    return values | {
        "requirement": requirement,
        "program": said.named_program(),
        "aspect": next((aspect for aspect, sign in signs.items() if reading.says(sign)), None),
        "course" if len(values["courses"]) > 1 else "courses": None,
    }


def _most_credits(said: Said, values: Values) -> float | None:
    limits = said.reading.names.catalog.institution.credits_per_term
    stated = values.get("credits") or said.whole.details.get("credits", "inf")
    most: float | None = values.get("max_credits")
    if (
        most is None
        and limits.min / 2 <= float(stated) <= limits.max
        and not said.whole.says("credits_held")
    ):
        most = float(stated)
    light = values.get("complexity") == "low" or values.get("order") == "easiest"
    if most is None and (light or said.reading.says("overloaded")):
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
    away = [each.values[0] for each in terms] if reading.says("away") else []
    named = reading.mentions("course", "title")
    barred = [x.values[0] for x in named if reading.before(x.start, "negation")]
    wanted = [code for code in said.about.courses if code not in barred]
    barred = [code for code in barred if code in said.about.courses]
    when = values.get("term") if wanted and not (one_term or away) else None
    return values | {
        "aspect": "graduation" if not (one_term or wanted) and reading.says("how_soon") else None,
        "terms": 1 if one_term else None,
        "term": values.get("term") if one_term else None,
        "terms_off": away,
        "max_credits": _most_credits(said, values),
        "summer": not reading.before(summers[0].start, "negation")
        if summers and not away
        else None,
        "part_time": said.whole.says("part_time") or None,
        "courses": [] if when else wanted,
        "pinned": dict.fromkeys(wanted, when) if when else {},
        "exclude": barred,
        "topic": None if wanted or barred or not said.whole.says("direction") else values["topic"],
        "program": said.named_program(),
    }


def _what_if(said: Said, values: Values) -> Values:
    reading, change, courses = said.reading, values["change"], said.about.courses
    if change == "program":
        return {
            "program": said.program() or said.memory.program,
            "keep_current": reading.says("second_major") or None,
        }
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
    reading = said.reading
    dated = "past_term" in values or reading.says("dated")
    below = "pass" if reading.says("failed") and not values["course"] else values.get("grade_below")
    return values | {
        "term": values.get("term") if dated else values.get("first_term"),
        "grade_below": as_grade(below) if below and values.get("aspect") == "courses" else None,
        "subjects": list(reading.familiar.subjects[:1])
        if reading.says("own_major")
        else values["subjects"],
    }


def _suggest_next_level(said: Said, values: Values) -> Values:
    return values | {"retake": said.reading.says("retaking") or None}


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
        if not topics and (taste := pattern("taste_of").search(reading.low)):
            return {field: [taste["v"]]}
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
    "suggest_next_level": _suggest_next_level,
    "update_profile": _update_profile,
    "what_if": _what_if,
}
