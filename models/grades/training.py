"""Fits the graders, then replays the past to teach the network where they go wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.frames import translate
from models.grades.cf import CfGrader
from models.grades.classes import Classes, ClassModel, Tally, expected_levels
from models.grades.covariance import Covariance, Sample
from models.grades.curriculum import Curriculum
from models.grades.graders import Graders
from models.grades.history import FINISHED, Array, Attempts, Timeline
from models.grades.network import MEMBERS, Examples, Network
from models.grades.profiles import CourseProfiles
from models.grades.scale import StandardScale
from models.grades.signals import signals

_FEWEST_STUDENTS, _FEWEST_GRADES = 15, 150
_TUNING_GRADES, _REPLAYED_GRADES = 200_000, 60_000
_MOST_REPLAYS, _REPLAY_WORK, _FOLDS = 20, 10_000_000, 10
_RECENCY = 0.93


@dataclass(frozen=True)
class Evidence:
    timeline: Timeline
    attempts: Attempts
    published: Tally


def gather(dataset: Dataset, curriculum: Curriculum) -> Evidence:
    catalog = dataset.catalog
    finished = dataset.outcomes.filter(pl.col("status").is_in([each.value for each in FINISHED]))
    graded = finished.drop_nulls("points")
    counts = translate(
        catalog.distributions, "grade", catalog.institution.grades.points_for, pl.Float64()
    )
    counts = counts.drop_nulls("grade").rename({"grade": "points"})
    undated = graded["term"].null_count() > graded.height / 2 or graded["term"].n_unique() < 2
    terms = pl.concat([graded["term"], counts["term"]]).drop_nulls().unique().sort().to_list()
    timeline = Timeline(
        catalog.calendar, [] if undated and graded.height >= _FEWEST_GRADES else terms
    )

    def columns(frame: pl.DataFrame, *more: str) -> list[Array]:
        frame = translate(frame, "course", curriculum.row.get, pl.Int64()).drop_nulls("course")
        frame = translate(frame, "term", timeline.time, pl.Float64())
        frame = frame.with_columns(pl.col("term").fill_null(timeline.time(None)))
        frame = frame.sort(*more, "term", "course", maintain_order=True)
        return [frame[name].to_numpy() for name in ("course", "term", "points", *more)]

    numbered = finished.with_columns(pl.col("student").rank("dense").cast(pl.Int64) - 1)
    course, time, points, student = columns(numbered, "student")
    return Evidence(
        timeline, Attempts(student, course, time, points), Tally(*columns(counts, "count"))
    )


def train(
    evidence: Evidence, curriculum: Curriculum, random: np.random.Generator
) -> tuple[Graders, Network | None]:
    attempts, step = evidence.attempts, evidence.timeline.step
    classes = Classes(attempts, evidence.published, curriculum.size)
    scale = StandardScale.fit(curriculum.catalog.institution.grades, classes.points, classes.count)
    model = ClassModel(classes, scale, expected_levels(classes, scale, curriculum))
    effects = model.fit(model.tune(random), step)
    profiles = CourseProfiles.fit(classes, scale, effects)
    covariance = Covariance.default(profiles.course_log_spread, profiles.stages())
    cf = CfGrader.fit(attempts, curriculum.size, random)
    graders = Graders(curriculum, scale, step, effects, profiles, covariance, cf)
    if not _enough(classes.attempts.student):
        return graders, None

    graded = attempts.where(attempts.graded)
    samples = []
    for students in graded.batches(_sample(graded, _TUNING_GRADES, random)):
        histories = graded.histories(students)
        likeness = curriculum.likeness(histories.course, histories.course)
        samples.append(Sample(histories, likeness, graders.residuals(histories)))
    graders = replace(graders, covariance=covariance.tuned(samples, random))
    examples = rehearse(evidence, graders, random)
    if examples is None or not _enough(examples.student):
        return graders, None
    return graders, Network.fit(examples, scale, random)


def _enough(student: Array) -> bool:
    return len(student) >= _FEWEST_GRADES and len(np.unique(student)) >= _FEWEST_STUDENTS


def _sample(attempts: Attempts, grades: int, random: np.random.Generator) -> Array:
    """Students who between them have about that many grades, or else all of them."""
    students = np.unique(attempts.student)
    count = int(np.ceil(len(students) * grades / max(len(attempts), 1)))
    return np.sort(random.permutation(students)[:count])


def _cuts(evidence: Evidence, random: np.random.Generator) -> Iterator[tuple[Array, Array, float]]:
    """Which attempts are known and which are to be predicted, and when: recent terms, or folds."""
    attempts = evidence.attempts
    most = int(np.clip(_REPLAY_WORK // len(attempts), 3, _MOST_REPLAYS))
    if evidence.timeline.step:
        for time in np.unique(attempts.time[attempts.graded])[1:][-most:]:
            yield attempts.time < time, attempts.graded & (attempts.time == time), time
    else:
        fold = random.integers(_FOLDS, size=len(attempts))
        for held_out in range(min(most, _FOLDS)):
            yield fold != held_out, attempts.graded & (fold == held_out), 0.0


def rehearse(evidence: Evidence, graders: Graders, random: np.random.Generator) -> Examples | None:
    """Predicts past grades as they would have been predicted then, with today's tuning."""
    size, scale, step = graders.curriculum.size, graders.scale, graders.step
    cuts, pieces = list(_cuts(evidence, random)), []
    share = _REPLAYED_GRADES / max(sum(wanted.sum() for _, wanted, _ in cuts), 1)
    # Classmates share their class's luck, so a fair check of the network leaves out whole terms.
    by_term = step and sum(wanted.sum() >= 10 for _, wanted, _ in cuts) >= MEMBERS
    for replay, (seen, wanted, time) in enumerate(cuts):
        known, unknown = evidence.attempts.where(seen), evidence.attempts.where(wanted)
        published = evidence.published
        classes = Classes(
            known, published.where(published.time < time) if step else published, size
        )
        effects = ClassModel(classes, scale, graders.effects.course_prior).fit(
            graders.effects.drift, step
        )
        profiles = CourseProfiles.fit(classes, scale, effects)
        then = replace(
            graders, effects=effects, profiles=profiles, cf=CfGrader.fit(known, size, random)
        )
        for students in known.batches(_sample(unknown, int(share * len(unknown)), random)):
            actual = unknown.histories(students)
            assessment = then.assess(known.histories(students), actual.course, time)
            held = actual.graded
            pieces.append(
                Examples(
                    signals=signals(then, assessment)[held],
                    linear=assessment.linear[held],
                    points=actual.points[held],
                    student=students[np.nonzero(held)[0]],
                    group=np.full(held.sum(), replay) if by_term else students[np.nonzero(held)[0]],
                    weight=np.full(held.sum(), _RECENCY ** (cuts[-1][2] - time)),
                )
            )
    if not pieces:
        return None
    return Examples(
        *(
            np.concatenate([getattr(each, field.name) for each in pieces])
            for field in fields(Examples)
        )
    )
