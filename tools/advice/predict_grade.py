"""How a student is likely to do in one course."""

import math

from pydantic import BaseModel

from data.catalog import Catalog
from data.codes import with_title
from data.grading import Status
from data.records import Attempt
from models.degree.eligibility import Eligibility
from models.degree.reasons import explain
from models.degree.transcript import Transcript
from models.grades.bands import status_band
from models.grades.forecast import Basis, Contribution, Forecast, Method
from models.grades.predictor import GradePredictor
from models.grades.preparation import latest_attempts, preparation
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_NAMES = {"cf": "CF grader", "holistic": "Holistic regressor"}
_BASES: dict[Basis, str] = {
    "cohort": "{count:,} past grades in {code}",
    "published": "{count:,} published grades in {code}",
    "similar_courses": "the grades of courses like {code}, which has too few of its own",
    "own_grades": "an assumed average for {code}",
    "nothing": "an assumed average for {code}",
}


class GradeArguments(Arguments):
    course: str
    """A course code."""
    term: str | None = None
    """When it would be taken. Next term if left out, or this term for a course in progress."""
    method: Method = "default"
    """`cf` for the CF grader alone, `holistic` for the holistic regressor alone."""


class GradePart(BaseModel):
    name: str
    value: float
    course: str | None = None
    """The student's own past course, where the part comes from one."""
    evidence: str


class GraderView(BaseModel):
    predicted: float | None = None
    grade: str | None = None
    status: str
    """The status band, or why this grader has no prediction."""


class GradePrediction(Result):
    course: str
    title: str
    term: str
    method: Method
    views: dict[str, GraderView]
    """What each method predicts."""
    predicted: float | None = None
    """In grade points, like `low` and `high`, between which 80% of such grades fall."""
    low: float | None = None
    high: float | None = None
    grade: str | None = None
    """`predicted` as the institution writes it, like `low_grade` and `high_grade`."""
    low_grade: str | None = None
    high_grade: str | None = None
    pass_chance: float | None = None
    status: str | None = None
    evidence_count: int = 0
    """How many other people's grades in this course it rests on."""
    own_grades: int = 0
    basis: Basis | None = None
    rests_on: str = ""
    contributions: list[GradePart] = []
    """They add up to `predicted`."""
    prepare: list[str] = []
    popular: list[str] = []
    """With `highest_average`, what the CF grader offers a student who has no grades."""
    highest_average: list[str] = []

    def cards(self) -> list[Card]:
        if self.grade is None:
            lists = {"Most taken": self.popular, "Highest average": self.highest_average}
            return [
                Card(title=name, text=", ".join(codes)) for name, codes in lists.items() if codes
            ]
        facts = {"Predicted": self.grade, "80% range": f"{self.low_grade} to {self.high_grade}"}
        if self.pass_chance is not None:
            facts["Chance of passing"] = f"{self.pass_chance:.0%}"
        facts |= {"Status band": str(self.status), "Rests on": self.rests_on}
        facts |= {
            name: self.views[key].grade or self.views[key].status for key, name in _NAMES.items()
        }
        text = " ".join(self.prepare)
        return [
            Card(title=self.course, subtitle=self.title, text=text, facts=facts, course=self.course)
        ]


def _views(catalog: Catalog, forecast: Forecast) -> dict[str, GraderView]:
    def view(points: float, otherwise: str = "Not enough data") -> GraderView:
        if math.isnan(points):
            return GraderView(status=otherwise)
        label, band = (
            catalog.institution.grades.label(points),
            status_band(points, catalog.institution),
        )
        return GraderView(predicted=points, grade=label, status=band)

    studied = forecast.already_studied[0]
    return {
        "default": view(float(forecast.predicted[0])),
        "cf": view(math.nan, "Already studied") if studied else view(float(forecast.cf[0])),
        "holistic": view(float(forecast.holistic[0])),
    }


def _reasons(contributions: list[Contribution], standings: dict[str, float]) -> str:
    """The student's own grades that move the prediction most, each way."""
    # A weight can be negative, and a good grade that counts against one is no reason to quote.
    own = [x for x in contributions if x.course and x.value * standings.get(x.course, 0) > 0]
    largest = max((abs(part.value) for part in own), default=0)
    sentences: list[str] = []
    for direction, sign in (("In your favour", 1), ("Against that", -1)):
        if part := next((each for each in own if sign * each.value > largest / 4), None):
            lead = direction if sentences or sign > 0 else "Holding it down"
            sentences.append(f"{lead}: y{part.evidence[1:]}")
    return " ".join(sentences)


