"""A small network that reads a history and predicts the courses that are missing from it.

A history is a weighted bag of course vectors: one bag for everything taken and, where terms are
known, one each for the latest term, the recent past and what was failed. A residual block mixes
them, and a softmax over the courses not yet taken gives the prediction. Each course vector is its
own parameter plus a projection of its text, so a rarely taken course borrows from similar ones.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from models.ranking.histories import Array, Examiner, Histories

TAKEN = -1e4
"""The score of a course that is already in the history."""

BATCH = 512
DROPOUT = 0.3
HIDDEN_SHARE = 0.25
RECENT = 0.6
DECAY = 0.2


def _bags(histories: Histories, dated: bool) -> csr_array:
    """Rows by (bag, course)."""
    bags = [histories.first / np.sqrt(histories.lengths[histories.row])]
    if dated:
        latest, recent = histories.age == 0, RECENT**histories.age
        scale = histories.reduce(np.add, recent)[histories.row] ** -0.5
        bags += [latest * scale, recent * scale * histories.passed, recent * ~histories.passed]
    weights = np.stack(bags, axis=1, dtype=np.float32)
    columns = histories.course[:, None] + np.arange(len(bags)) * histories.width
    shape = len(histories), len(bags) * histories.width
    matrix = csr_array((weights.ravel(), columns.ravel(), histories.starts * len(bags)), shape)
    matrix.eliminate_zeros()
    return matrix


def _context(histories: Histories) -> Array:
    count = histories.lengths
    columns = [np.log1p(count) - 2, 1 / (1 + count), np.log1p(histories.terms)]
    return np.stack(columns, axis=1, dtype=np.float32)


def _forward(weights: Mapping[str, Any], bag: Any, context: Any, drop: Callable[[Any], Any]) -> Any:
    """Written once for numpy arrays, which serve, and torch tensors, which train."""
    state = drop(bag + context @ weights["context"])
    level = state * ((state * state).mean(-1)[:, None] + 1e-5) ** -0.5
    state = state + (level @ weights["up"] + weights["up_bias"]).clip(min=0) @ weights["down"]
    return drop(state) @ weights["output"].T


def predict(weights: Mapping[str, Array], histories: Histories) -> Array:
    """Log probabilities, students by courses: the mean of the networks stacked in `weights`."""
    count, inputs, _ = weights["input"].shape
    bags, context = _bags(histories, inputs > histories.width), _context(histories)
    members = ({name: each[at] for name, each in weights.items()} for at in range(count))
    logits: Any = sum(
        _forward(each, bags @ each["input"], context, lambda state: state) + each["bias"]
        for each in members
    )
    logits /= count
    logits[histories.row, histories.course] = TAKEN
    return np.asarray(logits - log_total(logits))


def log_total(logits: Array) -> Array:
    top = logits.max(axis=1, keepdims=True)
    return np.asarray(top + np.log(np.exp(logits - top).sum(axis=1, keepdims=True)))


class Network:
    """The trainable form. `train` may be called again, to carry on with more students."""

    def __init__(self, examiner: Examiner, text: Array, generator: np.random.Generator) -> None:
        from models.ranking.descent import parameters, tensor

        histories, normal = examiner.histories, generator.normal
        self.generator, self.text = generator, tensor(text)
        self.bags = 4 if examiner.dated else 1
        size = 256 if histories.width > 500 else 128
        self.weights = parameters(
            {
                "input": normal(0, 0.05, (self.bags * histories.width, size)),
                "output": normal(0, 0.01, (histories.width, size)),
                "bias": np.log1p(np.bincount(histories.course, minlength=histories.width)) / 2,
                "text_input": normal(0, 0.05, (text.shape[1], size)),
                "text_output": normal(0, 0.05, (text.shape[1], size)),
                "context": normal(0, 0.03, (3, size)),
                "up": normal(0, 0.035, (size, 2 * size)),
                "up_bias": np.zeros(2 * size),
                "down": normal(0, 0.02, (2 * size, size)),
            }
        )

    def train(self, examiner: Examiner, steps: int, rate: float) -> dict[str, Array]:
        """Returns this network's share of the weights that `predict` takes."""
        import torch

        from models.ranking.descent import arrays, descend, half_precision, tensor

        weights, generator = self.weights, self.generator
        # Slices of one long mask cost nothing, and fresh noise would be a fifth of each step.
        mask = tensor((generator.random(1 << 20) > DROPOUT) / (1 - DROPOUT))

        def drop(state: torch.Tensor) -> torch.Tensor:
            start = int(generator.integers(len(mask) - state.numel()))
            return state * mask[start : start + state.numel()].view_as(state)

        def output() -> torch.Tensor:
            return weights["output"] + self.text @ weights["text_output"]

        def loss() -> torch.Tensor:
            questions = examiner.draw(BATCH, generator, HIDDEN_SHARE)
            known, answers = questions.known, questions.answers
            bags = _bags(known, examiner.dated)
            bag = torch.nn.functional.embedding_bag(
                tensor(bags.indices),
                weights["input"],
                tensor(bags.indptr[:-1]),
                mode="sum",
                per_sample_weights=tensor(bags.data),
            )
            words = tensor(bags[:, : known.width] @ text)
            with half_precision():
                bag = bag + words @ weights["text_input"]
                logits = _forward(
                    weights | {"output": output()}, bag, tensor(_context(known)), drop
                )
                logits = logits + weights["bias"].to(logits.dtype)
            # Cross entropy's gradient, set directly: autograd would keep float32 copies of it.
            with torch.no_grad():
                logits[tensor(known.row), tensor(known.course)] = TAKEN
                slope = logits.softmax(dim=1)
                wanted = tensor(answers.row), tensor(answers.course)
                slope[wanted] -= tensor(questions.weights).to(slope.dtype)
            return torch.sum(logits * slope)

        text = self.text.cpu().numpy()
        descend(weights, loss, steps, rate, DECAY)
        trained = arrays(weights | {"output": output()})
        trained["input"][: len(text)] += text @ trained.pop("text_input")
        del trained["text_output"]
        return trained
