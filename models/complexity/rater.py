"""Every course's complexity, settled at training so that serving is a look-up."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import numpy as np

from data.dataset import Dataset
from models.complexity.labels import HEAVY_WITHDRAWAL, Labels, stated_level
from models.complexity.levels import LEVELS, METHODS, Level
from models.complexity.outcomes import Outcome, has_d_grades, real_history
from models.complexity.schedule import Schedule
from models.complexity.streams import Streams
from models.complexity.structure import level_from_structure, prerequisite_depths, structure_points
from models.space import Space

if TYPE_CHECKING:
    from models.complexity.classifier import Verdict

Basis = Literal["institution", "outcomes", "few_outcomes", "model", "structure"]
_FOR_EACH_POINT = 0.2
_SAVED = ("summary", "ratings", "opinions", "outcomes")
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True)
class Opinion:
    """One method's view, formed without the course's own grades or label."""

    level: Level
    confidence: float


@dataclass(frozen=True)
class Rating:
    level: Level
    confidence: float | None
    """The chance that the level is right; None where it comes from structure alone."""
    basis: Basis
    evidence: tuple[str, ...]
    opinions: dict[str, Opinion] = field(default_factory=dict)
    outcome: Outcome | None = None

    @property
    def estimate(self) -> bool:
        return self.basis not in ("institution", "outcomes")


@dataclass(frozen=True, eq=False)
class ComplexityRater:
    name: ClassVar[str] = "complexity"

    space: Space
    summary: str
    ratings: dict[str, list[Any]]
    """By canonical code: level, confidence and basis."""
    opinions: dict[str, dict[str, list[Any]]]
    """By method and canonical code: level and confidence."""
    outcomes: dict[str, dict[str, Any]]

    @classmethod
    def fit(cls, dataset: Dataset, space: Space, seed: int) -> Self:
        dataset = real_history(dataset)
        labels = Labels.of(dataset)
        levels, shortage = labels.levels(), labels.shortage()
        verdicts: dict[str, dict[str, Verdict]] = {}
        sources = []
        if len(set(levels.values())) > 1:
            from models.complexity.classifier import Classifier
            from models.complexity.likeness import Likeness

            classifier = Classifier(dataset, Likeness(dataset, space), labels, Schedule(), seed)
            verdicts = {method: classifier.verdicts(method) for method in METHODS}
            sources = ["catalogue entries"] * (not shortage) + [
                "LMS rows"
            ] * classifier.read_activity
        return cls(
            space,
            _summary(labels, sources, dataset.simulated),
            _ratings(labels, verdicts.get("fusion", {})),
            {
                method: {
                    code: [each.level, round(each.chances[each.level], 2)]
                    for code, each in found.items()
                }
                for method, found in verdicts.items()
            },
            {code: asdict(outcome) for code, outcome in labels.outcomes.items()},
        )

    @classmethod
    def load(cls, folder: Path, space: Space) -> Self:
        saved = json.loads((folder / "ratings.json").read_text())
        return cls(space, *(saved[name] for name in _SAVED))

    def save(self, folder: Path) -> None:
        saved = {name: getattr(self, name) for name in _SAVED}
        (folder / "ratings.json").write_text(json.dumps(saved))

    def describe(self) -> str:
        return self.summary

    @cached_property
    def streams(self) -> Streams:
        return Streams(self.space)

    @cached_property
    def _depths(self) -> dict[str, int]:
        return prerequisite_depths(self.space.catalog)

    @cached_property
    def _settled(self) -> dict[str, tuple[Level, float | None, Basis]]:
        return {}

    def _settle(self, code: str) -> tuple[Level, float | None, Basis]:
        if code not in self._settled:
            catalog = self.space.catalog
            course = catalog.course(code)
            canonical = catalog.canonical(course.code)
            if (stated := stated_level(catalog, course.code)) is not None:
                self._settled[code] = LEVELS[stated], 1.0, "institution"
            elif canonical in self.ratings:
                level, confidence, basis = self.ratings[canonical]
                self._settled[code] = LEVELS[level], confidence, basis
            else:
                guess = level_from_structure(catalog.courses[canonical], self._depths[canonical])
                self._settled[code] = guess, None, "structure"
        return self._settled[code]

    def level(self, code: str) -> Level:
        return self._settle(code)[0]

    @cached_property
    def _severity(self) -> dict[str, float]:
        """By canonical code, how far grades lie below the usual, in standard deviations.

        The extremes of thousands of means are small classes and single instructors, so each mean
        is drawn to the middle by as many imagined grades as a course has on average.
        """
        if not self.outcomes:
            return {}
        means, counts = np.array([[x["adjusted"], x["graded"]] for x in self.outcomes.values()]).T
        gaps = (np.median(means) - means) / (means.std() + 1e-9)
        return dict(zip(self.outcomes, gaps * counts / (counts + counts.mean()), strict=True))

    def difficulty(self, code: str) -> tuple[int, float]:
        """Sorts from easiest to hardest: by level, then by grades and how advanced it is."""
        catalog = self.space.catalog
        advanced = structure_points(catalog.courses[code], self._depths[code])
        severity = self._severity.get(catalog.canonical(code), 0)
        return LEVELS.index(self.level(code)), severity + _FOR_EACH_POINT * advanced

    def rating(self, code: str) -> Rating:
        catalog = self.space.catalog
        code = catalog.course(code).code
        canonical = catalog.canonical(code)
        level, confidence, basis = self._settle(code)
        outcome = Outcome(**self.outcomes[canonical]) if canonical in self.outcomes else None
        opinions = {
            method: Opinion(LEVELS[found[canonical][0]], found[canonical][1])
            for method, found in self.opinions.items()
            if canonical in found
        }
        depth = self._depths[code]
        evidence = self._outcome_evidence(outcome) if outcome else []
        if depth:
            evidence.append(f"{_COUNTS[depth]} prerequisite{'s' * (depth > 1)} deep")
        if course_level := catalog.courses[code].level:
            evidence.append(f"a {course_level}-level course")
        return Rating(level, confidence, basis, tuple(evidence), opinions, outcome)

    def _outcome_evidence(self, outcome: Outcome) -> list[str]:
        scale = self.space.catalog.institution.grades
        lettered = has_d_grades(scale) and outcome.source != "lms"
        poorly = "earn D, F or W" if lettered else "fail or withdraw"
        share = "under 1%" if outcome.poor_share < 0.01 else f"{outcome.poor_share:.0%}"
        counted = f"{outcome.graded:,} {'simulated ' * outcome.simulated}"
        if outcome.source == "lms":
            return [f"{share} {poorly}, beside {counted}final results"]
        evidence = [
            f"{share} {poorly}",
            f"the mean of {counted}grades is {scale.label(outcome.mean)}",
        ]
        if outcome.withdrawn_share >= HEAVY_WITHDRAWAL:
            evidence.append(f"{outcome.withdrawn_share:.0%} withdraw")
        advantage = (outcome.mean - outcome.adjusted) / (scale.bounds[1] - scale.bounds[0])
        if abs(advantage) >= 0.025:
            does = "better" if advantage > 0 else "worse"
            evidence.append(
                f"its students do {does} than most elsewhere, which the rating allows for"
            )
        return evidence


def _ratings(labels: Labels, fused: dict[str, Verdict]) -> dict[str, list[Any]]:
    """A course's own results outrank the model, which is the prior where they are few."""
    ratings = {
        code: [each.level, round(each.chances[each.level], 2), "model"]
        for code, each in fused.items()
    }
    if (bands := labels.bands) is None:
        return ratings
    for code, outcome in labels.outcomes.items():
        chances, level = bands.chances(outcome), bands.level(outcome)
        settled = outcome.graded >= bands.enough
        if not settled and code in fused:
            chances *= fused[code].chances
            level = int(chances.argmax())
        confidence = round(min(chances[level] / chances.sum(), 0.99), 2)
        ratings[code] = [level, confidence, "outcomes" if settled else "few_outcomes"]
    return ratings


def _summary(labels: Labels, sources: list[str], simulated: bool) -> str:
    derived = len(labels.levels()) - len(labels.stated)
    counts = {"as stated": len(labels.stated), f"from {'simulated ' * simulated}outcomes": derived}
    known = " and ".join(f"{count:,} courses rated {how}" for how, count in counts.items() if count)
    parts = [f"Fitted to the {' and '.join(sources)} of {known}."] if sources else []
    if shortage := labels.shortage():
        parts.append(
            "Courses with no history are rated from their level and prerequisites, because "
            f"{shortage}. Import grades or a `complexity` column to improve this."
        )
    return " ".join(parts)
