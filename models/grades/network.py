"""Small networks that correct the linear prediction and give its range and chance of passing."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from models.grades.history import Array
from models.grades.ranges import COVERAGE, Outlook, best_stretch
from models.grades.scale import StandardScale

MEMBERS, _HIDDEN = 5, 48
_STEPS, _BATCH, _RATE = 300, 256, 0.01
_DECAY, _DROPOUT, _RIDGE = 60.0, 0.2, 800.0
_HALF_TRUSTED = 400
"""With this many examples, at most half of the correction is applied."""
_SHIFT, _LOG_VARIANCE, _BELOW, _ABOVE, _PASS = range(5)


@dataclass(frozen=True)
class Examples:
    """Past grades, each with what the graders made of it before they had seen it."""

    signals: Array
    linear: Array
    points: Array
    student: Array
    group: Array
    """Examples of one group are left out together."""
    weight: Array


def _pass_odds(linear: Array, scale: StandardScale) -> Array:
    """A first guess at the log odds of passing, for the network to correct."""
    odds: Array = 2.0 * (linear - scale.standard(np.array(scale.grades.pass_points)))
    return np.clip(odds, -5, 5)


@dataclass(frozen=True, eq=False)
class Network:
    """Each member has one hidden layer and a linear bypass, and trains without a fifth of the
    examples, on which it is then checked. The layers are tensors while they train."""

    centre: Array
    gain: Array
    first: Any
    first_bias: Any
    second: Any
    bypass: Any
    bias: Any
    trust: Array
    """The share of the correction that held up on the examples left out."""
    stretch: Array
    """The factor on the ranges under which they held enough of those examples' grades."""

    def _inputs(self, signals: Array) -> Array:
        inputs: Array = np.clip((signals - self.centre) * self.gain, -4, 4)
        return inputs

    def _outputs(self, inputs: Any, tanh: Any = np.tanh, kept: Any = 1) -> Any:
        half = (inputs @ self.first + self.first_bias) / 2
        swish = half * (1 + tanh(half)) * kept
        return swish @ self.second + inputs @ self.bypass + self.bias

    def _outlook(self, outputs: Array, linear: Array, scale: StandardScale) -> Outlook:
        mean = linear + self.trust * outputs[:, _SHIFT]
        below, above = self.stretch * np.exp(outputs[:, [_BELOW, _ABOVE]].T.clip(-3, 2))
        odds = outputs[:, _PASS] + _pass_odds(linear, scale)
        low, high = scale.points(mean - below), scale.points(mean + above)
        return Outlook.on(scale, scale.points(mean), low, high, (1 + np.tanh(odds / 2)) / 2)

    def outlook(self, signals: Array, linear: Array, scale: StandardScale) -> Outlook:
        return self._outlook(self._outputs(self._inputs(signals)).mean(0), linear, scale)

    @classmethod
    def fit(cls, examples: Examples, scale: StandardScale, random: np.random.Generator) -> Self:
        width, spread = examples.signals.shape[1], examples.signals.std(0)
        layers = [
            random.normal(0, 0.5 * width**-0.5, (MEMBERS, width, _HIDDEN)),
            random.normal(0, 0.3, (MEMBERS, 1, _HIDDEN)),
            np.zeros((MEMBERS, _HIDDEN, 5)),
            np.zeros((MEMBERS, width, 5)),
            np.zeros((MEMBERS, 1, 5)),
        ]
        gain = (spread > 1e-4) / np.maximum(spread, 1e-4)
        untrained = cls(examples.signals.mean(0), gain, *layers, np.ones(1), np.ones(1))  # type: ignore[call-arg]
        fold = np.unique(examples.group, return_inverse=True)[1] % MEMBERS
        network = untrained._trained(examples, fold, scale, random)
        errors = scale.standard(examples.points) - examples.linear
        network = network._steadied(examples, errors, fold)

        unseen = network._outputs(network._inputs(examples.signals))[fold, np.arange(len(fold))]
        shift = unseen[:, _SHIFT]
        # One member is noisier than their mean, so the slope understates what the mean deserves.
        slope = (shift * errors) @ examples.weight / max(shift**2 @ examples.weight, 1e-9)
        enough = len(fold) / (len(fold) + _HALF_TRUSTED)
        network = replace(network, trust=np.clip([1.15 * slope], 0, 1) * enough)

        def stretched(factor: float) -> Outlook:
            trial = replace(network, stretch=np.array([factor]))
            return trial._outlook(unseen, examples.linear, scale)

        stretch = best_stretch(stretched, examples.points, examples.weight**3)
        return replace(network, stretch=np.array([stretch]))

    def _steadied(self, examples: Examples, errors: Array, fold: Array) -> Self:
        """Averages each member's correction with a ridge regression's, which has no noise from
        sampling and holds up better on a small cohort. The bypass has room for it."""
        inputs = np.column_stack([self._inputs(examples.signals), np.ones(len(fold))])
        second, bypass, bias = self.second.copy(), self.bypass.copy(), self.bias.copy()
        for member in range(MEMBERS):
            weighted = inputs.T * (examples.weight * (fold != member))
            penalty = _RIDGE * np.eye(inputs.shape[1])
            ridge = np.linalg.solve(weighted @ inputs + penalty, weighted @ errors)
            for layer, other in ((second, 0), (bypass, ridge[:-1]), (bias, ridge[-1])):
                layer[member, :, _SHIFT] = (layer[member, :, _SHIFT] + other) / 2
        return replace(self, second=second, bypass=bypass, bias=bias)

    def _trained(
        self, examples: Examples, fold: Array, scale: StandardScale, random: np.random.Generator
    ) -> Self:
        import torch

        def tensor(values: Array) -> torch.Tensor:
            return torch.from_numpy(values.astype(np.float32))

        names = ("first", "second", "bypass", "first_bias", "bias")
        layers: dict[str, Any] = {
            name: tensor(getattr(self, name)).requires_grad_() for name in names
        }
        live, tensors = replace(self, **layers), list(layers.values())
        optimiser = torch.optim.Adam(
            [
                {"params": tensors[:3], "weight_decay": _DECAY / min(examples.weight.sum(), 15000)},
                {"params": tensors[3:]},
            ],
            _RATE,
        )
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, _STEPS)
        inputs = tensor(self._inputs(examples.signals))
        errors = tensor(scale.standard(examples.points) - examples.linear)
        passed = tensor(examples.points >= scale.grades.pass_points)
        odds = tensor(_pass_odds(examples.linear, scale))
        chances = [examples.weight * (fold != member) for member in range(MEMBERS)]
        draws = [random.choice(len(fold), (_STEPS, _BATCH), p=p / p.sum()) for p in chances]
        tail = (1 - COVERAGE) / 2
        for rows in torch.from_numpy(np.stack(draws, 1)):
            kept = tensor(random.random((MEMBERS, _BATCH, _HIDDEN), np.float32) > _DROPOUT) / (
                1 - _DROPOUT
            )
            shift, log_variance, below, above, passing = live._outputs(
                inputs[rows], torch.tanh, kept
            ).unbind(2)
            missed = errors[rows] - shift
            error = missed.detach()
            # Grades that are easier to predict say more about the mean, so they count for more.
            precision = torch.exp(-log_variance.detach())
            cost = precision / precision.mean() * missed**2
            over_low, under_high = error + below.exp(), above.exp() - error
            side_costs = (
                log_variance
                + error**2 * torch.exp(-log_variance)
                + 3 * torch.maximum(tail * over_low, (tail - 1) * over_low)
                + 3 * torch.maximum(tail * under_high, (tail - 1) * under_high)
                + 2
                * torch.nn.functional.binary_cross_entropy_with_logits(
                    passing + odds[rows], passed[rows], reduction="none"
                )
            )
            optimiser.zero_grad()
            (cost + 0.2 * side_costs).mean(1).sum().backward()
            optimiser.step()
            schedule.step()
        return replace(self, **{name: layer.detach().numpy() for name, layer in layers.items()})
