"""The trained part of matching: postings as read, the task classifier and the outcome model."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import polars as pl
from pydantic import BaseModel

from data.catalog import Catalog
from data.dataset import Dataset
from data.frames import OUTCOMES
from data.progress import track
from data.records import Participation, StudentRecord
from models.embedder import Vectors
from models.internships.board import Board, classify_tasks, fingerprint
from models.internships.course_skills import CourseSkills
from models.internships.features import Features
from models.internships.labelled_tasks import written_examples
from models.internships.outcomes import Blend, Ratings, Views, cross_validated_views
from models.internships.postings import Posting, categories_key, internships, read_posting
from models.internships.quick_classifier import QuickClassifier
from models.internships.shelf import PostingShelf
from models.space import Space

NEIGHBOURS = 4
FEWEST_RATERS = 20
FEWEST_PEERS = 5
"""No rating is shown that stands for fewer people."""
_MOST_RATERS = 3000
_MOST_LEARNED_TASKS = 6000


class PeerRating(BaseModel):
    students: int
    mean: float


class _Saved(BaseModel):
    postings: dict[str, Posting]
    """By fingerprint, so that an edited posting is read again."""
    skills: list[str]
    programs: list[str]
    raters: int
    simulated: bool
    peer_ratings: dict[str, dict[str, PeerRating]]


@dataclass(frozen=True, eq=False)
class InternshipMatcher:
    name: ClassVar[str] = "internships"

    space: Space
    board: Board
    classifier: QuickClassifier
    features: Features
    views: Views | None = None
    blend: Blend | None = None
    raters: int = 0
    simulated: bool = False
    peer_ratings: dict[str, dict[str, PeerRating]] = field(default_factory=dict)
    """By posting and outcome."""

    @classmethod
    def fit(cls, dataset: Dataset, space: Space, seed: int) -> Self:
        board, classifier = _read_board(dataset, space, seed)
        records = raters_of(dataset, board, seed)
        matcher = cls(space, board, classifier, Features.fit(space, board, records))
        matcher.course_skills.taught_in  # noqa: B018  Serving then finds its vectors cached.
        if len(records) < FEWEST_RATERS:
            return matcher
        ratings = matcher.ratings(records)
        blend = Blend.fit(*cross_validated_views(ratings, NEIGHBOURS, seed), FEWEST_RATERS)
        if np.isnan(blend.base).all():
            return matcher
        return replace(
            matcher,
            views=Views.fit(ratings, NEIGHBOURS, seed),
            blend=blend,
            raters=len(records),
            simulated=any(record.simulated for record in records),
            peer_ratings=_peer_ratings(dataset.participations, board),
        )

    @cached_property
    def course_skills(self) -> CourseSkills:
        return CourseSkills(self.space)

    @cached_property
    def shelf(self) -> PostingShelf:
        return PostingShelf(self.board, self.course_skills)

    def rated(self, record: StudentRecord) -> tuple[list[Participation], Vectors, Vectors]:
        """The student's rated placements, their features and their ratings."""
        placements = _rated_placements(record, self.board, self.space.catalog)
        values = [[each.ratings.get(name, np.nan) for name in OUTCOMES] for each in placements]
        return (
            placements,
            self.features.placements(self.board, self.classifier, placements),
            np.array(values, np.float32).reshape(-1, len(OUTCOMES)),
        )

    def ratings(self, records: list[StudentRecord]) -> Ratings:
        placements, features, values = zip(*map(self.rated, records), strict=True)
        student = np.repeat(np.arange(len(records)), [len(each) for each in placements])
        names = [placement.opportunity for each in placements for placement in each]
        students = np.array([self.features.student(self.space, record) for record in records])
        return Ratings(
            student,
            np.unique(names, return_inverse=True)[1],
            students[student],
            np.concatenate(features),
            np.concatenate(values),
        )

    @cached_property
    def _posting_features(self) -> tuple[Vectors, Vectors]:
        assert self.views is not None
        features = self.features.postings(self.board)
        return features, self.views.near_placements(features)

    def outcomes(self, record: StudentRecord) -> Vectors | None:
        """Posting by outcome: the ratings that this student would give, if any are known."""
        if self.views is None or self.blend is None:
            return None
        _, own, rated = self.rated(record)
        student = self.features.student(self.space, record)
        return self.blend.predict(self.views.of(student, own, rated, *self._posting_features))

    def describe(self) -> str:
        postings = self.board.postings
        if not postings:
            return "No internships are listed, so there is nothing to match yet."
        read = f"{sum(len(each.tasks) for each in postings):,} tasks in {len(postings):,} postings"
        if self.views is None:
            return f"Read {read}. Too few students have rated one, so it ranks by fit."
        whose = "simulated students" if self.simulated else "students"
        return f"Read {read}, and learned outcomes from the ratings of {self.raters:,} {whose}."

    def save(self, folder: Path) -> None:
        keys = map(fingerprint, self.board.opportunities)
        saved = _Saved(
            postings=dict(zip(keys, self.board.postings, strict=True)),
            skills=self.features.skills,
            programs=self.features.programs,
            raters=self.raters,
            simulated=self.simulated,
            peer_ratings=self.peer_ratings,
        )
        (folder / "matcher.json").write_text(saved.model_dump_json(), "utf-8")
        self.classifier.save(folder)
        np.savez(folder / "features.npz", centre=self.features.centre, topics=self.features.topics)
        if self.views and self.blend:
            np.savez(folder / "views.npz", **vars(self.views))
            np.savez(folder / "blend.npz", **vars(self.blend))

    @classmethod
    def load(cls, folder: Path, space: Space) -> Self:
        saved = _Saved.model_validate_json((folder / "matcher.json").read_bytes())
        classifier, listed = QuickClassifier.load(folder), internships(space.catalog)
        postings = [saved.postings.get(fingerprint(each)) or read_posting(each) for each in listed]
        classify_tasks(postings, classifier, space.embedder)
        arrays = {path.stem: _arrays(path) for path in folder.glob("*.npz")}
        return cls(
            space,
            Board(listed, postings, space.embedder),
            classifier,
            Features(**arrays["features"], skills=saved.skills, programs=saved.programs),
            Views(**arrays["views"]) if "views" in arrays else None,
            Blend(**arrays["blend"]) if "blend" in arrays else None,
            saved.raters,
            saved.simulated,
            saved.peer_ratings,
        )


