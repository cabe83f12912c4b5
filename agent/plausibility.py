"""The router sees only wording. This weighs its scores by who asks, and what came before."""

from collections.abc import Iterable

from agent.following import OF_SEVERAL
from agent.intents import CRISIS, PRIVATE, TASTES, Intent, intent
from agent.language.lexicon import pattern
from agent.language.reading import Reading
from agent.memory import Memory

NAMED_OUTRIGHT = ("match_internships", "recommend_opportunities")

_UNLIKELY = 0.08
_BRIEF_WORDS = 11


class Plausibility:
    def __init__(self, whole: Reading, memory: Memory, is_staff: bool) -> None:
        self._whole, self._memory, self._is_staff = whole, memory, is_staff
        self._last = intent(memory.asked.intent) if memory.asked else None

    def weights(self, intents: Iterable[Intent], reading: Reading) -> list[float]:
        at_hand = self._courses_at_hand(reading)
        return [at_hand[each.courses_needed] * self._of_intent(each, reading) for each in intents]

    def _courses_at_hand(self, reading: Reading) -> list[float]:
        """How plausible it is that the clause is about no course, one course, or two."""
        named = len(self._whole.mentions("course", "unknown", "title"))
        known = len(self._memory.courses) + bool(self._memory.opportunity)
        loose, weights = len(reading.loosely_named()), [1.0]
        # A later clause may point at the answer to an earlier one.
        points = reading.points and (known or reading.start > self._whole.start)
        # "How many credits?" after a question about a course is about that course.
        continues = self._last and self._last.courses_needed and _is_brief(reading)
        for needed in (1, 2):
            if continues and needed == 1:
                weights.append(2.0)
            elif named >= needed or (points and named + max(known, 1) >= needed):
                weights.append(1.0)
            else:
                on_program = self._memory.asked and "program" in self._memory.asked.arguments
                possible = named + loose + known >= needed or (reading.points and not on_program)
                weights.append(0.5 if possible else _UNLIKELY)
        return weights

    def _as_follow_up(self, each: Intent, reading: Reading) -> float:
        """A follow-up must change something, and a bare filter after a list can be little else."""
        if "more" in each.options or reading.says("overloaded") or reading.says("other_one"):
            return 1.0
        last, words = self._last.tool if self._last else None, len(reading.low.split())
        fits = last and reading.details.keys() & last.arguments.model_fields
        nothing_new = not (reading.mentions() or reading.phrases or reading.positions())
        takes_grade = not last or last.name in ("what_if", "update_profile")
        stray_grade = "grade" in reading.details and not takes_grade
        if nothing_new or stray_grade or len(reading.positions()) > 1:
            return 0.15
        replans = last and last.name == "plan_terms" and reading.mentions("course")
        edits = replans or (last and last.name in OF_SEVERAL and reading.says("editing"))
        corrects = reading.says("correction") and len(reading.mentions("course")) == 1
        carries_on = reading.says("carrying_on") or (fits and reading.says("narrowing"))
        adjusts = (fits or edits or corrects) and not reading.says("request")
        if (carries_on or adjusts) and _is_brief(reading):
            return 5.0
        narrows = reading.details or (reading.phrases and not reading.says("first_person"))
        return 2.5 if narrows and words < 5 and self._memory.listed and not reading.points else 1.0

    def _of_intent(self, each: Intent, reading: Reading) -> float:
        if each.name == "aside":
            # A whole message is seldom beside the point, and the longer the less so.
            return _UNLIKELY * 4 / (3 + len(reading.low.split())) if reading == self._whole else 1.0
        if each.label == PRIVATE and self._is_staff:
            return 1.0 if reading.mentions("person") else _UNLIKELY / 4
        if each.label == "say reply=official":
            return 1.0 if reading.says("ordering") else _UNLIKELY
        if each.label == CRISIS:
            return 0.0  # It has a test of its own, which is more sensitive.
        if each.name in ("say", "unrecorded") and self._last:
            closes = each.options.get("reply") in ("thanks", "greeting")
            return 0.15 if closes and self._whole.low.rstrip().endswith("?") else 0.5
        if each.name == "refer_to_staff" and self._whole.says("hardship"):
            return 3.0
        if each.name == "show_record" and "grade" in reading.details and reading.says("supposing"):
            return _UNLIKELY
        if reading.says("new_load") and not (self._whole.names_course or self._whole.points):
            # "Dropping to 12 hours" drops no course, whichever was last discussed.
            if each.name == "what_if":
                return _UNLIKELY
            if each.name == "plan_terms":
                return 4.0
        if each.name == "follow_up":
            return self._as_follow_up(each, reading) if self._memory.asked else _UNLIKELY
        if each.options.get("aspect") == "skills":
            return 3.0 if self._memory.opportunity else _UNLIKELY
        if each.name == "explain":
            return 1.0 if self._memory.listed else 0.5
        if each.name == "audit_degree" and "order" in reading.details:
            return 0.2
        if each.name == "review_caseload":
            return 1.5 if self._is_staff else 0.1
        if each.options.get("by") == "instructor":
            one_course = reading.mentions("course", "title") and not reading.says("beyond")
            return 0.3 if one_course or not reading.mentions("instructor", "person") else 1.0
        if each.options.get("field") in TASTES:
            return 1.0 if reading.says(f"field_{each.options['field']}") else _UNLIKELY
        if each.name == "compare_courses" and len(self._memory.group) == 2:
            return 8.0 if reading.says("which_one") else 1.0
        if each.name in NAMED_OUTRIGHT:
            named = pattern(each.name).finditer(reading.low)
            denied = [reading.before(reading.start + x.start(), "negation") for x in named]
            return 4.0 if not all(denied) else _UNLIKELY if denied else 1.0
        if each.label == "search_catalog" and not (reading.mentions() or reading.phrases):
            return 0.4
        # A list has no place for a course that the message names, unless as an example.
        lists = each.name in ("search_catalog", "recommend_courses") and "by" not in each.options
        return 0.4 if lists and reading.names_course else 1.0


def _is_brief(reading: Reading) -> bool:
    return len(reading.low.split()) < _BRIEF_WORDS
