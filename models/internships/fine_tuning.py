"""Fine-tuning a BERT-family encoder to put work tasks in categories, at a cost a CPU can bear."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from safetensors.torch import load_file, save_file

from data.progress import track

MAX_TOKENS = 40
BATCH_SIZE = 32
# A task's category mostly follows from its first verb and object: the opening pool's weight on
# a token falls by e every this many tokens.
OPENING_TOKENS = 4.0


@dataclass(frozen=True)
class Schedule:
    """How long and how deep to fine-tune."""

    epochs: int = 3
    learning_rate: float = 1.5e-4
    frozen_share: float = 1 / 3
    layer_decay: float = 0.9


class _Encoder(torch.nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        # bfloat16 is four times faster where the processor has it, and far slower where not.
        fast = torch.cuda.is_available() or torch.cpu.get_capabilities().get("avx512_bf16")
        self.encoder = transformers.AutoModel.from_pretrained(
            folder, dtype=torch.bfloat16 if fast else torch.float32
        ).to("cuda" if torch.cuda.is_available() else "cpu")

    def pooled(self, tasks: list[str], depths: Sequence[float]) -> torch.Tensor:
        """Task by depth by pool by width. The pools: all tokens, the first word, the opening."""
        tokens = self.tokenizer(
            tasks, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(self.encoder.device)
        layers = self.encoder(**tokens, output_hidden_states=True).hidden_states
        states = torch.stack([layers[round(depth * (len(layers) - 1))] for depth in depths], 1)
        whole = tokens["attention_mask"].float()
        position = whole.cumsum(1) - 1
        opening = whole * torch.exp(-position / OPENING_TOKENS) * (position > 0)
        pools = torch.stack([whole, whole * (position == 1), opening], 1)
        return torch.nn.functional.normalize(pools, p=1, dim=2)[:, None] @ states.float()

    def lengths(self, tasks: Sequence[str]) -> NDArray[np.int64]:
        return np.array([len(self.tokenizer.tokenize(task)) for task in tasks], dtype=np.int64)

    def read(
        self, tasks: Sequence[str], reading: Callable[[list[str]], torch.Tensor]
    ) -> torch.Tensor:
        self.eval()
        batches = _batches(self.lengths(tasks))
        with torch.no_grad():
            rows = [
                reading([tasks[row] for row in batch]).cpu()
                for batch in track(batches, "Reading tasks")
            ]
        return torch.cat(rows)[np.concatenate(batches).argsort()]


def _batches(lengths: NDArray[np.number]) -> list[NDArray[np.intp]]:
    """Tasks of like length together, so that almost nothing is padding."""
    order = np.argsort(lengths)
    return [order[start : start + BATCH_SIZE] for start in range(0, len(order), BATCH_SIZE)]


def layer_profiles(folder: Path, tasks: Sequence[str]) -> torch.Tensor:
    """A frozen encoder's view of each task: its topic from the top, its verb from lower down."""
    frozen = _Encoder(folder)

    def profile(batch: list[str]) -> torch.Tensor:
        top, middle, low = frozen.pooled(batch, (1, 1 / 2, 1 / 6)).unbind(1)
        return torch.cat([top, middle[:, :2], low[:, 2:]], 1).flatten(1)

    return frozen.read(tasks, profile)


class TaskEncoder(_Encoder):
    """An encoder with a linear head over the mean of its tokens and the mean of its opening."""

    def __init__(self, folder: Path, categories: int) -> None:
        super().__init__(folder)
        width = 2 * self.encoder.config.hidden_size
        self.head = torch.nn.Linear(width, categories, device=self.encoder.device)

    def forward(self, tasks: list[str]) -> torch.Tensor:
        pooled = self.pooled(tasks, (1,))[:, 0, ::2]
        normal = torch.nn.functional.layer_norm(pooled, pooled.shape[-1:])
        logits: torch.Tensor = self.head(normal.flatten(1))
        return logits

    def probabilities(self, tasks: Sequence[str]) -> torch.Tensor:
        return self.read(tasks, self).softmax(1)

    def fine_tune(
        self,
        tasks: Sequence[str],
        targets: NDArray[np.float32],
        schedule: Schedule,
        seed: int,
    ) -> None:
        """Train the head and the upper layers towards `targets`, one distribution a task."""
        random = np.random.default_rng(seed)
        torch.manual_seed(seed)
        torch.nn.init.zeros_(self.head.weight)
        torch.nn.init.zeros_(self.head.bias)
        rates = self._unfreeze(schedule)
        # Updates are far below bfloat16's resolution, so they accumulate in float32 copies.
        masters = [weight.detach().float().clone() for weight in rates]
        optimizer = torch.optim.AdamW(
            [
                {"params": [master], "lr": rate}
                for master, rate in zip(masters, rates.values(), strict=True)
            ],
            betas=(0.9, 0.99),
            fused=True,
        )
        lengths = self.lengths(tasks)
        batches = []
        for _ in range(schedule.epochs):
            epoch = _batches(lengths + random.uniform(0, 2, len(tasks)))
            batches += [epoch[position] for position in random.permutation(len(epoch))]
        scheduler = transformers.get_linear_schedule_with_warmup(
            optimizer, len(batches) // 16, len(batches)
        )
        self.train()
        for batch in track(batches, "Fine-tuning"):
            logits = self([tasks[row] for row in batch])
            wanted = torch.from_numpy(targets[batch]).to(logits.device)
            loss = torch.nn.functional.cross_entropy(logits, wanted, label_smoothing=0.05)
            for master, gradient in zip(
                masters, torch.autograd.grad(loss, list(rates)), strict=True
            ):
                master.grad = gradient.float()
            torch.nn.utils.clip_grad_norm_(masters, 1.0)
            optimizer.step()
            scheduler.step()
            for weight, master in zip(rates, masters, strict=True):
                weight.data.copy_(master)

    def _unfreeze(self, schedule: Schedule) -> dict[torch.nn.Parameter, float]:
        """Leave only the head and the upper layers trainable; each weight's learning rate."""
        self.requires_grad_(False)
        layers = next(
            part for part in self.encoder.modules() if isinstance(part, torch.nn.ModuleList)
        )
        rates = dict.fromkeys(self.head.parameters(), 4 * schedule.learning_rate)
        for depth, layer in enumerate(reversed(layers[int(len(layers) * schedule.frozen_share) :])):
            rate = schedule.learning_rate * schedule.layer_decay**depth
            rates |= dict.fromkeys(layer.parameters(), rate)
        for weight in rates:
            weight.requires_grad_(True)
        return rates

    def save(self, folder: Path) -> None:
        self.encoder.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / "head.safetensors")

    @classmethod
    def load(cls, folder: Path) -> Self:
        head = load_file(folder / "head.safetensors")
        model = cls(folder, len(head["bias"]))
        model.head.load_state_dict(head)
        return model