def _arrays(path: Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return dict(arrays)


def _read_board(dataset: Dataset, space: Space, seed: int) -> tuple[Board, QuickClassifier]:
    """Categories stored by `cairn tasks` stand, and teach the quick classifier for new postings."""
    listed, postings = internships(dataset.catalog), []
    for opportunity in track(listed, "Reading postings"):
        postings.append(posting := read_posting(opportunity, dataset.enrichments))
        stored = dataset.enrichments.get(categories_key(opportunity), {})
        for task in posting.tasks:
            task.category = stored.get(task.text, "")
    learned = [task for posting in postings for task in posting.tasks if task.category]
    sample = np.random.default_rng(seed).permutation(len(learned))[:_MOST_LEARNED_TASKS]
    tasks, labels = written_examples()
    tasks += [learned[row].text for row in sample]
    labels += [learned[row].category for row in sample]
    classifier = QuickClassifier.fit(tasks, labels, space.embedder.embed(tasks))
    classify_tasks(postings, classifier, space.embedder)
    return Board(listed, postings, space.embedder), classifier


def _rated_placements(record: StudentRecord, board: Board, catalog: Catalog) -> list[Participation]:
    """Listed internships, and unlisted placements whose tasks the student recorded."""
    return [
        each
        for each in record.participations
        if each.ratings
        and (
            each.opportunity in board.row
            or (each.tasks and each.opportunity not in catalog.opportunities)
        )
    ]


def raters_of(dataset: Dataset, board: Board, seed: int) -> list[StudentRecord]:
    """The students who rated a placement, in an order that says nothing about who they are."""
    others = [each for each in dataset.catalog.opportunities if each not in board.row]
    rated = dataset.participations.filter(
        pl.any_horizontal(pl.col(OUTCOMES).is_not_null()), ~pl.col("opportunity").is_in(others)
    )
    chosen = rated.select(pl.col("student").unique().sort().shuffle(seed).head(_MOST_RATERS))
    among = {
        name: getattr(dataset, name).join(chosen, on="student", how="semi", maintain_order="left")
        for name in ("students", "attempts", "participations")
    }
    records = Dataset(dataset.catalog, **among).records()
    shuffled = (records[student] for student in chosen["student"] if student in records)
    return [record for record in shuffled if _rated_placements(record, board, dataset.catalog)]


def _peer_ratings(participations: pl.DataFrame, board: Board) -> dict[str, dict[str, PeerRating]]:
    means = (
        participations.filter(pl.col("opportunity").is_in(list(board.row)))
        .unpivot(OUTCOMES, index=["opportunity", "student"])
        .drop_nulls("value")
        .group_by("opportunity", "variable")
        .agg(students=pl.col("student").n_unique(), mean=pl.col("value").mean().round(1))
        .filter(pl.col("students") >= FEWEST_PEERS)
        .sort("opportunity", "variable")
    )
    found: dict[str, dict[str, PeerRating]] = defaultdict(dict)
    for opportunity, outcome, students, mean in means.iter_rows():
        found[opportunity][outcome] = PeerRating(students=students, mean=mean)
    return dict(found)
