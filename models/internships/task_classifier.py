"""The task classifier: a fine-tuned encoder, and two cheaper readers that err elsewhere."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from data.progress import report
from models.embedder import Vectors
from models.internships.fine_tuning import Schedule, TaskEncoder, layer_profiles
from models.internships.quick_classifier import QuickClassifier
from models.pretrained import model_folder

ENCODER = "intfloat/e5-base-v2"
NEIGHBOUR_ENCODER = "sentence-transformers/all-mpnet-base-v2"

# Kernel regression is cubic in the examples that it keeps.
_MOST_NEIGHBOURS = 12_000
_SHARPNESS = 2.0
_RIDGE = 0.15
# Chosen on occupations held out of O*NET's training file.
_WEIGHTS = {"fine-tuned encoder": 0.5, "neighbours": 1.0, "wording": 0.1}


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Kernel ridge regression on a frozen encoder: a task is labelled like those it resembles."""

    centre: torch.Tensor
    scale: torch.Tensor
    examples: torch.Tensor
    coefficients: torch.Tensor

    @classmethod
    def fit(cls, profiles: torch.Tensor, targets: torch.Tensor) -> Self:
        centre, scale = profiles.mean(0), profiles.std(0) + 1e-3
        examples = cls._standard(profiles, centre, scale)
        kernel = cls._kernel(examples, examples)
        kernel.diagonal().add_(_RIDGE)
        return cls(centre, scale, examples.half(), torch.linalg.solve(kernel, targets).contiguous())

    @staticmethod
    def _standard(
        profiles: torch.Tensor, centre: torch.Tensor, scale: torch.Tensor
    ) -> torch.Tensor:
        return torch.nn.functional.normalize((profiles - centre) / scale, dim=1)

    @staticmethod
    def _kernel(left: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
        return (left @ right.T).sub_(1).mul_(_SHARPNESS).exp_()

    def scores(self, profiles: torch.Tensor) -> torch.Tensor:
        examples = self.examples.float()
        pieces = self._standard(profiles, self.centre, self.scale).split(2048)
        return torch.cat([self._kernel(piece, examples) @ self.coefficients for piece in pieces])


@dataclass(frozen=True, eq=False)
class TaskClassifier:
    encoder: TaskEncoder
    neighbour_encoder: str
    neighbours: Neighbours
    wording: QuickClassifier

    @classmethod
    def fit(
        cls,
        tasks: Sequence[str],
        labels: Sequence[str],
        seed: int,
        encoder: str | None = None,
        epochs: int | None = None,
    ) -> Self:
        """An `encoder` of the caller's choosing serves the neighbours as well."""
        neighbour_encoder = encoder or NEIGHBOUR_ENCODER
        tuned_from, frozen = model_folder(encoder or ENCODER), model_folder(neighbour_encoder)
        wording = QuickClassifier.fit(tasks, labels, None)
        targets = (np.array(labels)[:, None] == np.array(wording.categories)).astype(np.float32)
        kept = np.random.default_rng(seed).permutation(len(tasks))[:_MOST_NEIGHBOURS]
        profiles = layer_profiles(frozen, [tasks[row] for row in kept.tolist()])
        neighbours = Neighbours.fit(profiles, torch.from_numpy(targets[kept]))
        tuned = TaskEncoder(tuned_from, len(wording.categories))
        tuned.fine_tune(tasks, targets, Schedule(epochs or Schedule.epochs), seed)
        return cls(tuned, neighbour_encoder, neighbours, wording)

    def scores(self, tasks: Sequence[str]) -> dict[str, Vectors]:
        """Task by category, from each member and from the `ensemble`."""
        report("Classifying tasks")
        profiles = layer_profiles(model_folder(self.neighbour_encoder), tasks)
        members = {
            "fine-tuned encoder": self.encoder.probabilities(tasks),
            "neighbours": self.neighbours.scores(profiles),
            "wording": torch.from_numpy(self.wording.logits(tasks, None)).softmax(1),
        }
        members["ensemble"] = torch.stack([_WEIGHTS[name] * members[name] for name in members]).sum(
            0
        )
        return {name: scores.numpy() for name, scores in members.items()}

    def best(self, scores: Vectors) -> list[str]:
        return [self.wording.categories[column] for column in scores.argmax(axis=1)]

    def classify(self, tasks: Sequence[str]) -> list[str]:
        return self.best(self.scores(tasks)["ensemble"]) if tasks else []

    def save(self, folder: Path) -> None:
        self.encoder.save(folder / "encoder")
        self.wording.save(folder)
        save_file(vars(self.neighbours), folder / "neighbours.safetensors")
        (folder / "neighbours.json").write_text(json.dumps(self.neighbour_encoder))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            TaskEncoder.load(folder / "encoder"),
            json.loads((folder / "neighbours.json").read_text()),
            Neighbours(**load_file(folder / "neighbours.safetensors")),
            QuickClassifier.load(folder),
        )
