"""What to take next. Rules filter, models score, and one sum of named parts orders."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from pydantic import BaseModel, Field

from data.codes import with_title
from data.errors import InvalidInputError, UnavailableError
from data.prose.wording import listed
from data.recommendations import Part, Scored, ShownList
from models.complexity.levels import Level
from models.complexity.rater import ComplexityRater
from models.degree.eligibility import StatusName
from models.degree.transcript import Transcript
from models.degree.wording import count
from models.grades.predictor import GradePredictor
from models.ranking.advice import Method, one_model, scored
from models.ranking.ledger import Ledger
from models.ranking.ranker import CourseRanker
from models.ranking.scoring import Models, Scoring
from models.ranking.screening import Bar, Screen
from models.ranking.slate import choose
from models.ranking.wishes import stated_wishes
from models.search.courses import course_shelf
from tools.actions.show_profile import own_profile
from tools.context import Context
from tools.course_filters import CourseFilters, Selection, filter_courses, matching, relevance
from tools.course_listing import named
from tools.declaration import tool
from tools.results import Card, Result

_RUNNERS_UP = 5
_NAMED_IN_SUMMARY = 5
_ALL_CLOSED = "Every course is on your record already, or closed to you."


class RecommendationArguments(CourseFilters):
    limit: int = Field(default=5, ge=1, le=50)
    """How many to list."""
    method: Method = "default"
    """One model in place of the sum of parts. The rules and filters still apply."""


class Backup(BaseModel):
    course: str
    title: str
    reason: str


class Recommendation(BaseModel):
    course: str
    title: str
    credits: float
    status: StatusName
    """Eligibility: never `no`. `cautions` says what anything but `yes` depends on."""
    required: bool
    requirements: list[str]
    """The unmet requirements that it advances."""
    score: float
    """The sum of `parts`."""
    parts: list[Part]
    reason: str
    cautions: list[str]
    grade_range: str
    predicted: float | None
    low: float | None
    high: float | None
    complexity: Level
    views: dict[str, str]
    """What each model makes of it, or why it cannot say."""
    backup: Backup | None
    """What to take if this one is full."""


class Recommendations(Result):
    term: str = ""
    method: Method = "default"
    items: list[Recommendation] = []
    list_id: int | None = None

    def cards(self) -> list[Card]:
        return [_card(item) for item in self.items]


def _card(item: Recommendation) -> Card:
    facts = {
        "Likely grade": item.grade_range,
        "Check": " ".join(item.cautions),
        "Backup": with_title(item.backup.course, item.backup.title) if item.backup else "",
    }
    status = {"conditional": "conditional", "unknown": "ask first"}.get(item.status)
    return Card(
        title=f"{item.course} {item.title}".strip(),
        subtitle=f"{count(item.credits, 'credit')}, {item.complexity} complexity",
        text=item.reason,
        facts={name: value for name, value in facts.items() if value},
        badges=[badge for badge in ("required" * item.required, status) if badge],
        course=item.course,
    )


def _item(scoring: Scoring, at: int, found: Scored, backup: Scored | None) -> Recommendation:
    code, forecast, span = found.id, scoring.forecast, scoring.grade_range(at)
    need = scoring.needs.of[code]
    predicted, low, high = (
        round(float(values[at]), 2) if span else None
        for values in (forecast.predicted, forecast.low, forecast.high)
    )
    return Recommendation(
        **found.model_dump(include={"title", "score", "parts", "reason", "views"}),
        course=code,
        credits=scoring.catalog.credits(code),
        status=scoring.screen.eligibility.verdict(code).status,
        required=need.required,
        requirements=list(dict.fromkeys(each.requirement for each in need.advances)),
        cautions=[*found.conditions, *scoring.preparation(code)],
        grade_range=span,
        predicted=predicted,
        low=low,
        high=high,
        complexity=scoring.models.rater.level(code),
        backup=Backup(course=backup.id, title=backup.title, reason=backup.reason)
        if backup
        else None,
    )


def _screen(context: Context, arguments: CourseFilters) -> Screen:
    """A list is for one term, which is the first of several."""
    calendar = context.catalog.calendar
    asked = [arguments.term] if arguments.term else arguments.terms
    when = min(map(calendar.resolve, asked), default=calendar.next)
    if when < calendar.current:
        raise InvalidInputError(
            f"{calendar.label(when)} is over. Ask about {calendar.label(calendar.next)} or later."
        )
    return Screen(context.derived(Transcript), when, when == calendar.current)


def _without_dislikes(
    context: Context, arguments: CourseFilters, screen: Screen, selection: Selection
) -> None:
    """A standing dislike gives way to a degree requirement, and to asking for the thing itself."""
    dislikes = context.record.profile.dislikes
    if dislikes and not (selection.topic or arguments.subjects or arguments.like):
        shelf = course_shelf(context.campus.space)
        barred = set[str]().union(*map(shelf.touching, dislikes))
        barred -= screen.named
        selection.keep(lambda code: code not in barred, after=f"without {listed(dislikes, 'or')}")


def _near_misses(screen: Screen, codes: list[str], most: int) -> list[str]:
    """Why the best fits are not on the list, where that could change."""
    later = (x for x in codes if screen.bar(x) in (Bar.PREREQUISITE, Bar.NOT_RUNNING))
    running = (x for x in later if screen.offerings.next_run(x, screen.term) is not None)
    catalog, distinct = screen.catalog, dict[str, str]()
    for code in islice(running, 4 * most):
        main = catalog.canonical(code)
        distinct[main] = main if code == main else distinct.get(main, code)
    return [
        str(screen.why_closed(code)).replace(code, named(catalog.courses[code]), 1)
        for code in list(distinct.values())[:most]
    ]


def _standing_notes(
    scoring: Scoring, items: list[Recommendation], arguments: CourseFilters
) -> Iterator[str]:
    """What an advisor would raise besides the list."""
    screen, shown = scoring.screen, {item.course for item in items}
    mending = (x for x in scoring.steps if x.kind != "advance" and x.course not in shown)
    yield from [x.reason for x in mending if x.kind != "repeat" or x.course in screen.named][:3]
    for code in screen.audit.required:
        if code in screen.catalog.courses and screen.bar(code) is Bar.DISMISSED:
            yield f"You turned down {code}, but your degree requires it."
    unshown = [x for x in scoring.codes if scoring.needs.of[x].required and x not in shown]
    if unshown:
        yield f"Also required, and open to you: {listed(unshown)}."
    if arguments.avoid or arguments.complexity:
        needed = screen.open(filter(screen.catalog.courses.__contains__, screen.audit.required))
        if hidden := [code for code in needed if code not in scoring.codes]:
            yield f"This leaves out {listed(hidden)}, which your degree still requires."
    demanding = [
        item.course
        for item in items[:_NAMED_IN_SUMMARY]
        if item.complexity == "high" or scoring.preparation(item.course)
    ]
    if len(demanding) > 2 and not (arguments.topic or arguments.like or arguments.subjects):
        yield (
            f"These are choices, not a schedule: {listed(demanding)} would all be demanding, so "
            "ask me to check a combination before you take them together."
        )
    if not screen.audit.programs and screen.catalog.programs:
        yield "No major of yours is on file, so degree requirements play no part in this list."


def _summary(items: list[Recommendation], term: str, selection: Selection, method: Method) -> str:
    first, *rest = (with_title(item.course, item.title) for item in items[:_NAMED_IN_SUMMARY])
    among = f", among {selection.in_words()}," if selection.narrowed else ""
    by = "" if method == "default" else f", going by the {method} method alone"
    reason = items[0].reason.removeprefix(f'It is about "{selection.topic}".').strip()
    if len(items) > _NAMED_IN_SUMMARY:
        rest.append(f"{len(items) - _NAMED_IN_SUMMARY} more")
    sentences = (
        f"{selection.caveat}For {term}{among} I would start with {first}{by}.",
        reason,
        *items[0].cautions[:1],
        f"After that: {listed(rest)}." if rest else "",
    )
    return " ".join(filter(None, sentences))


def advise(
    context: Context, arguments: RecommendationArguments
) -> tuple[Recommendations, ShownList | None]:
    """The answer, and the list to store if it is shown."""
    campus, method = context.campus, arguments.method
    models = Models(
        campus.space,
        context.model(CourseRanker),
        context.model(GradePredictor),
        context.model(ComplexityRater),
    )
    screen = _screen(context, arguments)
    term = context.catalog.calendar.label(screen.term)
    # The screen applies the term, and can then say that a course waits for another one.
    in_term = arguments.model_copy(update={"term": term, "terms": []})
    selection = filter_courses(context, in_term, any_term=True)
    _without_dislikes(context, arguments, screen, selection)
    sought = selection.in_words() if selection.narrowed else ""
    match = relevance(context, arguments, selection)
    fitting = list(matching(context, match)) if match else selection.codes
    codes = screen.open(fitting)
    if match and len(codes) < 2 * arguments.limit:
        # The closest of what is open, where the closest of all are mostly closed.
        nearer = relevance(context, arguments, selection, among=screen.open(selection.codes))
        if nearer and (arguments.like or nearer.plainly[nearer.about].any()):
            match, codes = nearer, list(matching(context, nearer))

    def nothing(summary: str) -> tuple[Recommendations, None]:
        answer = Recommendations(summary=summary, term=term, method=method, declined=True)
        return answer.model_copy(update={"notes": selection.notes}), None

    if not codes:
        empty = f"I found no {sought or 'courses'} that I can recommend to you for {term}."
        closed = map(screen.why_closed, fitting[:2]) if sought else [_ALL_CLOSED]
        misses = _near_misses(screen, fitting, 2) or closed
        return nothing(" ".join([empty, *filter(None, misses)]))
    scoring = Scoring(models, screen, codes, own_profile(context).profile)
    if method == "default":
        like = context.catalog.course(arguments.like).code if arguments.like else ""
        signals = scoring.signals(stated_wishes(scoring, match, like))
    else:
        try:
            signals = [one_model(scoring, method, campus.settings.seed)]
        except UnavailableError as lack:
            return nothing(str(lack))

    total = np.sum([each.values for each in signals], axis=0)
    slate = choose(scoring, total, arguments.limit, vary=method == "default")
    best = np.argsort(-total, kind="stable")[: arguments.limit + _RUNNERS_UP].tolist()
    wanted = dict.fromkeys(at for at in (*slate.picks, *best, *slate.backups) if at is not None)
    found = {at: scored(scoring, signals, at) for at in wanted}
    items = [
        _item(scoring, at, found[at], None if backup is None else found[backup])
        for at, backup in zip(slate.picks, slate.backups, strict=True)
    ]
    notes = [*selection.notes, *_standing_notes(scoring, items, arguments)]
    if arguments.required:
        notes += [f"Not open yet: {x}" for x in _near_misses(screen, fitting, 4)]
    elif match:
        notes += [f"Also a close fit, but {x}" for x in _near_misses(screen, fitting[:3], 2)]
    if any(screen.offerings.basis(item.course, screen.term) == "projected" for item in items):
        notes.append(f"{term} is projected from past terms, not yet confirmed.")
    shown = ShownList(
        tool="recommend_courses",
        arguments=arguments.model_dump(exclude_defaults=True),
        items=[found[at] for at in slate.picks],
        runners_up=[each for at, each in found.items() if at not in slate.picks],
        context={
            "left_out": slate.displaced,
            "ledger": Ledger.of(screen, codes, signals, sought).model_dump(mode="json"),
        },
    )
    summary = _summary(items, term, selection, method)
    notes = list(dict.fromkeys(notes))
    return Recommendations(
        summary=summary, notes=notes, term=term, method=method, items=items
    ), shown


@tool()
def recommend_courses(context: Context, arguments: RecommendationArguments) -> Recommendations:
    """What should the student take? By topic, subject, level, requirement, term or complexity,
    less any exclusions."""
    answer, shown = advise(context, arguments)
    answer.list_id = None if shown is None else context.remember(shown)
    return answer
