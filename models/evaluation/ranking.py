"""Compares the ranking methods on one folder's held-out enrolments."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.errors import InvalidInputError
from data.progress import report
from models.evaluation import ranking_baselines as baselines
from models.evaluation import ranking_neural as neural
from models.evaluation.ranking_baselines import Fitter, Scorer
from models.evaluation.ranking_splits import COLD_START, Round, diversity, measures, split
from models.evaluation.report import Cell, Report, Table
from models.ranking.blend import shortlist
from models.ranking.cohort import (
    FEWEST_STUDENTS,
    Cohort,
)
from models.ranking.ensemble import Ensemble, Evidence
from models.ranking.histories import Array
from models.ranking.ranker import CourseRanker
from models.space import Space

DEFAULT = "default"
LIST_LENGTH = 10
_ROWS_AT_ONCE = 1024


def _default(evidence: Evidence, seed: int) -> Scorer:
    model = Ensemble.fit(evidence, np.random.default_rng(seed))
    return lambda rows: model.scores(evidence.histories.take(rows), evidence.texts.profiles[rows])


METHODS: dict[str, Fitter] = {
    "popularity": baselines.popularity,
    "item-cf": baselines.item_cf,
    "matrix-factorisation": baselines.matrix_factorisation,
    "lightfm-style": neural.hybrid,
    "neumf": neural.neumf,
    "lightgcn": neural.lightgcn,
    "ease": baselines.plain_ease,
    "sorarec": baselines.sorarec(),
    "sorarec-without-profiles": baselines.sorarec(profiles=False),
    "sorarec-without-attributes": baselines.sorarec(attributes=False),
    "sorarec-without-both": baselines.sorarec(profiles=False, attributes=False),
    DEFAULT: _default,
}


@dataclass(frozen=True, eq=False)
class Trial:
    """One round, ready for any method. Lists hold positions in `catalog.courses`."""

    space: Space
    cohort: Cohort
    known: Dataset
    questions: pl.DataFrame
    """A row for each `student` and `term`, with the new courses that they took as `answers`."""

    @classmethod
    def of(cls, held: Round, space: Space, seed: int) -> Trial:
        known, catalog = held.known, held.known.catalog
        cohort = Cohort.read(known, space, seed, including=held.held_out["student"].to_list())
        if cohort is None:
            raise InvalidInputError(
                f"Comparing rankers takes the transcripts of at least {FEWEST_STUDENTS} students. "
                "Give a folder that has a cohort."
            )
        places = {code: space.courses.row[catalog.canonical(code)] for code in catalog.courses}
        place = pl.col("course").replace_strict(places).alias("answers")
        taken = known.attempts.select("student", place, taken=True).unique()
        questions = (
            held.held_out.select("student", "term", place)
            .join(taken, on=["student", "answers"], how="left")
            .group_by("student", "term")
            .agg(pl.col("answers").filter(pl.col("taken").is_null()).unique())
            .join(taken.group_by("student").agg(taken="answers"), on="student", how="left")
            .with_columns(pl.col("taken").fill_null([]))
            .sort("student", "term")
        )
        return cls(space, cohort, known, questions)

    @cached_property
    def _layout(self) -> CourseRanker:
        return CourseRanker(self.space, projector=self.cohort.projector)

    def lists(self, scorer: Scorer) -> Array:
        """Ten courses for each question, none already taken; -1 where the catalogue runs out."""
        catalog, histories = self.known.catalog, self.cohort.evidence.histories
        row = {student: row for row, student in enumerate(self.cohort.students)}
        twins = [catalog.canonical(code) != code for code in catalog.courses]
        lists = np.full((self.questions.height, LIST_LENGTH), -1)
        for start in range(0, len(lists), _ROWS_AT_ONCE):
            batch = self.questions.slice(start, _ROWS_AT_ONCE)
            rows = np.array([row[student] for student in batch["student"]])
            scores = self._layout.over_catalog(scorer(rows), histories.take(rows))
            scores[:, twins] = -np.inf
            taken = batch.with_row_index().explode("taken").drop_nulls("taken")
            scores[taken["index"].to_numpy(), taken["taken"].to_numpy()] = -np.inf
            best = shortlist(scores, LIST_LENGTH)
            order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
            best = np.take_along_axis(best, order, axis=1)
            best[np.isinf(np.take_along_axis(scores, best, axis=1))] = -1
            lists[start : start + len(best), : best.shape[1]] = best
        return lists

    def marks(self, lists: Array) -> pl.DataFrame:
        """Every measure, for each question that has an answer."""
        answers = self.questions["answers"].to_list()
        hits = [
            [at in wanted for at in row]
            for row, wanted in zip(lists.tolist(), answers, strict=True)
        ]
        relevant = np.array(list(map(len, answers)))
        return self.questions.select(
            "student",
            history=pl.col("taken").list.len(),
            diversity=pl.Series(diversity(lists, self.space.courses.vectors)),
            **{
                name: pl.Series(values)
                for name, values in measures(np.array(hits), np.maximum(relevant, 1)).items()
            },
        ).filter(relevant > 0)

    def predictions(self, lists: Array) -> Iterator[tuple[str, str | None, int, str]]:
        codes, calendar = self.space.courses.ids, self.known.catalog.calendar
        asked = self.questions.select("student", "term").iter_rows()
        for (student, term), row in zip(asked, lists.tolist(), strict=True):
            label = None if term is None else calendar.label(term)
            yield from (
                (student, label, rank, codes[at]) for rank, at in enumerate(row, 1) if at >= 0
            )


def evaluate_ranking(
    dataset: Dataset,
    test: pl.DataFrame | None,
    space: Space,
    seed: int,
    methods: Mapping[str, Fitter] = METHODS,
) -> Report:
    held_out, rounds = split(dataset, test, seed)
    marks: dict[str, list[pl.DataFrame]] = defaultdict(list)
    offered: dict[str, set[int]] = defaultdict(set)
    seconds: dict[str, float] = defaultdict(float)
    predictions: list[tuple[str, str | None, int, str]] = []
    for held in rounds:
        trial = Trial.of(held, space, seed)
        for name, fit in methods.items():
            report(f"Fitting {name}")
            start = time.process_time()
            scorer = fit(trial.cohort.evidence, seed)
            seconds[name] += time.process_time() - start
            lists = trial.lists(scorer)
            marks[name].append(trial.marks(lists))
            offered[name].update(lists[lists >= 0].tolist())
            if name == DEFAULT:
                predictions += trial.predictions(lists)

    scored = {name: pl.concat(each) for name, each in marks.items()}
    count = max(map(len, scored.values()), default=0)
    if not count:
        raise InvalidInputError("No held-out enrolment is in a course that is new to the student.")
    accuracy, cold, variety = (list[dict[str, Cell]]() for _ in range(3))
    for name, frame in scored.items():
        accuracy.append({"method": name, **_means(frame.select(pl.col("^.*@.*$")))})
        cold.append({"method": name, **dict(_cold_start(frame))})
        variety.append(
            {
                "method": name,
                "coverage": len(offered[name]) / len(dataset.catalog.courses),
                **_means(frame.select("diversity")),
                "training, CPU seconds": seconds[name],
            }
        )
    notes = [
        f"Held out: {held_out}. {count:,} lists, ranked over the whole catalogue.",
        "Coverage is the share of the catalogue that any list holds. Diversity is one less the "
        "mean cosine between the texts of a list's courses.",
    ]
    if dataset.simulated:
        notes.append("These students are simulated, so the figures say nothing about accuracy.")
    columns = {"student": pl.String, "term": pl.String, "rank": pl.Int64, "course": pl.String}
    return Report(
        f"Course ranking: {dataset.catalog.institution.name}",
        [
            Table("Accuracy", accuracy),
            Table("Cold start, by the student's number of earlier enrolments", cold),
            Table("Variety and cost", variety),
        ],
        notes,
        pl.DataFrame(predictions, columns, orient="row"),
    )


def _means(frame: pl.DataFrame) -> dict[str, Cell]:
    return frame.mean().row(0, named=True)


def _cold_start(marks: pl.DataFrame) -> Iterator[tuple[str, Cell]]:
    for most in COLD_START:
        early = marks.filter(pl.col("history") <= most).select("Recall@10", "NDCG@10")
        yield from ((f"{name}, up to {most}", mean) for name, mean in _means(early).items())
