"""What a grade, a dropped course, a retake or another program would change."""

import math
from typing import Literal

from pydantic import BaseModel, Field

from data.errors import InvalidInputError
from data.prose.wording import listed
from data.storage.plans import load_plan
from models.degree.audit import Audit, Progress
from models.degree.eligibility import Eligibility
from models.degree.review import review_plan
from models.degree.scenarios import extreme_grade, grade_reaching, supposing, target
from models.degree.transcript import Transcript
from models.degree.wording import count, needed_for, rounded
from tools.context import Context
from tools.declaration import tool
from tools.degree.graduation import graduation, shift_in_words, terms_between
from tools.degree.programs import declaring, find_program, low_gpas
from tools.results import Arguments, Card, Result

Grades = dict[str, str | None]
"""By course; None for one that is dropped."""

_MOST_NAMED = 5


class WhatIfArguments(Arguments):
    course: str | None = None
    grade: str | None = None
    """The grade supposed in `course`. For a retake, the top grade if left out."""
    change: Literal["grade", "fail", "drop", "retake"] = "grade"
    """What happens to `course`."""
    grades: dict[str, str] = Field(default={}, max_length=20)
    """Several supposed grades at once: code to grade."""
    program: str | None = None
    """A major to switch to, or a minor to add."""
    keep_current: bool = False
    """Adds `program` as a second major instead of switching."""
    target_gpa: float | None = None
    """A GPA to reach; the answer is the grades that it takes."""


class Position(BaseModel):
    gpa: float | None
    credits_earned: float
    credits_in_progress: float
    programs: list[str]
    graduation: str | None
    """The earliest; None with no program, or where no plan completes it."""


class RequirementChange(BaseModel):
    name: str
    program: str
    before: Progress | None
    """None for a requirement of a new program."""
    after: Progress
    left: str
    credits_added: float


class GpaTarget(BaseModel):
    gpa: float
    credits: float
    """Those in progress, or else a full next term."""
    needed_average: float
    needed_grade: str | None
    """The lowest grade that is enough in every course; None where none is."""
    reachable: bool
    """Within that one term."""
    credits_at_top_grade: int | None


class WhatIfResult(Result):
    gpa: float | None
    """After the change, like `credits_earned`."""
    credits_earned: float
    before: Position
    after: Position
    terms_added: int | None = None
    requirements: list[RequirementChange] = []
    """Those that change."""
    blocked: list[str] = []
    """Courses that the student could have taken next term and then could not."""
    target: GpaTarget | None = None

    def cards(self) -> list[Card]:
        def card(title: str, at: Position) -> Card:
            facts = {
                "GPA": "" if at.gpa is None else f"{at.gpa:.2f}",
                "Credits earned": f"{at.credits_earned:g}",
                "Programs": ", ".join(at.programs),
                "Earliest graduation": at.graduation or "",
            }
            return Card(title=title, facts={name: value for name, value in facts.items() if value})

        if self.before == self.after:
            return []
        left = {each.name: each.left for each in self.requirements if each.left}
        cards = [card("Now", self.before), card("Then", self.after)]
        return cards + ([Card(title="Left to take", facts=left)] if left else [])


@tool()
def what_if(context: Context, arguments: WhatIfArguments) -> WhatIfResult:
    """What if I get this grade, fail, drop or retake a course, or change major or add a minor?
    What grades do I need for a GPA? Nothing is changed."""
    now, calendar = context.derived(Transcript), context.catalog.calendar
    grades = _grades(now, arguments)
    if not (grades or arguments.program or arguments.target_gpa is not None):
        raise InvalidInputError(
            "Say what to suppose: a course and grade, a program or a target GPA."
        )
    start, premises = now, [_premise(now, code, grade) for code, grade in grades.items()]
    if arguments.program:
        program = find_program(now, arguments.program, new=True)
        start = declaring(now, program, arguments.keep_current)
        verb = "add" if len(start.programs) > len(now.programs) > 0 else "switch to"
        verb = "stay in" if start is now else verb if now.programs else "declare"
        premises.append(f"{verb} {program.name}")
    then = supposing(start, grades)
    # Next term's courses must not count as passed before next term is planned.
    this_term = supposing(start, {code: x for code, x in grades.items() if code in now.pending})
    failing = {
        code: calendar.next for code in grades if code not in then.taken | now.pending.keys()
    }
    ends = (graduation(now), graduation(this_term, failing)) if premises else (None, None)
    result = WhatIfResult(
        summary="",
        gpa=rounded(then.gpa),
        credits_earned=then.credits_earned,
        before=_position(now, ends[0]),
        after=_position(then, ends[1]),
        terms_added=terms_between(now, ends[0], ends[1]) if ends[0] and ends[1] else None,
        requirements=_changes(now, then),
        blocked=_blocked(now, this_term, grades),
    )
    sentences = _consequences(result, premises, bool(arguments.program)) if premises else []
    sentences[1:1] = _load_left(now, grades)
    if arguments.target_gpa is not None:
        result.target, sentence = _target(then, arguments.target_gpa)
        sentences.append(sentence)
    result.summary = " ".join(sentences)
    result.notes = _cautions(context, this_term, then, grades)
    return result


