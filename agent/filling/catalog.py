"""What is particular to the tools that describe and list."""

from collections.abc import Callable

from agent.filling.said import Said, Values
from agent.language.lexicon import folded, pattern, unaccented

_COMPLEXITY = {
    "easiest": "low",
    "highest_grades": "low",
    "hardest": "high",
    "lowest_grades": "high",
}


def _named_teacher(said: Said, values: Values) -> Values:
    """In a question about teaching, a bare name is an instructor's."""
    for each in said.reading.mentions("person")[:1]:
        values.setdefault("instructor", each.values[0])
    return values


def _describe_course(said: Said, values: Values) -> Values:
    if values["aspect"] == "prerequisites" and len(said.about.courses) == 2:
        return values | _first_and_later(said)
    return _named_teacher(said, values) if values["aspect"] in ("instructors", "grades") else values


def _first_and_later(said: Said) -> Values:
    """ "Is A needed for B?" is a question about B, and "do A and B have any?" about each."""
    reading, codes = said.reading, said.about.courses
    if reading.says("listing"):
        return {}
    named = reading.mentions("course", "title")
    later = next((x.values[0] for x in named if reading.before(x.start, "before_target")), codes[0])
    return {"course": later, "other": next(code for code in codes if code != later)}


def _course_list(said: Said, values: Values) -> Values:
    reading, memory = said.reading, said.memory
    terms = [each.values[0] for each in reading.mentions("detail") if each.argument == "term"]
    if len(set(terms)) > 1 and not reading.says("correction"):
        values |= {"term": None, "terms": list(dict.fromkeys(terms))}
    if "terms" in values and reading.says("every_term"):
        values["runs"] = "all"
    elif terms and said.intent.name == "search_catalog" and reading.says("only_in_term"):
        values["runs"] = "only"
    for each in reading.mentions("course"):
        if (
            reading.before(each.start, "negation")
            or reading.before(each.start, "besides")
            or "instructor" in values
        ):
            values["exclude"] = [*values.get("exclude", []), each.values[0]]
        elif reading.before(each.start, "resemblance"):
            values["like"] = each.values[0]
    if reading.says("like_it") and (known := said.about.courses or memory.courses):
        values["like"] = known[0]
    vague = not any(values.get(name) for name in ("attribute", "requirement", "topic", "subjects"))
    return values | memory.category if vague and reading.says("that_requirement") else values


def _recommend_courses(said: Said, values: Values) -> Values:
    if values.get("order") in _COMPLEXITY:
        values["complexity"] = _COMPLEXITY[values["order"]]
    if values.get("credits", 0) > said.reading.names.catalog.institution.credits_per_term.min / 2:
        values["credits"] = None  # A term's load, not one course's credits.
    return _course_list(said, values)


def _search_catalog(said: Said, values: Values) -> Values:
    if values.get("by") == "instructor":
        values = _named_teacher(said, values)
        if values["topic"] == values.get("instructor"):
            values["topic"] = None
    if values.get("aspect") == "difficulty":
        values["complexity"] = None
    return _course_list(said, values)


def _match_internships(said: Said, values: Values) -> Values:
    reading, places = said.reading, list[str]()
    fields = reading.mentions("title", "field", "subject")
    for place in pattern("place").finditer(unaccented(reading.text)):
        # In lower case, only a place where some posting is.
        known = filter(reading.names.places.__contains__, place.group("two", "one"))
        name, start = place["v"] or next(known, "").title(), reading.start + place.end()
        is_field = any(each.overlaps(start, start + 1) for each in fields)
        if name and not is_field and (places or place[0] != "or "):
            places.append(name)
    where = " or ".join(places)
    topics = [x for x in (values["topic"] or "").split(" and ") if folded(x) not in folded(where)]
    remote = values.get("mode") == "online" or None
    return values | {
        "place": where or None,
        "topic": " and ".join(topics) or None,
        "remote": remote,
    }


def _compare_courses(said: Said, values: Values) -> Values:
    if "complexity" in values or "order" in values or said.reading.says("effort"):
        return values | {"aspect": "complexity"}
    return values | {"aspect": "order" if said.reading.says("sequence") else None}


def _explain(said: Said, values: Values) -> Values:
    others = [*said.about.courses[1:], *said.about.opportunities[1:]]
    if values.get("aspect") == "details" and said.reading.says("applying"):
        values["aspect"] = "applying"
    return values | {"other": next(iter(others), None)}


def _recommend_programs(said: Said, values: Values) -> Values:
    return values | {"kind": next(filter(said.reading.says, ("minor", "major")), None)}


FILLERS: dict[str, Callable[[Said, Values], Values]] = {
    "compare_courses": _compare_courses,
    "describe_course": _describe_course,
    "explain": _explain,
    "match_internships": _match_internships,
    "recommend_courses": _recommend_courses,
    "recommend_programs": _recommend_programs,
    "search_catalog": _search_catalog,
}
