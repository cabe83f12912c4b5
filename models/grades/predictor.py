"""The grade model that Cairn trains, saves and serves."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from safetensors.numpy import load_file, save_file

from data.dataset import Dataset
from data.errors import UnavailableError
from data.records import Attempt, StudentRecord
from models.embedder import Vectors, unit
from models.grades.cf import CfGrader
from models.grades.classes import ClassEffects
from models.grades.covariance import Covariance
from models.grades.curriculum import Curriculum
from models.grades.forecast import Forecast
from models.grades.graders import Graders
from models.grades.history import FINISHED, Array, Attempts, Histories, Timeline
from models.grades.network import Network
from models.grades.profiles import CourseProfiles
from models.grades.scale import StandardScale
from models.grades.training import gather, train
from models.space import Space

_PARTS = {
    "effects": ClassEffects,
    "profiles": CourseProfiles,
    "covariance": Covariance,
    "cf": CfGrader,
}
_STARTER_LENGTH, _STARTER_EVIDENCE = 20, 20


@dataclass(frozen=True, eq=False)
class GradePredictor:
    """Holds what is true of courses. A student comes in as their live record, so a new grade
    counts at once and a student who was not in the training data is no special case."""

    name: ClassVar[str] = "grades"

    timeline: Timeline
    graders: Graders
    network: Network | None
    """None where the cohort is too small to learn corrections from."""

    @classmethod
    def fit(cls, dataset: Dataset, space: Space, seed: int) -> Self:
        curriculum = Curriculum(space)
        evidence = gather(dataset, curriculum)
        return cls(evidence.timeline, *train(evidence, curriculum, np.random.default_rng(seed)))

    def history(self, record: StudentRecord) -> tuple[list[Attempt], Histories]:
        """The attempts that bear on grades, and the same as arrays."""
        row, time = self.graders.curriculum.row, self.timeline.time
        attempts = [
            each for each in record.attempts if each.status in FINISHED and each.course in row
        ]
        attempts.sort(key=lambda each: time(each.term))
        arrays = Attempts(
            np.zeros(len(attempts), int),
            np.array([row[each.course] for each in attempts], int),
            np.array([time(each.term) for each in attempts]),
            np.array([each.points for each in attempts], float),
        )
        return attempts, arrays.histories(np.zeros(1, int))

    def forecast(
        self, record: StudentRecord, courses: Sequence[str] | None = None, term: int | None = None
    ) -> Forecast:
        """By default for every course in the catalogue's order, taken next term."""
        curriculum = self.graders.curriculum
        codes = list(curriculum.catalog.courses if courses is None else courses)
        time = self.timeline.time(self.timeline.calendar.next if term is None else term)
        attempts, histories = self.history(record)
        assessment = self.graders.assess(histories, curriculum.rows(codes), time)
        return Forecast(self.graders, self.network, attempts, codes, assessment)

    def standings(self, record: StudentRecord) -> dict[str, float]:
        """The student's latest grade in each course, as a z-score within its class."""
        attempts, histories = self.history(record)
        scores = self.graders.z_scores(histories)[0]
        latest = np.flatnonzero(histories.latest[0])
        return {attempts[place].course: float(scores[place]) for place in latest}

    def interests(self, record: StudentRecord) -> Vectors | None:
        """The direction of the holistic regressor's weights; None until two grades differ."""
        histories, vectors = self.history(record)[1], self.graders.curriculum.vectors
        weights = self.graders.interests(histories, vectors).weights[0]
        return unit(weights) if np.linalg.norm(weights) > 1e-4 else None

    def starter_lists(self) -> tuple[list[str], list[str]]:
        """For a student with no history: the most popular and the highest-average courses."""
        curriculum, profiles = self.graders.curriculum, self.graders.profiles
        counts, catalog = profiles.course_count, curriculum.catalog

        def is_ordinary(code: str) -> bool:
            course = catalog.courses.get(code)
            return course is not None and not course.rules.shell and not catalog.is_graduate(code)

        def best(values: Array, among: Array) -> list[str]:
            order = np.argsort(-values, kind="stable")
            codes = [curriculum.codes[row] for row in order[among[order]]]
            return list(islice(filter(is_ordinary, codes), _STARTER_LENGTH))

        established = (counts > 0) & (counts >= min(_STARTER_EVIDENCE, counts.max() / 2))
        return best(counts, counts > 0), best(profiles.course_mean, established)

    def describe(self) -> str:
        profiles = self.graders.profiles
        own, courses = int(profiles.course_takers.sum()), np.count_nonzero(profiles.course_count)
        published = int(profiles.course_count.sum()) - own
        if not courses:
            return "No cohort or published grades: predictions rest on each student's own grades."
        counts = {"transcript": own, "published": published}
        sources = " and ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
        ranges = "calibrated on past grades" if self.network else "read from the distributions"
        return f"Fitted to {sources} grades in {courses:,} courses; ranges are {ranges}."

    def save(self, folder: Path) -> None:
        parts = {name: getattr(self.graders, name) for name in _PARTS} | {"network": self.network}
        arrays = {
            f"{name}.{field.name}": np.ascontiguousarray(getattr(part, field.name))
            for name, part in parts.items()
            if part is not None
            for field in fields(part)
        }
        save_file(arrays, folder / "arrays.safetensors")
        scale = self.graders.scale
        facts = {
            "courses": self.graders.curriculum.codes,
            "terms": self.timeline.terms,
            "mean": scale.mean,
            "spread": scale.spread,
            "levels": scale.levels.tolist(),
        }
        (folder / "model.json").write_text(json.dumps(facts))

    @classmethod
    def load(cls, folder: Path, space: Space) -> Self:
        facts, catalog = json.loads((folder / "model.json").read_text()), space.catalog
        scale = StandardScale(catalog.institution.grades, facts["mean"], facts["spread"])
        if scale.levels.tolist() != facts["levels"]:
            raise UnavailableError("The grade scale has changed. Run `cairn train`.")
        curriculum = Curriculum(space, facts["courses"])
        saved: dict[str, dict[str, Any]] = {}
        for key, array in load_file(folder / "arrays.safetensors").items():
            part, field = key.split(".")
            if field.startswith("course_"):  # A course added since training gets a row of zeros.
                added = np.zeros((curriculum.size - len(array), *array.shape[1:]), array.dtype)
                array = np.concatenate([array, added])
            saved.setdefault(part, {})[field] = array
        timeline = Timeline(catalog.calendar, facts["terms"])
        parts = {name: kind(**saved[name]) for name, kind in _PARTS.items()}
        network = Network(**saved["network"]) if "network" in saved else None
        return cls(timeline, Graders(curriculum, scale, timeline.step, **parts), network)