def _grades(now: Transcript, arguments: WhatIfArguments) -> Grades:
    catalog, scale = now.catalog, now.catalog.institution.grades
    grades: Grades = {catalog.course(x).code: scale.read(y) for x, y in arguments.grades.items()}
    if "" in grades.values():
        raise InvalidInputError("Give a grade for each course.")
    if not arguments.course:
        if arguments.grade or arguments.change != "grade":
            raise InvalidInputError("Say which course you mean.")
        return grades
    code = catalog.course(arguments.course).code
    if arguments.change == "drop":
        if code not in now.pending:
            raise InvalidInputError(f"You are not taking {code} now, so there is nothing to drop.")
        return grades | {code: None}
    if arguments.change == "fail":
        return grades | {code: extreme_grade(scale, best=False)}
    if not arguments.grade and arguments.change != "retake":
        raise InvalidInputError(f"Say what to suppose for {code}: a grade, failing or dropping it.")
    return grades | {code: scale.read(arguments.grade or extreme_grade(scale, best=True))}


def _premise(now: Transcript, code: str, grade: str | None) -> str:
    scale = now.catalog.institution.grades
    if grade is None:
        return f"drop {code}"
    failed = grade == extreme_grade(scale, best=False)
    if code in now.pending:
        return f"fail {code}" if failed else f"get {grade} in {code}"
    tried = any(each.course in now.catalog.twins(code) for each in now.attempts)
    return f"{'retake' if tried else 'take'} {code} and {'fail it' if failed else f'get {grade}'}"


def _position(transcript: Transcript, end: int | None) -> Position:
    return Position(
        gpa=rounded(transcript.gpa),
        credits_earned=transcript.credits_earned,
        credits_in_progress=transcript.credits_pending,
        programs=[program.name for program in transcript.programs],
        graduation=None if end is None else transcript.catalog.calendar.label(end),
    )


def _changes(now: Transcript, then: Transcript) -> list[RequirementChange]:
    before = {(x.program.code, y.name): y for x in Audit(now).programs for y in x.requirements}
    return [
        RequirementChange(
            name=found.name,
            program=each.program.code,
            before=old.status if old else None,
            after=found.status,
            left=found.left,
            credits_added=found.credits_left - (old.credits_left if old else 0),
        )
        for each in Audit(then).programs
        for found in each.requirements
        for old in [before.get((each.program.code, found.name))]
        if old is None or (old.status, old.left) != (found.status, found.left)
    ]


def _blocked(now: Transcript, then: Transcript, grades: Grades) -> list[str]:
    """Those that the degree names come first."""
    before, after, audit = Eligibility(now), Eligibility(then), Audit(now)
    later = {now.catalog.canonical(x) for code in grades for x in now.catalog.unlocks.get(code, ())}
    lost = [x for x in later - now.taken if before.verdict(x) and not after.verdict(x)]

    def importance(code: str) -> tuple[int, str]:
        return -max((1 + x.named + x.required for x in audit.advances(code)), default=0), code

    return sorted(lost, key=importance)


