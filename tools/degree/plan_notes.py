"""What a student should know before relying on a generated plan."""

from collections.abc import Iterator

from data.prose.wording import listed
from data.rules import CourseNeeded, leaves
from models.degree.audit import gpa_standings
from models.degree.eligibility import Eligibility
from models.degree.planning.preferences import struggle
from models.degree.planning.request import Outcome, Request
from models.degree.review import PlanReview
from models.degree.transcript import Transcript
from models.degree.wording import count

_STRUGGLING = 0.5


def plan_notes(
    transcript: Transcript, request: Request, outcome: Outcome, review: PlanReview
) -> list[str]:
    notes = [
        f"{reason} Ask your advisor for a waiver or substitution." for reason in outcome.reasons
    ]
    if outcome.timed_out:
        notes.append("The search ran out of time. This plan is valid, but a shorter one may exist.")
    courses = [each for term in review.terms for each in term.courses]
    notes += dict.fromkeys(check for each in courses for check in each.checks)
    notes += _equivalents(review.finished, [each.course for each in courses])
    notes += _credits(transcript, request, review)
    for program in transcript.programs:
        for each in gpa_standings(transcript, program):
            if each.low:
                notes.append(
                    f"To graduate you must also raise your {each.name} to {each.minimum:.2f}."
                )
    assumed = ["you pass your current courses"] if courses and transcript.credits_pending else []
    if any(each.offering == "projected" for each in courses):
        assumed.append("courses run as in past years (marked as projected)")
    if any(each.offering == "unknown" for each in courses):
        assumed.append("a course runs in any term for which no timetable is on file")
    return notes + ([f"The plan assumes that {listed(assumed)}."] if assumed else [])


def _equivalents(transcript: Transcript, planned: list[str]) -> Iterator[str]:
    """A plan takes the named prerequisite, even where a person might accept another."""
    eligibility = Eligibility(transcript)
    for code in planned:
        for leaf in leaves(transcript.catalog.courses[code].rules.prerequisite):
            asked = isinstance(leaf, CourseNeeded) and leaf.or_equivalent and leaf.course
            if asked and asked in planned and (similar := eligibility.equivalent(asked)):
                yield (
                    f"{code} accepts an equivalent of {asked}, and your {similar} may be one. "
                    "Ask the department whether you can skip it."
                )


def _credits(transcript: Transcript, request: Request, review: PlanReview) -> Iterator[str]:
    calendar, least = transcript.catalog.calendar, request.minimum(transcript)
    regular = [x for x in review.terms if calendar.season(x.term) not in calendar.optional]
    regular = [each for each in regular if each.term not in request.terms_off]
    if light := [calendar.label(each.term) for each in regular if each.credits < least]:
        yield f"You would be below the full-time {count(least, 'credit')} in {listed(light)}."
    limits = transcript.catalog.institution.credits_per_term
    steady, heaviest = (limits.min + limits.max) // 2, max((x.credits for x in regular), default=0)
    if heaviest > steady and struggle(transcript) > _STRUGGLING:
        yield (
            f"This is the fastest way, with up to {count(heaviest, 'credit')} a term. With your "
            f"grades so far, consider a plan of at most {steady:g} a term."
        )
    needed = max((program.credits or 0 for program in transcript.programs), default=0)
    spare = review.finished.credits_earned + review.finished.credits_pending - needed
    slack = transcript.catalog.institution.default_credits
    if spare > slack and any(least <= x.credits < least + slack for x in regular[:-1] if least):
        yield (
            f"Terms are filled to the full-time {count(least, 'credit')} even where the "
            "requirements need less. A part-time plan may have fewer courses."
        )
