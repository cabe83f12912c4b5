"""Turns scores into a varied list, with a backup for each pick."""

from dataclasses import dataclass

import numpy as np

from models.ranking.histories import Array
from models.ranking.scoring import Scoring

_SHORTLIST = 400
_SIMILAR, _ALIKE = 0.55, 2.0
_SAME_SUBJECT, _SAME_REQUIREMENT = 0.25, 0.5


@dataclass(frozen=True)
class Slate:
    picks: list[int]
    """Positions in the scoring's `codes`, in the order to show."""
    backups: list[int | None]
    displaced: dict[str, str]
    """Why a course is missing that scored as well as a pick."""


class _Picker:
    def __init__(self, scoring: Scoring, total: Array, limit: int) -> None:
        self.scoring, self.catalog = scoring, scoring.catalog
        self.pool = np.argsort(-total, kind="stable")[: _SHORTLIST + 8 * limit]
        self.codes = [scoring.codes[at] for at in self.pool]
        self.scores, self.vectors = total[self.pool], scoring.vectors[self.pool]
        self.needs = [scoring.needs.of[code] for code in self.codes]
        self.subjects = np.array([self.catalog.courses[code].subject for code in self.codes])
        self.purposes = np.array([each.purpose for each in self.needs])
        self.elective = np.array([code not in scoring.screen.named for code in self.codes])
        self.canonical = [self.catalog.canonical(code) for code in self.codes]
        courses = map(self.catalog.courses.__getitem__, self.codes)
        self.titles = np.array([x.title.casefold() or x.code for x in courses])
        self.excludes = [
            set(map(self.catalog.canonical, self.catalog.courses[code].rules.excludes))
            for code in self.codes
        ]

    def instead(self, at: int) -> Array:
        """The courses that it would make no sense to take as well."""
        code, choice = self.canonical[at], self.needs[at].choice
        renumbered = (self.titles == self.titles[at]) & self.elective & (self.alike(at) > 0.5)
        others = zip(self.canonical, self.codes, self.excludes, strict=True)
        rivals = [
            other in self.excludes[at] or code in excludes or spelled in choice
            for other, spelled, excludes in others
        ]
        return np.asarray(renumbered | np.array(rivals))

    def alike(self, at: int) -> Array:
        return np.asarray(((self.vectors @ self.vectors[at] - _SIMILAR) / (1 - _SIMILAR)).clip(0))

    def same_purpose(self, at: int) -> Array:
        return np.asarray((self.purposes == self.purposes[at]) & (self.purposes != ""))

    def backup(self, at: int, free: Array) -> int | None:
        """Best, a course that does the same job; else one on the same ground."""
        merit = self.scores + 20 * self.instead(at) + 10 * self.same_purpose(at)
        merit = merit + 4 * self.vectors @ self.vectors[at]
        return int(np.argmax(np.where(free, merit, -np.inf))) if free.any() else None


def choose(scoring: Scoring, total: Array, limit: int, vary: bool = True) -> Slate:
    """Greedy: an elective loses ground for each earlier pick that it resembles."""
    picker = _Picker(scoring, total, limit)
    size = len(picker.pool)
    left, unused = np.ones(size, bool), np.ones(size, bool)
    alike, crowded = np.zeros(size), np.zeros(size)
    picks: list[int] = []
    displaced: dict[str, str] = {}
    while len(picks) < limit and left.any():
        loss = (_ALIKE * alike + crowded) * picker.elective * vary
        best = int(np.argmax(np.where(left, picker.scores - loss, -np.inf)))
        picks.append(best)
        code, instead = picker.codes[best], picker.instead(best)
        left[best] = unused[best] = False
        for other in (picker.codes[at] for at in np.flatnonzero(instead & left)):
            displaced[other] = f"{other} is an alternative to {code}, which is on the list."
        left &= ~instead
        alike = np.maximum(alike, picker.alike(best))
        crowded += _SAME_SUBJECT * (picker.subjects == picker.subjects[best])
        crowded += _SAME_REQUIREMENT * picker.same_purpose(best)

    picks.sort()  # Variety decides what is shown, and the score alone decides the order.
    backups: dict[int, int | None] = {}
    spare = unused.copy()
    # Picks that have a true alternative choose first, so that another's backup does not take it.
    for pick in sorted(picks, key=lambda at: not (picker.instead(at) & unused).any()):
        compatible = left | picker.instead(pick)
        found = picker.backup(pick, (spare if (spare & compatible).any() else unused) & compatible)
        backups[pick] = None if found is None else int(picker.pool[found])
        if found is not None:
            spare[found] = False
    return Slate([int(picker.pool[at]) for at in picks], [backups[at] for at in picks], displaced)
