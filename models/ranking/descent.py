"""Gradient descent for the ranking models, on a GPU where there is one. Only training needs it."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch

from models.ranking.histories import Array

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")

Parameters = dict[str, torch.Tensor]


def tensor(values: Array) -> torch.Tensor:
    single = np.float32 if values.dtype == np.float64 else values.dtype
    return torch.from_numpy(np.require(values, single, ["C", "W"])).to(DEVICE)


def parameters(arrays: Mapping[str, Array]) -> Parameters:
    return {name: tensor(values).clone().requires_grad_() for name, values in arrays.items()}


def arrays(tensors: Mapping[str, torch.Tensor]) -> dict[str, Array]:
    return {name: each.detach().float().cpu().numpy().copy() for name, each in tensors.items()}


def half_precision() -> Any:
    """bfloat16 products, where the hardware has them; emulated, they are slower than float32."""
    native = DEVICE.type == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)


def descend(
    weights: Parameters,
    loss: Callable[[], torch.Tensor],
    steps: int,
    rate: float,
    decay: float = 0.0,
) -> None:
    """AdamW. The rate climbs for a tenth of the steps and then falls to nothing."""
    groups = [
        {"params": [each], "weight_decay": decay * (each.dim() > 1)} for each in weights.values()
    ]
    optimizer = torch.optim.AdamW(groups, rate, fused=True)
    for step in range(steps):
        for group in optimizer.param_groups:
            group["lr"] = rate * min(10 * (step + 1) / steps, (1 - step / steps) / 0.9)
        optimizer.zero_grad()
        loss().backward()
        optimizer.step()
