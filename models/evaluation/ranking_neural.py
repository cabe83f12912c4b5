"""The neural baselines, for which no kept library installs: LightFM-style, NeuMF and LightGCN."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from scipy.sparse import csr_array
from torch.nn.functional import softplus

from models.evaluation.ranking_baselines import Scorer, factored
from models.ranking.descent import Parameters, arrays, descend, parameters, tensor
from models.ranking.ensemble import Evidence
from models.ranking.histories import Histories
from models.ranking.sorarec import SIZE, normalised

LIGHTGCN_EPOCHS = 70


def _embeddings(generator: np.random.Generator, **shapes: tuple[int, ...]) -> Parameters:
    return parameters({name: generator.normal(0, 0.05, shape) for name, shape in shapes.items()})


def _train(
    histories: Histories,
    weights: Parameters,
    loss: Callable[[torch.Tensor, torch.Tensor, torch.Tensor], torch.Tensor],
    generator: np.random.Generator,
    *,
    epochs: float,
    rate: float,
    batch: int,
    negatives: int = 1,
) -> None:
    """`loss` takes students, a course that each took, and `negatives` random courses for each."""
    edges = np.flatnonzero(histories.first)
    batch = min(batch, max(len(edges) // 8, 1))

    def step() -> torch.Tensor:
        picked = generator.choice(edges, batch)
        others = generator.integers(histories.width, size=(batch, negatives))
        return loss(tensor(histories.row[picked]), tensor(histories.course[picked]), tensor(others))

    descend(weights, step, max(int(epochs * len(edges) / batch), 1), rate)


def _rows(table: torch.Tensor, rows: torch.Tensor) -> torch.Tensor:
    return table.index_select(0, rows.ravel()).view(*rows.shape, -1)


def hybrid(evidence: Evidence, seed: int) -> Scorer:
    """LightFM's model (Kula, 2015): a vector is an ID embedding plus embedded features. The loss
    takes the hardest of several negatives, as WARP does."""
    histories, generator = evidence.histories, np.random.default_rng(seed)
    text = tensor(evidence.wording)
    weights = _embeddings(
        generator,
        student=(len(histories), SIZE),
        course=(histories.width, SIZE),
        feature=(text.shape[1], SIZE),
    )

    def courses() -> torch.Tensor:
        return weights["course"] + text @ weights["feature"]

    def loss(students: torch.Tensor, taken: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
        student, course = _rows(weights["student"], students), courses()
        with torch.no_grad():
            hardest = (_rows(course, others) @ student[..., None]).argmax(dim=1)
        own, rival = _rows(course, taken), _rows(course, others.gather(1, hardest)[:, 0])
        size = (student.square() + own.square()).sum(1)
        return (softplus((student * (rival - own)).sum(1)) + 0.01 * size).mean()

    _train(histories, weights, loss, generator, epochs=12, rate=0.02, batch=8192, negatives=8)
    return factored(*arrays({"student": weights["student"], "course": courses()}).values())


def neumf(evidence: Evidence, seed: int) -> Scorer:
    """NeuMF (He et al., 2017): a weighted product of embeddings beside a small perceptron."""
    histories, generator = evidence.histories, np.random.default_rng(seed)
    product, tower = 32, 16
    weights = _embeddings(
        generator,
        student=(len(histories), product + tower),
        course=(histories.width, product + tower),
        hidden=(tower, 8),
        top=(8,),
    ) | parameters({"mix": np.ones(product), "bias": np.zeros(1)})

    def score(student: torch.Tensor, course: torch.Tensor) -> torch.Tensor:
        # The first layer is folded into the embeddings: W[u; c] is a sum of two free vectors.
        student = student[:, None]
        deep = ((student[..., product:] + course[..., product:]).relu() @ weights["hidden"]).relu()
        shallow = (student[..., :product] * weights["mix"]) @ course[..., :product].mT
        return shallow[:, 0] + deep @ weights["top"] + weights["bias"]

    def loss(students: torch.Tensor, taken: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
        student = _rows(weights["student"], students)
        course = _rows(weights["course"], torch.column_stack([taken, others]))
        logits = score(student, course)
        size = student.square().sum(1) + course[:, 0].square().sum(1)
        return (softplus(-logits[:, 0]) + softplus(logits[:, 1:]).sum(1) + 0.02 * size).mean()

    _train(histories, weights, loss, generator, epochs=12, rate=0.03, batch=8192, negatives=4)

    @torch.no_grad()
    def scores(rows: Any) -> Any:
        students = weights["student"][tensor(rows)].split(16)
        return torch.cat([score(each, weights["course"]) for each in students]).cpu().numpy()

    return scores


class _Propagate(torch.autograd.Function):
    """The mean of three layers over a symmetric graph, whose gradient is the same operation."""

    @staticmethod
    def forward(context: Any, vectors: torch.Tensor, graph: csr_array) -> torch.Tensor:
        context.graph = graph
        total = layer = vectors.detach().cpu().numpy()
        for _ in range(3):
            layer = graph @ layer
            total = total + layer
        return tensor(total / 4)

    @staticmethod
    def backward(context: Any, slope: torch.Tensor) -> tuple[torch.Tensor, None]:
        return _Propagate.forward(context, slope, context.graph), None


def lightgcn(evidence: Evidence, seed: int, epochs: float = LIGHTGCN_EPOCHS) -> Scorer:
    """LightGCN (He et al., 2020), in large batches, since every step walks the whole graph."""
    from scipy.sparse import block_array

    histories, generator = evidence.histories, np.random.default_rng(seed)
    edges = normalised(histories, histories.matrix().sum(axis=0))
    graph = block_array([[None, edges], [edges.T, None]], format="csr")
    count = len(histories)
    weights = _embeddings(generator, node=(count + histories.width, SIZE))

    propagate: Callable[[torch.Tensor, csr_array], torch.Tensor] = _Propagate.apply

    def loss(students: torch.Tensor, taken: torch.Tensor, others: torch.Tensor) -> torch.Tensor:
        nodes = torch.stack([students, taken + count, others[:, 0] + count])
        student, own, rival = _rows(propagate(weights["node"], graph), nodes)
        size = weights["node"].square().sum(1)[nodes].sum(0)
        return (softplus((student * (rival - own)).sum(1)) + 1e-4 * size).mean()

    _train(histories, weights, loss, generator, epochs=epochs, rate=0.035, batch=32768)
    vectors = arrays({"node": propagate(weights["node"], graph)})["node"]
    return factored(vectors[:count], vectors[count:])
