"""The next-level path of method 4: a step up, a repeat, or consolidation first."""

from pydantic import BaseModel, Field

from data.prose.wording import listed
from models.complexity.levels import Level
from models.complexity.next_level import Kind, Progression, Step
from models.complexity.rater import ComplexityRater
from models.complexity.streams import Streams
from models.degree.offerings import offerings
from models.degree.transcript import Transcript
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_BADGES = {
    "finish": "Finish the retake",
    "repeat": "Repeat",
    "consolidate": "Consolidate first",
    "advance": "Step up",
}
_CONDITIONS = {
    "conditional": "Open once your current courses are passed, or with its corequisite",
    "unknown": "A person needs to check one of its conditions",
}
_IN_SUMMARY = 4


class NextLevelArguments(Arguments):
    course: str | None = None
    """The course to follow on from. Without it, every stream on the record."""
    retake: bool = False
    """Whether the question is about repeating a course, which the summary then answers first."""
    limit: int = Field(default=6, ge=1, le=50)
    exclude: list[str] = []
    """Course codes to leave out."""


class NextLevelItem(BaseModel):
    course: str
    title: str
    kind: Kind
    after: str
    reason: str
    leads_to: str | None
    status: str | None
    """Eligibility next term; null where there is nothing to enrol in, or no student."""
    complexity: Level
    next_offered: str | None


class NextLevel(Result):
    items: list[NextLevelItem]
    path: list[str] = []
    """The main line of the stream, from the course that was asked about."""

    def cards(self) -> list[Card]:
        return [
            Card(
                title=item.course,
                subtitle=item.title,
                text=item.reason,
                facts={"Complexity": item.complexity}
                | ({"Next runs": item.next_offered} if item.next_offered else {})
                | ({"Entry": _CONDITIONS[item.status]} if item.status in _CONDITIONS else {}),
                badges=[_BADGES[item.kind]],
                course=item.course,
            )
            for item in self.items
        ]


def _stream_in_words(path: list[str]) -> str:
    if len(path) < 2:
        return f"I found no course that carries on from {path[0]}."
    return f"{path[0]} leads to {path[1]}" + (f" and on to {path[2]}." if path[2:] else ".")


def _for_anyone(streams: Streams, code: str) -> list[Step]:
    links = streams.following(code)
    return [Step(each.course, code, "advance", f"{each.course} {each.why}.") for each in links]


def _for_student(progression: Progression, path: list[str]) -> tuple[list[Step], list[str]]:
    """The steps from the student's own place on the path, and what to say about that place."""
    taken, code = progression.transcript.taken, path[0]
    begun, said = taken | progression.setbacks.keys(), []
    if code not in begun:
        steps = [
            each for each in _for_anyone(progression.streams, code) if each.course not in taken
        ]
        return progression.mending(code) or steps, [f"You have not taken {code} yet."]
    while (
        path[1:]
        and path[1] in begun
        and not (code in progression.setbacks or code in progression.weak)
    ):
        path, code = path[1:], path[1]
        said = [f"You have reached {code}."]
    steps = progression.after(code)
    if path[1:] and path[1] not in begun:
        steps = [*progression.mending(path[1]), *steps]
        if not progression.eligibility.verdict(path[1]):
            said.append(f"{path[1]} has other conditions that you do not meet yet.")
    return list({step.course: step for step in steps}.values()), said


def _advice(steps: list[Step]) -> list[str]:
    mending = [step.reason for step in steps if step.kind != "advance"]
    rising = [step for step in steps if step.kind == "advance"]
    if mending or not rising:
        also = [f"You can step up to {listed([x.course for x in rising[:3]])}."] if rising else []
        return mending[:_IN_SUMMARY] + also
    others = [f"Also open: {listed([x.course for x in rising[1:3]])}."] if rising[1:] else []
    return [f"Your next step up is {rising[0].course}.", rising[0].reason, *others]


def _no_need_to_repeat(context: Context, codes: list[str]) -> list[str]:
    if not codes:
        return ["Nothing on your record needs repeating."]
    credit = context.derived(Transcript).passed.get(codes[0]) if context.selected else None
    grade = f" with {credit.attempt.grade}" if credit and credit.attempt.grade else ""
    return [f"You passed {codes[0]}{grade}, so I see no need to repeat it."] if credit else []


@tool(student="optional")
def suggest_next_level(context: Context, arguments: NextLevelArguments) -> NextLevel:
    """What follows this course, or should I repeat it? Without a course: for the whole record."""
    catalog, rater = context.catalog, context.model(ComplexityRater)
    path = rater.streams.path(catalog.course(arguments.course).code, 6) if arguments.course else []
    said: list[str] = []
    if not path:
        steps = Progression(catalog, context.record, rater.streams).overall()
    elif context.selected:
        steps, said = _for_student(Progression(catalog, context.record, rater.streams), path)
    else:
        steps = _for_anyone(rater.streams, path[0])
    unwanted = {course.code for course in map(catalog.find, arguments.exclude) if course}
    steps = [step for step in steps if step.course not in unwanted][: arguments.limit]
    advice = _advice([step for step in steps if step.status or step.kind != "advance"])
    if path and steps and steps[0].kind != "advance":
        sentences = [*advice, _stream_in_words(path)]
    elif path:
        sentences = [_stream_in_words(path), *said, *advice]
    else:
        sentences = advice or [
            "Nothing on your record leads on to a course that is open to you yet.",
            "Ask what to take next for a place to start.",
        ]
    if arguments.retake and all(step.kind == "advance" for step in steps):
        sentences[:0] = _no_need_to_repeat(context, path[:1])

    def item(step: Step) -> NextLevelItem:
        term = offerings(catalog).next_run(step.course, catalog.calendar.next)
        dated = term is not None and step.kind != "finish" and not catalog.offerings.is_empty()
        return NextLevelItem(
            **vars(step),
            title=catalog.courses[step.course].title,
            complexity=rater.level(step.course),
            next_offered=catalog.calendar.label(term) if term and dated else None,
        )

    notes = []
    if any(step.kind == "consolidate" and step.course == step.after for step in steps):
        replaces = catalog.institution.retakes == "replace"
        effect = "replaces the earlier grade" if replaces else "is averaged with the earlier grade"
        notes.append(f"Retaking a passed course earns no more credit, and the new grade {effect}.")
    return NextLevel(
        summary=" ".join(sentences), items=list(map(item, steps)), path=path[:4], notes=notes
    )