def _notes(forecast: Forecast, code: str, earlier: Attempt | None) -> list[str]:
    notes = ["This is for those who finish the course. Preparation and effort move it."]
    if forecast.basis(code) in ("own_grades", "nothing"):
        notes.append("No other grades are known here, so this is a rough guess.")
    elif not forecast.calibrated:
        notes.append("There are too few transcripts here to check this range against.")
    if earlier and earlier.status is Status.IN_PROGRESS:
        notes.append(
            f"You are taking {earlier.course} now; your marks so far are not part of this."
        )
    return notes


def _summary(result: GradePrediction, reasons: str, earlier: Attempt | None) -> str:
    sentences = []
    if earlier and earlier.status in (Status.PASSED, Status.CREDIT):
        grade = f" ({earlier.grade})" if earlier.grade else ""
        sentences.append(f"You already have {earlier.course}{grade}, so this is for a retake.")
    opening = (
        f"The {_NAMES[result.method]} alone predicts" if result.method in _NAMES else "I expect"
    )
    named = with_title(result.course, result.title)
    span = " to ".join(dict.fromkeys(map(str, (result.low_grade, result.high_grade))))
    answer = f"{opening} about {result.grade} in {named}; the likely range (80%) is {span}"
    if result.pass_chance is not None:
        answer += f", and the chance of passing is about {result.pass_chance:.0%}"
    sentences += [f"{answer}.", reasons, f"This rests on {result.rests_on}."]
    return " ".join(filter(None, [*sentences, result.prepare[0]]))


@tool()
def predict_grade(context: Context, arguments: GradeArguments) -> GradePrediction:
    """How is the student likely to do in a course, and what should they prepare?"""
    catalog, record, method = context.catalog, context.record, arguments.method
    course, calendar, scale = (
        catalog.course(arguments.course),
        catalog.calendar,
        catalog.institution.grades,
    )
    code, predictor = course.code, context.model(GradePredictor)
    earlier = latest_attempts(catalog, record).get(catalog.canonical(code))
    taking = earlier is not None and earlier.status is Status.IN_PROGRESS
    term = calendar.current if taking and not arguments.term else calendar.resolve(arguments.term)
    forecast = predictor.forecast(record, [code], term)
    views = _views(catalog, forecast)
    view = views[method]
    result = GradePrediction(
        summary="",
        course=code,
        title=course.title,
        term=calendar.label(term),
        method=method,
        views=views,
    )
    result.status = view.status
    if view.predicted is None:
        result.summary = (
            f"The {_NAMES[method]} has no prediction for {code}: {view.status.lower()}."
        )
        result.declined = True
        if method == "cf" and not forecast.own_grades:
            result.popular, result.highest_average = predictor.starter_lists()
        if result.popular:
            result.summary += (
                f" With no grades of yours to go on, it lists the most taken courses "
                f"({', '.join(result.popular[:3])} and others) and the best graded. These lists "
                "take no account of prerequisites or of your degree."
            )
        return result

    result.predicted, result.grade = view.predicted, view.grade
    # The published graders give no range of their own, so theirs is the default's, moved.
    move, (bottom, top) = view.predicted - float(forecast.predicted[0]), scale.bounds
    result.low = max(bottom, float(forecast.low[0]) + move)
    result.high = min(top, float(forecast.high[0]) + move)
    result.low_grade, result.high_grade = scale.label(result.low), scale.label(result.high)
    result.basis, result.own_grades = forecast.basis(code), forecast.own_grades
    result.evidence_count = int((forecast.neighbours if method == "cf" else forecast.evidence)[0])
    others = (
        "the grades of the {count} students most like you"
        if method == "cf"
        else _BASES[result.basis]
    )
    yours = f"{result.own_grades} of your own" if result.own_grades else "none of your own yet"
    result.rests_on = f"{others.format(count=result.evidence_count, code=code)}, and {yours}"
    parts = forecast.contributions(code, method)
    result.contributions = [GradePart.model_validate(part, from_attributes=True) for part in parts]
    standings = predictor.standings(record)
    result.prepare = preparation(catalog, record, code, standings, forecast.contributions(code))
    result.notes = _notes(forecast, code, earlier)
    if not taking and (missing := explain(Eligibility(context.derived(Transcript)), code)).missing:
        result.prepare.insert(0, f"First meet its rules: {missing.sentence}")

    if method == "default":
        result.pass_chance = float(forecast.passing[0])
    result.summary = _summary(result, _reasons(parts, standings), earlier)
    return result
