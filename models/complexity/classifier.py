"""The hybrid classifier: rates every course from its LMS rows and its catalogue entry."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.frames import MEASURES
from data.progress import report
from models.complexity.blend import Blend
from models.complexity.committee import Committee
from models.complexity.labels import Labels
from models.complexity.levels import LEVELS, MEMBERS, METHODS, Floats, Integers
from models.complexity.likeness import Likeness
from models.complexity.neighbours import score_courses
from models.complexity.outcomes import FEWEST_STUDENTS, by_canonical_code
from models.complexity.schedule import Schedule

_MOST_LEARNER_ROWS, _MOST_ROWS_A_COURSE = 3000, 300


@dataclass(frozen=True)
class Verdict:
    chances: Floats
    level: int


@dataclass(frozen=True)
class _View:
    """The members' opinions on some courses; on a labelled one, from a fit that left it out."""

    codes: list[str]
    opinions: dict[str, Floats]


def learner_rows(activity: pl.DataFrame) -> Floats:
    """The measures and two ratios, with -1 for a blank. The final result is never among them."""
    due, submitted, late = (pl.col(f"assessments_{name}") for name in ("due", "submitted", "late"))
    columns = activity.select(
        *MEASURES, completed=submitted / due.clip(1), late=late / submitted.clip(1)
    )
    return columns.fill_nan(None).fill_null(-1).to_numpy()


def _activity_view(
    dataset: Dataset, levels: dict[str, int], schedule: Schedule, seed: int
) -> _View | None:
    activity = (
        by_canonical_code(dataset.activity, dataset.catalog)
        .filter(pl.col("student").n_unique().over("course") >= FEWEST_STUDENTS)
        .sort("course", "student", "term")
    )
    codes = activity["course"].unique(maintain_order=True).to_list()
    known = [levels[code] for code in codes if code in levels]
    if len(known) < 4 or len(set(known)) < 2:
        return None
    report("Training the complexity networks on LMS rows")
    each = min(max(_MOST_LEARNER_ROWS // len(known), FEWEST_STUDENTS), _MOST_ROWS_A_COURSE)
    sample = activity.sample(fraction=1, shuffle=True, seed=seed)
    sample = sample.filter(pl.int_range(pl.len()).over("course") < each)
    rows, course = learner_rows(sample), sample["course"].rank("dense").cast(int).to_numpy() - 1
    labels = np.array([levels.get(code, -1) for code in codes])[course]
    opinions = _opinions(rows, labels, course, schedule, seed)
    sizes = np.bincount(course)
    means = {
        name: np.column_stack([np.bincount(course, column) / sizes for column in chances.T])
        for name, chances in opinions.items()
    }
    return _View(codes, means)


def _opinions(
    rows: Floats, labels: Integers, courses: Integers, schedule: Schedule, seed: int
) -> dict[str, Floats]:
    """A label of -1 marks a row to predict."""
    known = labels >= 0
    committee = Committee(rows[known], labels[known], courses[known], schedule, seed)
    opinions = {name: np.empty((len(rows), len(LEVELS))) for name in MEMBERS}
    for name, chances in committee.opinions(rows[~known]).items():
        opinions[name][known], opinions[name][~known] = committee.unseen[name], chances
    return opinions


def _catalogue_views(
    likeness: Likeness, labels: Labels, schedule: Schedule, seed: int
) -> tuple[_View, _View]:
    """Every course as it is, and as it would look had it never run."""
    report("Training the complexity networks on the catalogue")
    scores = score_courses(likeness, labels.targets(), seed)
    count, levels = len(likeness.codes), labels.levels()
    known = np.array([levels.get(code, -1) for code in likeness.codes])
    # The members learn from both looks, so that they know how far to trust each.
    again = np.flatnonzero(likeness.staffed)
    course = np.concatenate([np.arange(count), again])
    rows = np.column_stack(
        [
            np.vstack([scores.staffed, scores.unstaffed[again]]),
            np.concatenate([likeness.staffed, np.zeros(len(again))]),
            likeness.numbers[course, :3],
        ]
    )
    opinions = _opinions(rows, known[course], course, schedule, seed)
    never_run = np.arange(count)
    never_run[again] = count + np.arange(len(again))
    return (
        _View(likeness.codes, {name: each[:count] for name, each in opinions.items()}),
        _View(likeness.codes, {name: each[never_run] for name, each in opinions.items()}),
    )


def _verdicts(
    views: list[_View], levels: dict[str, int], codes: list[str], members: tuple[str, ...]
) -> dict[str, Verdict]:
    """For the codes that all the views cover, from one blend over the views' members."""
    opinions: dict[str, Floats] = {}
    for number, view in enumerate(views):
        position = {code: position for position, code in enumerate(view.codes)}
        chosen = [position[code] for code in codes]
        opinions |= {f"{name} {number}": view.opinions[name][chosen] for name in members}
    labels = np.array([levels.get(code, -1) for code in codes])
    known = labels >= 0
    unseen = {name: chances[known] for name, chances in opinions.items()}
    blend = Blend.fit(unseen, labels[known], int(known.sum()))
    chances = blend.chances(opinions)
    verdicts = map(Verdict, chances, blend.decide(chances).tolist(), strict=True)
    return dict(zip(codes, verdicts, strict=True))


class Classifier:
    """Fitted to `labels`, and nothing else that holds a grade."""

    def __init__(
        self, dataset: Dataset, likeness: Likeness, labels: Labels, schedule: Schedule, seed: int
    ) -> None:
        self._levels = labels.levels()
        self._activity = _activity_view(dataset, self._levels, schedule, seed)
        self._catalogue = self._never_run = None
        if labels.shortage() is None:
            self._catalogue, self._never_run = _catalogue_views(likeness, labels, schedule, seed)

    @property
    def read_activity(self) -> bool:
        return self._activity is not None

    def verdicts(self, method: str, never_run: bool = False) -> dict[str, Verdict]:
        """By canonical code. With `never_run`, from the catalogue entry alone."""
        catalogue = self._never_run if never_run else self._catalogue
        views = [catalogue] if catalogue else []
        members, found = METHODS[method], {}
        if catalogue:
            found = _verdicts(views, self._levels, catalogue.codes, members)
        if self._activity and not never_run:
            found |= _verdicts(
                [*views, self._activity], self._levels, self._activity.codes, members
            )
        return found
