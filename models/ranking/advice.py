"""A scored course in words, and the methods that rank by one model alone."""

import zlib
from typing import Literal

import numpy as np

from data.errors import UnavailableError
from data.recommendations import Part, Scored
from models.degree import reasons
from models.degree.eligibility import YES
from models.opportunities.signals import Signal
from models.ranking.histories import Array
from models.ranking.scoring import GRADE, INTEREST, NEXT_LEVEL, RANKER, Scoring

Method = Literal["default", "ranker", "sorarec", "holistic", "cf", "popular", "random"]

_NO_COHORT = "too few students' transcripts are on file"
_TWO_GRADES = "it needs at least two different grades of yours"
_NO_PEERS = "too few students like you have a grade in these courses"


def _only(name: str, values: Array | None, lack: str, evidence: str) -> Signal:
    if values is None or np.isnan(values).all():
        raise UnavailableError(f"{name} can't rank these courses: {lack}.")
    # What the method cannot judge goes last.
    known = ~np.isnan(values)
    filled = np.where(known, values, np.nanmin(values) - 1).astype(float)
    return Signal(name, filled, lambda at: evidence if known[at] else f"{name} has no view of it.")


def one_model(scoring: Scoring, method: Method, seed: int) -> Signal:
    """Raises `UnavailableError` where the data does not support the method."""
    if method == "ranker":
        why = "Students with records like yours tend to take it next."
        return _only("The ranker", scoring.likelihood, _NO_COHORT, why)
    if method == "sorarec":
        why = "Its attributes and its students match your profile and your courses."
        return _only("SORARec", scoring.sorarec, _NO_COHORT, why)
    if method == "holistic":
        why = "Its topic is like those in which you got your best grades."
        return _only("The holistic regressor", scoring.holistic, _TWO_GRADES, why)
    if method == "cf":
        why = "Ranked by how the students most like you did in it."
        return _only("The CF grader", scoring.forecast.cf, _NO_PEERS, why)
    if method == "popular":
        enrolment = scoring.models.ranker.scores(scoring.record, "popular")
        counts = scoring.popularity().values if enrolment is None else enrolment[scoring.rows]
        known = counts if counts.any() else None
        return _only("Popularity", known, "no enrolment is on file", "Ranked by enrolment alone.")
    generator = np.random.default_rng([seed, zlib.crc32(scoring.record.id.encode())])
    return _only("Chance", generator.random(len(scoring.codes)), "", "It was drawn at random.")


def _place(values: Array | None, at: int, lack: str) -> str:
    if values is None:
        return f"No view: {lack}."
    return f"Number {1 + int((values > values[at]).sum()):,} of {len(values):,} courses considered."


def _views(scoring: Scoring, at: int) -> dict[str, str]:
    label, cf = scoring.catalog.institution.grades.label, scoring.forecast.cf[at]
    span = scoring.grade_range(at)
    return {
        "ranker": _place(scoring.likelihood, at, _NO_COHORT),
        "sorarec": _place(scoring.sorarec, at, _NO_COHORT),
        "holistic": _place(scoring.holistic, at, _TWO_GRADES),
        "cf": f"No view: {_NO_PEERS}." if np.isnan(cf) else f"Predicts {label(cf)}.",
        "grades": f"Probably {span}." if span else "No view: no grades are on file.",
        "complexity": f"{scoring.models.rater.level(scoring.codes[at]).capitalize()} complexity.",
    }


def _reason(scoring: Scoring, at: int, parts: list[Part]) -> str:
    """The strongest part, and then what the student's own grades say. Never an easy grade."""
    if len(parts) == 1:
        return parts[0].evidence
    ranked = sorted(parts, key=lambda part: -part.value)
    said = {x.name: x.evidence for x in ranked if x.value > 0 and x.evidence and x.name != GRADE}
    if not said:
        return "It is open to you, though nothing in your record points to it."
    if RANKER in said and scoring.likelihood is None and len(said) > 1:
        del said[RANKER]  # That a course is large is the last thing to say for it.
    graded = any(each.points is not None for each in scoring.foundations(scoring.codes[at]))
    own = [NEXT_LEVEL] if graded and NEXT_LEVEL in said else [NEXT_LEVEL, INTEREST]
    names = [*[name for name in said if name not in (NEXT_LEVEL, INTEREST)][:2], *own]
    return " ".join(said[name] for name in said if name in names)


def scored(scoring: Scoring, signals: list[Signal], at: int) -> Scored:
    code = scoring.codes[at]
    parts = [
        Part(name=each.name, value=float(each.values[at]), evidence=each.evidence(at))
        for each in signals
    ]
    rules = reasons.explain(scoring.screen.eligibility, code)
    return Scored(
        id=code,
        title=scoring.catalog.courses[code].title,
        score=sum(part.value for part in parts),
        parts=parts,
        reason=_reason(scoring, at, parts),
        examples=scoring.related(at)[:3],
        views=_views(scoring, at),
        conditions=[] if rules.verdict is YES else [rules.sentence],
    )
