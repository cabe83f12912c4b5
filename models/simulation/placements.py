"""Simulated research, activities and internships, each rated from 1 to 5 on six outcomes."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from data import frames
from models.simulation.terrain import TOPICS, Terrain

_SHARE_OF_TERMS, _CONSIDERED = 0.25, 25


def placements(
    terrain: Terrain,
    attended: pl.DataFrame,
    interests: NDArray[Any],
    ability: NDArray[Any],
    random: np.random.Generator,
) -> pl.DataFrame:
    """`attended` has a row for each student, with their `number`, and term, in time order."""
    ids, topics = list(terrain.catalog.opportunities), terrain.opportunity_topics
    settled_in = pl.int_range(pl.len()).over("number") >= 1
    terms = attended.filter(settled_in & (pl.col("term") < terrain.catalog.calendar.current))
    terms = terms.filter(pl.Series(random.random(terms.height) < _SHARE_OF_TERMS))
    if not ids or terms.is_empty():
        return frames.PARTICIPATIONS.to_frame()
    who, outcomes = terms["number"].to_numpy(), len(frames.OUTCOMES)
    considered = random.integers(len(ids), size=(len(who), _CONSIDERED))
    fits = np.einsum("pt,pct->pc", interests[who], topics[considered])
    pick = np.arange(len(who)), (4 * fits + random.gumbel(size=fits.shape)).argmax(1)
    chosen, fit = considered[pick], fits[pick]
    # What a placement gives depends on its kind of work and, a little, on the place itself.
    quality = topics @ random.normal(0, 0.4, (TOPICS, outcomes))
    quality += random.normal(0, 0.25, (len(ids), 1))
    outlook = 0.15 * ability + random.normal(0, 0.3, len(ability))
    expected = quality[chosen] + (3.2 + 1.1 * fit + outlook[who])[:, None]
    ratings = np.clip(np.round(random.normal(expected, 0.45)), 1, 5)
    return (
        terms.with_columns(
            *(
                pl.Series(name, column)
                for name, column in zip(frames.OUTCOMES, ratings.T, strict=True)
            ),
            opportunity=pl.Series(ids)[chosen],
            tasks=pl.lit(None, pl.String),
        )
        .unique(["student", "opportunity"], keep="first", maintain_order=True)
        .select(frames.PARTICIPATIONS.names())
    )
