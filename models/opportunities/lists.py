"""Builds a student's list of opportunities."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import yaml

from data.catalog import Catalog
from data.records import StudentRecord
from models.degree.transcript import Transcript
from models.opportunities.interest import InterestScores
from models.opportunities.openings import why_closed
from models.opportunities.variety import SAME_TEXT, Pick, varied
from models.search.topics import Mask
from models.space import Space

_AVOIDED = 0.25


@cache
def _words() -> Any:
    return yaml.safe_load((files(__package__) / "words.yaml").read_text())


def _singular(text: str) -> str:
    word = " ".join(text.casefold().split())
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def kinds_in(catalog: Catalog) -> list[str]:
    return sorted({each.kind for each in catalog.opportunities.values()})


def find_kind(catalog: Catalog, text: str) -> str | None:
    """The catalogue's own kind for `clubs`, `Research` and the like."""
    word, kinds = _singular(text), {_singular(kind): kind for kind in kinds_in(catalog)}
    usual = next((kind for kind, words in _words()["kinds"].items() if word in words), "")
    return kinds.get(word) or kinds.get(usual)


@lru_cache(maxsize=2)
def _not_for_undergraduates(catalog: Catalog) -> frozenset[str]:
    theirs, ours = (
        re.compile("|".join(_words()[key]), re.I) for key in ("others", "undergraduates")
    )
    listed = catalog.opportunities.values()
    return frozenset(x.id for x in listed if theirs.search(x.title) and not ours.search(x.title))


def of_kinds(catalog: Catalog, kinds: list[str]) -> Mask:
    return np.array([each.kind in kinds for each in catalog.opportunities.values()], bool)


@dataclass(frozen=True)
class Selection:
    picks: list[Pick]
    closed: dict[str, str]
    """Why each was left out that would otherwise have been a candidate."""


def select(
    space: Space,
    record: StudentRecord,
    scores: InterestScores,
    kinds: list[str],
    limit: int,
    today: date,
    exclude: Sequence[str] = (),
    avoid: Sequence[str] = (),
) -> Selection:
    """Without a topic, each kind has a varied list of its own, and the lists take turns."""
    opportunities, points = list(space.catalog.opportunities.values()), space.opportunities
    reasons = [why_closed(each, record, today) for each in opportunities]
    if not Transcript(space.catalog, record).graduate:
        for item in _not_for_undergraduates(space.catalog):
            reasons[points.row[item]] = "Its title says that it is not for undergraduates."
    for item in filter(points.row.__contains__, exclude):
        reasons[points.row[item]] = "You asked me to leave it out."
    for text in avoid:
        match = scores.shelf.match(text)
        for row in np.flatnonzero(match.about | (match.scores >= _AVOIDED)):
            reasons[row] = f'You asked to avoid "{text}".'
    done = [each.opportunity for each in record.participations]
    refused = [*done, *record.profile.dismissed, *exclude]
    for item in filter(points.row.__contains__, refused):
        for twin in np.flatnonzero(points.vectors @ points.vectors[points.row[item]] >= SAME_TEXT):
            reasons[twin] = reasons[twin] or reasons[points.row[item]]
    titles = [each.title for each in opportunities]
    is_open = np.array([reason is None for reason in reasons], bool)
    total = scores.total
    if not scores.personal:
        # With nothing to go on, start from what is most typical of the campus.
        total = total + points.vectors @ points.vectors.mean(0)
    groups = [of_kinds(space.catalog, [kind]) for kind in kinds]
    variety = 2.0 if scores.personal else 8.0
    if scores.topic:
        groups, variety = [scores.topic.about], 0.5
    lists = [
        varied(np.where(wanted, total, -np.inf), points.vectors, limit, titles, variety)
        for group in groups
        if (wanted := is_open & group).any()
    ]
    lists.sort(key=lambda picks: -total[picks[0].index])
    picks = [pick for pick in chain.from_iterable(zip_longest(*lists)) if pick][:limit]
    shut = np.flatnonzero(~is_open & of_kinds(space.catalog, kinds))
    best_shut = shut[np.argsort(-total[shut])][:50]
    return Selection(picks, {opportunities[row].id: str(reasons[row]) for row in best_shut})