def _consequences(result: WhatIfResult, premises: list[str], new_program: bool) -> list[str]:
    before, after, effects = result.before, result.after, []
    if after.gpa is not None and after.gpa != before.gpa:
        change = "is" if before.gpa is None else f"goes from {before.gpa:.2f} to"
        effects.append(f"your GPA {change} {after.gpa:.2f}")
    elif after.gpa is not None and not new_program:
        effects.append(f"your GPA stays at {after.gpa:.2f}")
    if result.terms_added:
        shift = f"{shift_in_words(result.terms_added)} than {before.graduation}"
        effects.append(f"your earliest graduation is {after.graduation}, {shift}")
    elif after.graduation:
        effects.append(
            f"you can {'still ' * bool(before.graduation)}graduate in {after.graduation}"
        )
    elif new_program or before.graduation:
        effects.append("no plan completes your requirements without an advisor's exception")
    sentences = [f"If you {listed(premises)}, {' and '.join(effects) or 'you still have no GPA'}."]
    left = [each for each in result.requirements if each.left]
    if left and new_program:
        words = [needed_for(each.left, each.name) for each in left[:_MOST_NAMED]]
        more = "; and more" if len(left) > _MOST_NAMED else ""
        sentences.append(f"You would need {'; '.join(words)}{more}.")
    elif short := [each.name for each in left if each.credits_added > 0]:
        sentences.append(f"You would have to make it up for {listed(short)}.")
    if blocked := result.blocked:
        others = len(blocked) - _MOST_NAMED
        names = blocked[:_MOST_NAMED] + ([count(others, "other course")] if others > 0 else [])
        sentences.append(f"Next term you could not take {listed(names, 'or')}.")
    return sentences


def _load_left(now: Transcript, grades: Grades) -> list[str]:
    dropped = sum(now.pending[x].attempt.credits for x, grade in grades.items() if grade is None)
    if not dropped:
        return []
    load = sum(each.attempt.credits for each in now.credits if each.pending) - dropped
    least, left = now.catalog.institution.credits_per_term.min, count(load, "credit")
    if load >= least:
        return [f"You would still be full-time, with {left}."]
    return [
        f"You would have {left} this term, below the full-time {least:g}. "
        "That can affect aid or a visa: ask before you drop."
    ]


def _target(transcript: Transcript, gpa: float) -> tuple[GpaTarget, str]:
    scale = transcript.catalog.institution.grades
    bottom, top = scale.bounds
    if not bottom <= gpa <= top:
        raise InvalidInputError(f"A GPA here runs from {bottom:g} to {top:g}.")
    needed = target(transcript, gpa)
    grade = grade_reaching(scale, needed.average)
    further = (
        None if needed.further_credits is None else math.ceil(round(needed.further_credits, 6))
    )
    shown = GpaTarget(
        gpa=gpa,
        credits=needed.credits,
        needed_average=max(bottom, math.ceil(round(100 * needed.average, 6)) / 100),
        needed_grade=grade,
        reachable=grade is not None,
        credits_at_top_grade=further,
    )
    current = "in progress" if transcript.pending else "next term"
    credits = f"{count(needed.credits, 'credit')} {current}"
    if needed.average <= bottom:
        return shown, f"Your GPA stays at {gpa:.2f} or above whatever you get in the {credits}."
    if grade:
        average = f"you need to average {shown.needed_average:.2f} over the {credits}"
        return shown, f"For a GPA of {gpa:.2f} {average}: {grade} in every course would do it."
    best = extreme_grade(scale, best=True)
    text = f"You can't reach {gpa:.2f} in one term: "
    text += f"{best} in all {credits} gives {needed.best_gpa:.2f}."
    if further is not None:
        text += f" It takes {count(further, 'credit')} of straight {best}"
        if needed.over_degree is not None and needed.over_degree <= top:
            text += f", or an average of {needed.over_degree:.2f} over the rest of your degree"
        text += "."
    return shown, text


def _cautions(
    context: Context, this_term: Transcript, then: Transcript, grades: Grades
) -> list[str]:
    now, institution, notes = context.derived(Transcript), context.catalog.institution, []
    if any(grades.get(x.course) and x.points is not None for x in now.attempts):
        replaces = institution.retakes == "replace"
        effect = "replaces the earlier grade" if replaces else "is averaged with the earlier grade"
        notes.append(f"Here a retake {effect}, and the credits count once.")
    notes += [f"Then your {each}" for each in low_gpas(then)]
    with context.database.read() as session:
        saved = load_plan(session, context.catalog, context.record.id).terms
    known = review_plan(now, saved).problems
    if broken := [each for each in review_plan(this_term, saved).problems if each not in known]:
        notes.append(f"It would break your saved plan: {broken[0].text}")
    return notes
