"""Which courses are about a topic: meaning from the index, joined with words in titles."""

from collections.abc import Collection

import numpy as np

from data.index import SearchIndex
from models.embedder import Vectors
from models.search.words import Words, stems_of
from models.space import Space

_NEAREST = 150
_TITLE_BONUS, _DESCRIPTION_BONUS = 0.25, 0.1
_RELATED = 0.28
"""Below this cosine, using the topic's words in a description is taken for a coincidence."""
_CLOSE, _NEAR_BEST = 0.33, 0.12
"""Without the topic's words, a course must be this close, and this near to the closest."""
_FAINT = 0.24
"""Where nothing else matches, this and one shared word will do."""
_AVOIDED = 0.42
_SUBJECT_LEAST, _SUBJECT_SHARE = 10, 0.25
"""A subject with this many avoided courses, and this share of them, is avoided whole."""


def about(
    topic: str, among: Collection[str], space: Space, index: SearchIndex, words: Words
) -> dict[str, float]:
    """The courses that are about the topic with their relevance, the most relevant first."""
    catalog, stems = space.catalog, stems_of(topic)
    vector = space.embedder.embed_query(topic)
    titled = words.titled(stems)
    if subject := words.subject(topic):
        titled = titled | words.subjects[subject]
    cosines = _nearest(vector, among, index)
    best = max(cosines.values(), default=0)
    named = [code for code in among if code in titled]
    cosines |= zip(named, (space.courses.of(named) @ vector).tolist(), strict=True)
    scores = {}
    for code, cosine in cosines.items():
        if code in titled:
            scores[code] = cosine + _TITLE_BONUS
        elif cosine >= _RELATED and stems and stems <= stems_of(catalog.description(code)):
            scores[code] = cosine + _DESCRIPTION_BONUS
        elif cosine >= max(_CLOSE, best - _NEAR_BEST):
            scores[code] = cosine
    scores = scores or {
        code: cosine
        for code, cosine in cosines.items()
        if cosine >= _FAINT and stems & stems_of(catalog.description(code))
    }
    return dict(sorted(scores.items(), key=lambda item: (-item[1], item[0])))


def resembling(
    code: str, among: Collection[str], space: Space, index: SearchIndex
) -> dict[str, float]:
    """The courses that are most like one course, best first."""
    cosines = _nearest(space.courses.of([code])[0], among, index)
    floor = max(_CLOSE, max(cosines.values(), default=0) - 2 * _NEAR_BEST)
    return {other: cosine for other, cosine in cosines.items() if cosine >= floor}


def _nearest(vector: Vectors, among: Collection[str], index: SearchIndex) -> dict[str, float]:
    """The closest of these courses, best first."""
    wanted = set(among)
    # Handing Chroma thousands of ids costs more than the search, so a wide choice is cut later.
    wide = len(wanted) > 10 * _NEAREST
    found = index.nearest(vector, _NEAREST * (1 + wide), None if wide else among)
    return {code: cosine for code, cosine in found if code in wanted}


def touching(topic: str, space: Space, words: Words) -> set[str]:
    """The courses that someone who wants to avoid the topic would rather not see."""
    stems = stems_of(topic)
    if not stems:
        return set()
    found = words.titled(stems)
    if subject := words.subject(topic):
        found = found | words.subjects[subject]
    close = np.flatnonzero(space.courses.vectors @ space.embedder.embed_query(topic) >= _AVOIDED)
    found = found | {space.courses.ids[row] for row in close}
    for codes in words.subjects.values():
        if len(found & codes) >= max(_SUBJECT_LEAST, _SUBJECT_SHARE * len(codes)):
            found |= codes
    return {twin for code in found for twin in space.catalog.twins(code)}
