"""Which attempts are held out."""

import polars as pl


def first_held_out_term(attempts: pl.DataFrame, share: float = 0.2) -> int | None:
    """Where the latest terms that hold `share` of the rows begin; None with under two terms."""
    counts = attempts.drop_nulls("term").group_by("term").len().sort("term", descending=True)
    if counts.height < 2:
        return None
    reached = (counts["len"].cum_sum() >= share * attempts["term"].count()).arg_true()[0]
    return int(counts["term"][min(reached, counts.height - 2)])
