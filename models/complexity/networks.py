"""The CNN, ResNet and LSTM of Subha et al. (2023). Each reads a row of numbers as a sequence."""

import math
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Self

import numpy as np
import torch
from sklearn.preprocessing import QuantileTransformer
from torch import Tensor, nn

from models.complexity.levels import LEVELS, Floats, Integers
from models.complexity.schedule import Schedule


def _convolution(before: int, after: int, width: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv1d(before, after, width, padding=width // 2, bias=False), nn.BatchNorm1d(after)
    )


def _pooling() -> nn.Module:
    return nn.MaxPool1d(2, ceil_mode=True)


def cnn(length: int) -> nn.Module:
    layers: list[nn.Module] = []
    for before, after in pairwise((1, 8, 16, 32, 64)):
        layers += [_convolution(before, after), nn.ReLU(), _convolution(after, after), nn.ReLU()]
        layers.append(_pooling())
        length = math.ceil(length / 2)
    dense = [nn.Linear(64 * length, 512), nn.ReLU(), nn.Linear(512, len(LEVELS))]
    return nn.Sequential(*layers, nn.Flatten(), *dense)


class _Residual(nn.Module):
    """Two convolutions, and a way round them."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _convolution(before, after), nn.ReLU(), _convolution(after, after)
        )
        self.shortcut = nn.Identity() if before == after else nn.Conv1d(before, after, 1)

    def forward(self, rows: Tensor) -> Tensor:
        return torch.relu(self.body(rows) + self.shortcut(rows))


def resnet(length: int) -> nn.Module:
    blocks = [_Residual(*channels) for channels in pairwise((64, 8, 16, 32, 32, 64, 64))]
    return nn.Sequential(
        _convolution(1, 64, width=5),
        nn.ReLU(),
        _pooling(),
        *blocks,
        nn.AvgPool1d(math.ceil(length / 2)),
        nn.Flatten(),
        nn.Linear(64, len(LEVELS)),
    )


class _StackedLstm(nn.Module):
    def __init__(self, length: int, hidden: int = 32) -> None:
        super().__init__()
        self.centre = nn.BatchNorm1d(1)
        self.layers = nn.LSTM(1, hidden, num_layers=2, batch_first=True)
        self.dense = nn.Sequential(
            nn.Flatten(), nn.BatchNorm1d(length * hidden), nn.Linear(length * hidden, len(LEVELS))
        )

    def forward(self, rows: Tensor) -> Tensor:
        # Every step's state is read: the last alone has forgotten most of the row's start.
        scores: Tensor = self.dense(self.layers(self.centre(rows).transpose(1, 2))[0])
        return scores


ARCHITECTURES: dict[str, Callable[[int], nn.Module]] = {
    "cnn": cnn,
    "resnet": resnet,
    "lstm": _StackedLstm,
}


def _optimiser(name: str, weights: Iterable[nn.Parameter]) -> torch.optim.Optimizer:
    if name == "sgd":
        return torch.optim.SGD(weights, lr=0.05, momentum=0.9)
    if name == "rmsprop":
        return torch.optim.RMSprop(weights, lr=0.003, foreach=True)
    return torch.optim.Adam(weights, lr=0.01, fused=True)


class Network:
    """One architecture behind scikit-learn's `fit` and `predict_proba`."""

    classes_ = np.arange(len(LEVELS))

    def __init__(self, architecture: str, schedule: Schedule, seed: int) -> None:
        self.architecture, self.schedule, self.seed = architecture, schedule, seed

    def _sequences(self, rows: Floats) -> Tensor:
        return torch.as_tensor(self._scaler.transform(rows), dtype=torch.float32).unsqueeze(1)

    def fit(self, rows: Floats, labels: Integers) -> Self:
        # Ranks, because scaling clicks by their maximum leaves nearly every row beside zero.
        self._scaler = QuantileTransformer(n_quantiles=min(len(rows), 256), subsample=None).fit(
            rows
        )
        sequences, targets = self._sequences(rows), torch.as_tensor(labels, dtype=torch.long)
        epochs = self.schedule.epochs_for(len(rows))
        batches = math.ceil(len(rows) / (256 if len(rows) > 10_000 else 128))
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(self.seed)
            self._layers = ARCHITECTURES[self.architecture](rows.shape[1])
            optimiser = _optimiser(self.schedule.optimiser, self._layers.parameters())
            rates = torch.optim.lr_scheduler.OneCycleLR(
                optimiser, optimiser.defaults["lr"], epochs * batches + 1, cycle_momentum=False
            )
            for _ in range(epochs):
                for batch in torch.randperm(len(rows)).tensor_split(batches):
                    optimiser.zero_grad()
                    loss = nn.functional.cross_entropy(
                        self._layers(sequences[batch]), targets[batch]
                    )
                    loss.backward()
                    optimiser.step()
                    rates.step()
        # After so few steps the running statistics still describe the early weights.
        sample = sequences[:: -(-len(rows) // 2048)]
        torch.optim.swa_utils.update_bn([sample], self._layers)
        self._layers.eval()
        return self

    @torch.inference_mode()
    def predict_proba(self, rows: Floats) -> Floats:
        scores = torch.cat([self._layers(batch) for batch in self._sequences(rows).split(1024)])
        return scores.double().softmax(1).numpy()
