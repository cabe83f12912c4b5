"""SORARec (2026): ID embeddings plus text that is propagated over the student-course graph.

Each side's vector is `id + ALPHA * unit(propagated text)`, the score is their inner product, and
the loss is BPR with L2, under Adam. The projection to 64 dimensions has a fixed part (principal
components), applied before propagation, and a learned part after it. So the graph is walked once,
and not at every step as in LightGCN.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from models.embedder import unit
from models.ranking.histories import Array, Histories

SIZE = 64
ALPHA = 0.2
BATCH = 4096
NEGATIVES = 128
HARDNESS = 1.0
RATE = 0.03
UNORDERED, ORDERED = (0.03, 0.0), (0.04, 0.75)
"""The L2 penalty, and the power of a course's enrolment by which it is drawn as a negative. Where
terms are known the task is to predict later ones, and what has been popular is a poorer guide."""
EPOCHS = 10
STEP_RANGE = 250, 900


@dataclass(frozen=True)
class Texts:
    """Projected and normalised; all zero on a side that is ablated."""

    profiles: Array
    attributes: Array


def normalised(histories: Histories, students: Array) -> csr_array:
    """The graph's edges, each over the root of both its ends' degrees."""
    takers = np.maximum(students[histories.course], 1)
    degrees = histories.lengths[histories.row] * takers
    return histories.matrix(histories.first / np.sqrt(degrees))


def fit_sorarec(
    histories: Histories, texts: Texts, generator: np.random.Generator, epochs: float = EPOCHS
) -> tuple[Array, dict[str, Array]]:
    """The students' own vectors, and the weights, which hold nothing about any one of them."""
    import torch

    from models.ranking.descent import arrays, descend, half_precision, parameters, tensor

    degree = np.bincount(histories.course[histories.first], minlength=histories.width)
    graph = normalised(histories, degree)
    # Two layers, summed with the text itself.
    messages = texts.attributes + graph.T @ texts.profiles
    spread = texts.profiles + graph @ messages
    course_spread = messages + graph.T @ (graph @ texts.attributes)
    weights = parameters(
        {
            "student": generator.normal(0, 0.02, (len(histories), SIZE)),
            "course": generator.normal(0, 0.02, (histories.width, SIZE)),
            "student_map": np.eye(SIZE),
            "course_map": np.eye(SIZE),
        }
    )
    fixed = {"student": tensor(unit(spread)), "course": tensor(unit(course_spread))}

    def vectors(side: str, rows: Any) -> tuple[torch.Tensor, torch.Tensor]:
        own = weights[side].index_select(0, rows)
        text = fixed[side][rows] @ weights[f"{side}_map"]
        return own + ALPHA * torch.nn.functional.normalize(text, eps=1e-6), own

    edges = np.flatnonzero(histories.first)
    batch = min(BATCH, max(len(edges) // 20, 64))
    penalty, power = ORDERED if histories.step.any() else UNORDERED
    chance = (degree + 1.0) ** power
    negatives = min(NEGATIVES, histories.width)

    def loss() -> torch.Tensor:
        picked = generator.choice(edges, batch)
        student, own = vectors("student", tensor(histories.row[picked]))
        course, course_own = vectors("course", every)
        taken = tensor(histories.course[picked])
        others = generator.choice(
            histories.width, negatives, replace=False, p=chance / chance.sum()
        )
        untaken = tensor(~enrolled[:, others][histories.row[picked]])
        with half_precision():
            rivals = student @ course[tensor(others)].T
        margins = rivals.float() - (student * course.index_select(0, taken)).sum(1, keepdim=True)
        # All of a batch share their negatives, and the ones that score highest count most.
        with torch.no_grad():
            share = (HARDNESS * margins).masked_fill(~untaken, -1e4).softmax(1) * untaken
            slope = share * margins.sigmoid()
        size = own.square().sum() + course_own.index_select(0, taken).square().sum()
        return ((slope * margins).sum() + penalty * size) / batch

    every = tensor(np.arange(histories.width))
    enrolled = np.zeros((len(histories), histories.width), bool, order="F")
    enrolled[histories.row, histories.course] = True
    steps = np.clip(EPOCHS * len(edges) // batch, *STEP_RANGE) * epochs / EPOCHS
    descend(weights, loss, int(steps), RATE)
    student, own = vectors("student", tensor(np.arange(len(histories))))
    trained = arrays({"course": vectors("course", every)[0], "map": weights["student_map"]})
    learned = arrays({"whole": student, "own": own})
    # A linear map from a history to its ID embedding stands in for the embedding when serving.
    summary = _summary(histories, trained["course"])
    fold = np.linalg.solve(summary.T @ summary + np.eye(SIZE), summary.T @ learned["own"])
    kept = {"messages": messages, "students": degree, "fold": fold.astype(np.float32)}
    return learned["whole"], trained | kept


def _summary(histories: Histories, courses: Array) -> Array:
    return unit(histories.matrix() @ courses)


def fold_in(weights: Mapping[str, Array], histories: Histories, profiles: Array) -> Array:
    """Vectors for students, or enrolments, that training never saw."""
    spread = profiles + normalised(histories, weights["students"]) @ weights["messages"]
    own = _summary(histories, weights["course"]) @ weights["fold"]
    return np.asarray(own + ALPHA * unit(spread @ weights["map"]))
