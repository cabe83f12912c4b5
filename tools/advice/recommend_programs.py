"""Which major or minor suits a student, and what it would cost in terms."""

import numpy as np
from pydantic import BaseModel, Field

from data.programs import Program
from data.prose.wording import listed
from models.degree.affinity import Affinity, affinities
from models.degree.audit import Audit
from models.degree.transcript import Transcript
from models.degree.wording import count
from models.embedder import unit
from models.grades.predictor import GradePredictor
from tools.context import Context
from tools.declaration import tool
from tools.degree.graduation import graduation, terms_between
from tools.degree.outlook import leaning
from tools.degree.programs import current_versions, declaring, on_file, titled
from tools.results import Arguments, Card, Result

_INTEREST, _INTEREST_IN_A_TOPIC, _PROGRESS, _GRADES, _EACH_TERM_ADDED = 1.0, 3.0, 0.5, 1.0, -0.1
_MOST_NAMED = 4


class ProgramArguments(Arguments):
    kind: str | None = None
    """`major` or `minor`. Both if left out."""
    topic: str | None = None
    """What the student wants to study or become."""
    limit: int = Field(default=4, ge=1, le=20)


class ProgramPart(BaseModel):
    name: str
    value: float
    evidence: str


class ProgramItem(BaseModel):
    program: str
    name: str
    kind: str
    score: float
    parts: list[ProgramPart]
    """They add up to `score`."""
    counted: list[str]
    """The student's courses that would count."""
    credits_left: float
    graduation: str | None
    """The earliest, with a major in place of the declared one, or a minor added to it."""
    terms_added: int | None
    """Against the earliest graduation in the declared programs."""

    @property
    def cost(self) -> str:
        if self.graduation is None:
            return "no plan completes it without an advisor's exception"
        if self.terms_added is None:
            return f"you could finish it in {self.graduation}"
        if self.terms_added > 0:
            return f"it adds {count(self.terms_added, 'term')}, to {self.graduation}"
        return f"it adds no term: you could graduate in {self.graduation}"

    @property
    def reason(self) -> str:
        strongest = sorted(self.parts, key=lambda part: -part.value)
        return " ".join(part.evidence for part in strongest if part.evidence)


class ProgramList(Result):
    items: list[ProgramItem] = []

    def cards(self) -> list[Card]:
        return [
            Card(
                title=each.name,
                subtitle=each.kind,
                text=each.reason,
                facts={"Credits left": f"{each.credits_left:g}", "Cost": each.cost},
            )
            for each in self.items
        ]


@tool()
def recommend_programs(context: Context, arguments: ProgramArguments) -> ProgramList:
    """Which major or minor suits me, and how many terms would it add?"""
    transcript = context.derived(Transcript)
    programs, kind = current_versions(transcript), (arguments.kind or "").lower().removesuffix("s")
    fits = affinities(transcript, programs)
    interests = _interests(context, fits, arguments.topic)
    scored = [
        (program, fit, _parts(transcript, fit, interest, arguments.topic))
        for program, fit, interest in zip(programs, fits, interests, strict=True)
        if program not in transcript.programs
        and (
            program.kind.lower().removesuffix("s") == kind
            if kind
            else _is_level(transcript, program)
        )
    ]
    if not scored:
        summary = (
            f"There is no other {kind[:40] or 'program'} to suggest. {on_file(context.catalog)}"
        )
        return ProgramList(summary=summary, declined=True)
    scored.sort(key=lambda each: (-sum(part.value for part in each[2]), each[0].code))
    now = graduation(transcript)
    items = [_item(transcript, now, *each) for each in scored[: arguments.limit]]
    items.sort(key=lambda item: -item.score)
    best, notes = items[0], []
    informed = arguments.topic or transcript.attempts or any(interests)
    if informed:
        beside = f"Besides {titled(transcript.programs)}, " if transcript.programs else ""
        verdict = "fits you best" if scored[1:] else f"is the only {kind or 'program'} on file"
        summary = f"{beside}{best.name} {verdict}, and {best.cost}. {best.reason}".strip()
        if others := [each.name for each in items[1:]]:
            summary += f" Next {'is' if len(others) == 1 else 'are'} {listed(others)}."
    else:
        summary = (
            "I know too little about you to rank programs: tell me what you enjoy. "
            f"Among them are {listed([each.name for each in items])}."
        )
    if any(each.graduation for each in items):
        notes.append("Finishing dates assume full terms and that you are admitted to the program.")
    return ProgramList(summary=summary, notes=notes, items=items)


def _is_level(transcript: Transcript, program: Program) -> bool:
    return program.graduate == bool(transcript.graduate)


def _interests(context: Context, fits: list[Affinity], topic: str | None) -> list[float]:
    """Cosines. Before training they would mean embedding the catalogue, so only a topic does it."""
    direction = None
    if topic or context.campus.trained(GradePredictor):
        direction = leaning(context, context.derived(Transcript), [topic] if topic else [])
    if direction is None:
        return [0.0] * len(fits)
    courses = context.campus.space.courses
    return [
        float(unit(np.array([*x.values()], np.float32) @ courses.of(x)) @ direction) if x else 0.0
        for x in (fit.weights for fit in fits)
    ]


def _parts(
    transcript: Transcript, fit: Affinity, interest: float, topic: str | None
) -> list[ProgramPart]:
    weight = _INTEREST_IN_A_TOPIC if topic else _INTEREST
    names = fit.counted[:_MOST_NAMED] + (["others"] if len(fit.counted) > _MOST_NAMED else [])
    counted = f"It would count your {listed(names)}." if names else ""
    parts = [
        ProgramPart(name="interest", value=weight * interest, evidence=""),
        ProgramPart(name="progress", value=_PROGRESS * fit.progress, evidence=counted),
    ]
    if fit.gpa is not None and transcript.gpa is not None:
        bottom, top = transcript.catalog.institution.grades.bounds
        sure = len(fit.counted) / (len(fit.counted) + 2)
        value = _GRADES * sure * (fit.gpa - transcript.gpa) / (top - bottom)
        evidence = (
            f"You average {fit.gpa:.2f} in its courses, against {transcript.gpa:.2f} overall."
        )
        parts.append(ProgramPart(name="grades", value=value, evidence=evidence))
    return parts


def _item(
    transcript: Transcript,
    now: int | None,
    program: Program,
    fit: Affinity,
    parts: list[ProgramPart],
) -> ProgramItem:
    then = declaring(transcript, program)
    end = graduation(then)
    added = terms_between(transcript, now, end) if now and end else None
    if added and added > 0:
        parts = [*parts, ProgramPart(name="terms", value=_EACH_TERM_ADDED * added, evidence="")]
    return ProgramItem(
        program=program.code,
        name=program.name,
        kind=program.kind,
        score=sum(part.value for part in parts),
        parts=parts,
        counted=fit.counted,
        credits_left=next(x for x in Audit(then).programs if x.program == program).credits_left,
        graduation=None if end is None else transcript.catalog.calendar.label(end),
        terms_added=added,
    )
