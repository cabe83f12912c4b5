"""How one student's grades move together: a Gaussian process over their attempts.

The covariance of two attempts adds a lasting ability, recent form, the term, the stage of study,
the subject, the text (the holistic regressor in its dual form), prerequisite links, the course
itself, and factors that are learned for each course. A prediction is a weighted sum of the
student's past grades.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from models.grades.curriculum import Likeness
from models.grades.history import Array, Histories

DEFAULTS = {
    "ability": 0.15, "form": 0.08, "term": 0.03, "subject": 0.04, "text": 0.06,
    "prerequisite": 0.04, "course": 0.02, "stage": 0.1, "noise": 0.3,
    "ability_fading": 0.02, "form_fading": 0.3, "factor_fading": 0.05, "stage_fading": 0.6,
}  # fmt: skip
"""Variances in tempered standard units, and rates of fading. They stand with no cohort."""

_FACTORS = 6
_FACTOR_PRIOR, _LOADING_PRIOR, _NOISE_PRIOR = 0.06, 0.1, 0.25
_DEGREES_OF_FREEDOM = 20
_STEPS = 100


@dataclass(frozen=True)
class Sample:
    """A batch of students to tune on."""

    histories: Histories
    likeness: Likeness
    residuals: Array


@dataclass(frozen=True, eq=False)
class Covariance:
    """The fields are NumPy arrays when serving and torch tensors while tuning."""

    strengths: Any
    """The logarithms of the values named in `DEFAULTS`."""
    course_factors: Any
    course_loading: Any
    course_noise: Any
    course_stage: Any
    """Courses of one stage are taken at about one time, which is all that undated grades can
    say of a student's changing form. It is not tuned."""

    @classmethod
    def default(cls, log_spread: Array, stage: Array) -> Self:
        """A course with widely spread grades both separates students more and is noisier."""
        factors = np.zeros((len(log_spread), _FACTORS))
        # With every course at one stage, that part would only be more ability.
        named = DEFAULTS if stage.any() else DEFAULTS | {"stage": 1e-6}
        return cls(np.log(list(named.values())), factors, 0.6 * log_spread, 0.6 * log_spread, stage)

    @property
    def named(self) -> dict[str, Any]:
        return dict(zip(DEFAULTS, np.e**self.strengths, strict=True))

    def between(
        self, these: Any, those: Any, gap: Any, likeness: Likeness, exp: Any = np.exp
    ) -> Any:
        part = self.named
        factors = self.course_factors[these] @ self.course_factors[those].swapaxes(1, 2)
        apart = abs(self.course_stage[these][:, :, None] - self.course_stage[those][:, None, :])
        total = (
            part["ability"] * exp(-part["ability_fading"] * gap)
            + part["form"] * exp(-part["form_fading"] * gap)
            + part["term"] * (gap == 0)
            + part["stage"] * exp(-part["stage_fading"] * apart)
            + factors * exp(-part["factor_fading"] * gap)
            + part["subject"] * likeness.subject
            + part["text"] * likeness.text
            + part["prerequisite"] * likeness.prerequisite
            + part["course"] * likeness.course
        )
        loading = exp(self.course_loading)
        return total * loading[these][:, :, None] * loading[those][:, None, :]

    def noise(self, course: Any) -> Any:
        return self.named["noise"] * np.e ** (2 * self.course_noise[course])

    def signal(self, course: Array) -> Array:
        """The variance between students in a course, before anything is known of them."""
        shared = sum(
            value for name, value in self.named.items() if name != "noise" and "fading" not in name
        )
        total = shared + (self.course_factors[course] ** 2).sum(-1)
        variance: Array = total * np.exp(2 * self.course_loading[course])
        return variance

    def tuned(self, samples: Sequence[Sample], random: np.random.Generator) -> Self:
        """The most probable parameters, given the samples and these ones as the prior.

        The likelihood is Student's t, so that a few erratic records do not set everyone's weights.
        """
        import torch

        def tensor(values: Array) -> torch.Tensor:
            return torch.from_numpy(
                values.astype(np.float32) if values.dtype.kind == "f" else values
            )

        *centres, stage = map(tensor, vars(self).values())
        starts = [centre.clone() for centre in centres]
        starts[1] += tensor(random.normal(0, 0.03, self.course_factors.shape))
        live = type(self)(*[*(start.requires_grad_() for start in starts), stage])
        rates = (0.1, 0.015, 0.02, 0.03)
        optimiser = torch.optim.Adam(
            [{"params": [each], "lr": rate} for each, rate in zip(starts, rates, strict=True)]
        )
        steps = max(_STEPS, 4 * len(samples))
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, steps)
        order = np.concatenate([random.permutation(len(samples)) for _ in range(steps)])
        for index in order[:steps].tolist():
            sample = samples[index]
            course, time = tensor(sample.histories.course), tensor(sample.histories.time)
            graded, residuals = tensor(sample.histories.graded), tensor(sample.residuals)
            likeness = Likeness(*map(tensor, vars(sample.likeness).values()))  # type: ignore[arg-type]
            gap = (time[:, :, None] - time[:, None, :]).abs()
            covariance = live.between(course, course, gap, likeness, torch.exp)
            covariance = covariance * (graded[:, :, None] & graded[:, None, :])
            covariance = covariance + torch.diag_embed(torch.where(graded, live.noise(course), 1.0))
            with (
                torch.no_grad()
            ):  # The likelihood's gradient in closed form spares a backward solve.
                precision = torch.linalg.inv(covariance)
                solved = precision @ residuals[:, :, None]
                misfit = (solved[:, :, 0] * residuals).sum(1)
                trust = (_DEGREES_OF_FREEDOM + graded.sum(1)) / (_DEGREES_OF_FREEDOM - 2 + misfit)
                gradient = precision - trust[:, None, None] * solved * solved.swapaxes(1, 2)
            cost = (gradient * covariance).sum() * len(samples)
            # A factor that proves strong widens its own prior, and so is shrunk less.
            factor_widths = (_FACTOR_PRIOR**2 + starts[1].detach().square().mean(0) / 2).sqrt()
            widths: tuple[Any, ...] = (1.0, factor_widths, _LOADING_PRIOR, _NOISE_PRIOR)
            for each, centre, width in zip(starts, centres, widths, strict=True):
                cost = cost + (((each - centre) / width) ** 2).sum()
            optimiser.zero_grad()
            cost.backward()
            optimiser.step()
            schedule.step()
        return type(self)(*(each.detach().numpy().astype(float) for each in (*starts, stage)))
