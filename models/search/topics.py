"""What is about a topic: closeness in meaning, joined with the topic's own words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import yaml
from numpy.typing import NDArray

from data.index import SearchIndex
from models.embedder import Embedder, Vectors
from models.search.words import Titles, stems_of, uses, words_of
from models.space import Points

Mask = NDArray[np.bool_]

_NEAREST = 150
_JOINT = re.compile(r"[,;/]|\s(?:and|or|&)\s", re.IGNORECASE)
_MOST_PARTS = 6
_EITHER = re.compile(r"\sor\s", re.IGNORECASE)
_WHOLE, _MOST_LEVELLING = 0.6, 0.15
_FAR_BEHIND = 0.25
_IN_TITLE, _FILED_UNDER, _IN_TEXT = 0.25, 0.15, 0.1
_RELATED = 0.28
"""Below this cosine, using the topic's words in a description is taken for a coincidence."""
_FAINT = 0.24
"""Where nothing else matches, this and one shared word will do."""
PLAINLY = 0.52
"""From this closeness, an item is about the topic whatever words it uses."""


@cache
def _other_names() -> dict[str, list[str]]:
    text = files(__package__).joinpath("other_names.yaml").read_text("utf-8")
    return dict(yaml.safe_load(text))


def readings(topic: str) -> dict[str, str]:
    """Each part of "A and B" or "A or B" and its other names, with the part as it was typed."""
    parts = [part.strip() for part in _JOINT.split(topic) if words_of(part)][:_MOST_PARTS]
    return {
        name: part
        for part in parts or [topic]
        for name in (part, *_other_names().get(" ".join(words_of(part)), ()))
    }


@dataclass(frozen=True)
class Match:
    """Arrays have an entry for each item on the shelf."""

    scores: Vectors
    about: Mask
    plainly: Mask
    """It uses the topic's words, or is too close to need them."""
    part: NDArray[np.str_]
    """The part of the topic that it matches best."""

    def sentence(self, row: int) -> str:
        if not self.about[row]:
            return ""
        return f'It is {"about" if self.plainly[row] else "related to"} "{self.part[row]}".'


class Shelf:
    """Courses, listings or postings, ready to be searched by topic."""

    close, near_best = 0.33, 0.12
    """Without the topic's words, an item must be this close, and this near to the closest."""
    same_sense = 0.15
    """Below this closeness, a title uses the words in another sense."""

    def __init__(
        self, points: Points, embedder: Embedder, titles: Titles, text: Callable[[str], str]
    ) -> None:
        self.points, self.embedder, self._titles = points, embedder, titles
        self._text = text

    def mask(self, ids: Iterable[str]) -> Mask:
        marked = np.zeros(len(self.points.ids), bool)
        marked[[self.points.row[each] for each in ids]] = True
        return marked

    def closeness(self, text: str) -> Vectors:
        return np.asarray(self.points.vectors @ self.embedder.embed_query(text))

    def titled(self, text: str) -> set[str]:
        return self._titles.having(stems_of(text))

    def filed_under(self, text: str) -> set[str]:
        """The items that belong to something of that name, whatever their titles."""
        return set()

    def nearest(self, vector: Vectors, among: Mask, index: SearchIndex | None) -> Mask:
        if index is None:
            return among
        ids = [self.points.ids[row] for row in np.flatnonzero(among)]
        # Handing Chroma thousands of ids costs more than the search, so a wide choice is cut later.
        wide = len(ids) > 10 * _NEAREST
        found = index.nearest(vector, _NEAREST * (1 + wide), None if wide else ids)
        return among & self.mask(item for item, _ in found)

    def match(
        self, topic: str, among: Mask | None = None, index: SearchIndex | None = None
    ) -> Match:
        """With an index, only titles and its nearest neighbours can be about the topic."""
        among = np.ones(len(self.points.ids), bool) if among is None else among
        names, about = readings(topic), np.zeros_like(among)
        closeness, wording = dict[str, Vectors](), dict[str, Vectors]()
        for name, part in names.items():
            cosines = self.closeness(name)
            near = self.nearest(self.embedder.embed_query(name), among, index)
            earned = self._wording(name, cosines, near)
            floor = max(self.close, cosines.max(where=near, initial=0) - self.near_best)
            about |= among & (earned > 0) | near & (cosines >= floor)
            closeness[part] = np.maximum(cosines, closeness.get(part, cosines))
            wording[part] = np.maximum(earned, wording.get(part, earned))
        close, worded = (np.stack([*each.values()]) for each in (closeness, wording))
        best, by_part = close.max(axis=0), close + worded
        if not about.any():
            about[self._using(stems_of(topic), np.where(among, best, 0), _FAINT, any)] = True
        if len(closeness) == 1 or _EITHER.search(topic):
            # Alternatives are levelled, lest the list hold only the one that is easier to match.
            tops = by_part.max(axis=1, where=among, initial=0, keepdims=True)
            scores = (by_part + np.minimum(tops.max() - tops, _MOST_LEVELLING)).max(axis=0)
        else:
            # "History and philosophy of science" may be one subject, so the whole counts most.
            words = np.average(worded, axis=0, weights=[len(stems_of(x)) for x in closeness])
            scores = _WHOLE * self.closeness(topic) + (1 - _WHOLE) * best + words
            about &= scores >= scores.max(where=about, initial=0) - _FAR_BEHIND
        plainly = worded.any(axis=0) | (best >= PLAINLY)
        return Match(scores, about, plainly, np.array([*closeness])[by_part.argmax(axis=0)])

    def _wording(self, name: str, cosines: Vectors, near: Mask) -> Vectors:
        """What each item earns by using the words."""
        stems, bonus = stems_of(name), np.zeros_like(cosines)
        if stems:
            bonus[self._using(stems, np.where(near, cosines, 0), _RELATED, all)] = _IN_TEXT
            bonus[self.mask(self.filed_under(name))] = _FILED_UNDER
            shortened = self.mask(self._titles.having(stems, shortened=True))
            bonus[self.mask(self.titled(name)) & (cosines >= self.same_sense)] = _IN_TITLE
            bonus[shortened & (cosines >= _RELATED)] = _IN_TITLE
        return bonus

    def _using(
        self, stems: set[str], cosines: Vectors, least: float, enough: Callable[..., bool]
    ) -> Sequence[int]:
        """Of the closest items, those whose text has `all` or `any` of the words."""
        rows = np.flatnonzero(cosines >= least)
        closest = rows[np.argsort(-cosines[rows])[:_NEAREST]].tolist()
        texts = ((row, self._text(self.points.ids[row])) for row in closest)
        return [row for row, text in texts if enough(uses(text, stem) for stem in stems)]
