"""Predicted outcomes against ratings that the model has not seen."""

from dataclasses import replace

import numpy as np
import polars as pl

from data.dataset import Dataset
from data.errors import InvalidInputError
from data.frames import OUTCOMES
from models.embedder import Vectors
from models.evaluation.report import Cell, Report, Table
from models.internships.features import Features
from models.internships.matcher import FEWEST_RATERS, NEIGHBOURS, InternshipMatcher, raters_of
from models.internships.outcomes import (
    COLLABORATIVE_VIEWS,
    CONTENT_VIEWS,
    Blend,
    Ratings,
    Views,
    cross_validated_views,
)
from models.space import Space

_HELD_OUT_SHARE = 0.3
_DEFAULT = f"Hybrid, N = {NEIGHBOURS} (default)"


def predict_held_out(known: Ratings, held_out: Ratings, seed: int) -> dict[str, Vectors]:
    """By method. The held-out rows' own ratings are never looked at."""
    predicted = {}
    for neighbours in range(1, 6):
        unseen = cross_validated_views(known, neighbours, seed)
        model = Views.fit(known, neighbours, seed)
        views = model.of_rows(known, held_out)
        predicted["Mean"] = np.broadcast_to(model.mean, held_out.values.shape)
        name = _DEFAULT if neighbours == NEIGHBOURS else f"Hybrid, N = {neighbours}"
        predicted[name] = Blend.fit(*unseen, FEWEST_RATERS).predict(views)
        if neighbours == NEIGHBOURS:
            sides = {
                "Content side alone": CONTENT_VIEWS,
                "Collaborative side alone": COLLABORATIVE_VIEWS,
            }
            alone = {
                name: Blend.fit(*unseen, FEWEST_RATERS, used).predict(views)
                for name, used in sides.items()
            }
    return predicted | alone


def evaluate_outcomes(dataset: Dataset, space: Space, seed: int) -> Report:
    unrated = replace(dataset, participations=dataset.participations.clear())
    matcher = InternshipMatcher.fit(unrated, space, seed)
    records = raters_of(dataset, matcher.board, seed)
    needed = round(FEWEST_RATERS / (1 - _HELD_OUT_SHARE)) + 1
    if len(records) < needed:
        raise InvalidInputError(
            f"{len(records)} students have rated an internship in participations.csv, and this "
            f"needs {needed}. To try it on simulated ratings, add --simulate 600."
        )
    matcher = replace(matcher, features=Features.fit(space, matcher.board, records))
    ratings = matcher.ratings(records)
    names = [(each.id, one.opportunity) for each in records for one in matcher.rated(each)[0]]
    order = np.random.default_rng(seed).permutation(len(ratings))
    held_rows, known_rows = np.split(order, [round(_HELD_OUT_SHARE * len(order))])
    held_out = ratings[held_rows]
    predicted = predict_held_out(ratings[known_rows], held_out, seed)

    errors: list[dict[str, Cell]] = []
    explained: list[dict[str, Cell]] = []
    for method, values in predicted.items():
        errors.append({"Method": method})
        explained.append({"Method": method})
        for outcome, guess, truth in zip(OUTCOMES, values.T, held_out.values.T, strict=True):
            scored = ~np.isnan(guess - truth)
            if scored.any():
                errors[-1][outcome] = error = float(np.mean((guess - truth)[scored] ** 2))
                variance = float(truth[scored].var())
                explained[-1][outcome] = 1 - error / variance if variance else None
    notes = ["Only ratings that a student gave are scored, never imputed cells."]
    if any(record.simulated for record in records):
        notes.append("These ratings are simulated. The figures are no evidence of accuracy.")
    who = pl.DataFrame([names[row] for row in held_rows], ["student", "opportunity"], orient="row")
    return Report(
        f"Internship outcomes: {len(known_rows):,} rated placements to train on, "
        f"{len(held_rows):,} held out",
        [Table("Mean squared error", errors), Table("R²", explained)],
        notes,
        who.hstack(pl.DataFrame(predicted[_DEFAULT], list(OUTCOMES), orient="row").fill_nan(None)),
    )
