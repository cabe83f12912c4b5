"""The task classifier that needs no fine-tune: logistic regressions on wording and on meaning."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np

from models.embedder import Vectors
from models.internships.passages import opening_verb
from models.internships.vocabulary import folded, lexicon, verb_forms

_WORD = re.compile(r"[^\W_]+")
_STEM = 6


@cache
def _verb_categories() -> dict[str, str]:
    written = lexicon("task_examples")
    return {verb: category for category in written for verb in written[category]["verbs"]}


def _features(task: str) -> dict[str, float]:
    """Words count for less the later they come, since the purpose clause rarely decides."""
    opening = opening_verb(task)
    words = _WORD.findall(opening[1] if opening else folded(task))
    stems = [verb_forms().get(word, word).removesuffix("s")[:_STEM] for word in words]
    features: dict[str, float] = {}
    for position, (word, stem) in enumerate(zip(words, stems, strict=True)):
        weight = 0.25 + 0.75 * 0.75**position
        features.setdefault(stem, weight)
        if category := _verb_categories().get(verb_forms().get(word, "")):
            features.setdefault(f"verb of {category}", 0.7**position)
    for position, pair in enumerate(pairwise(stems)):
        features.setdefault(" ".join(pair), 0.15 + 0.45 * 0.75**position)
    for stem in stems[1:10]:
        features[f"{stems[0]} then {stem}"] = 0.3
    return features


def _logistic(rows: Any, labels: Sequence[str], strength: float) -> Vectors:
    """Weights with a row for each feature and a column for each label, in sorted order."""
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(alpha=1 / strength, fit_intercept=False, max_iter=200).fit(
        rows, labels
    )
    weights = model.coef_.T if len(model.classes_) > 2 else model.coef_.T * [-0.5, 0.5]
    return np.ascontiguousarray(weights, np.float32)


@dataclass(frozen=True, eq=False)
class QuickClassifier:
    categories: list[str]
    features: list[str]
    wording: Vectors
    meaning: Vectors
    """Weights on the sentence embedding; none where it was fitted without one."""

    @classmethod
    def fit(cls, tasks: Sequence[str], labels: Sequence[str], vectors: Vectors | None) -> Self:
        from sklearn.feature_extraction import DictVectorizer

        categories, vectorizer = sorted(set(labels)), DictVectorizer()
        wording = _logistic(vectorizer.fit_transform(map(_features, tasks)), labels, 6)
        meaning = wording[:0] if vectors is None else _logistic(vectors, labels, 20)
        return cls(categories, vectorizer.feature_names_, wording, meaning)

    @cached_property
    def _row(self) -> dict[str, int]:
        return {feature: row for row, feature in enumerate(self.features)}

    def logits(self, tasks: Sequence[str], vectors: Vectors | None) -> Vectors:
        """Without the tasks' `vectors`, from their wording alone."""
        logits = np.zeros((len(tasks), len(self.categories)), np.float32)
        for row, task in zip(logits, tasks, strict=True):
            known = {self._row[name]: x for name, x in _features(task).items() if name in self._row}
            row += np.array(list(known.values())) @ self.wording[list(known)]
        return logits if vectors is None else logits + vectors @ self.meaning

    def classify(self, tasks: Sequence[str], vectors: Vectors | None) -> list[str]:
        return [self.categories[best] for best in self.logits(tasks, vectors).argmax(axis=1)]

    def save(self, folder: Path) -> None:
        (folder / "quick.json").write_text(json.dumps([self.categories, self.features]))
        np.savez(folder / "quick.npz", wording=self.wording, meaning=self.meaning)

    @classmethod
    def load(cls, folder: Path) -> Self:
        categories, features = json.loads((folder / "quick.json").read_text())
        with np.load(folder / "quick.npz") as arrays:
            return cls(categories, features, **arrays)
