"""The default model on arrays: network, pair tables and SORARec, and the blend of their views."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from data.progress import report
from models.embedder import unit
from models.ranking import blend, network
from models.ranking.histories import Array, Examiner, Histories, Questions
from models.ranking.pairs import fit_pairs
from models.ranking.sorarec import Texts, fit_sorarec, fold_in

HELD_OUT_SHARE = 0.15
MOST_HELD_OUT = 4000
MOST_QUESTIONS = 16_000
PASSES = 22
STEP_RANGE = 150, 1500
RATE = 6e-3
UNDATED_NETWORKS = 3
"""Without terms one network is noisy, and each of its steps costs far less."""


@dataclass(frozen=True)
class Evidence:
    """All that training reads. Rows are students, and columns the courses that anyone took."""

    histories: Histories
    dated: bool
    texts: Texts
    wording: Array
    """A dense vector for each course's text."""
    titles: Array
    """How alike each two titles are."""

    def of(self, rows: Array) -> Self:
        texts = replace(self.texts, profiles=self.texts.profiles[rows])
        return replace(self, histories=self.histories.take(rows), texts=texts)


@dataclass(frozen=True, eq=False)
class Ensemble:
    network: dict[str, Array]
    pairs: dict[str, Array]
    sorarec: dict[str, Array]
    blend: dict[str, Array]

    @classmethod
    def fit(cls, evidence: Evidence, generator: np.random.Generator) -> Self:
        """Fits without some students, learns the blend on those, and then adds them back."""
        order = generator.permutation(np.flatnonzero(evidence.histories.lengths))
        count = min(max(int(HELD_OUT_SHARE * len(order)), 1), MOST_HELD_OUT)
        held_out, rest = evidence.of(order[:count]), evidence.of(order[count:])
        examiner = Examiner(rest.histories, evidence.dated)
        steps = int(np.clip(PASSES * len(examiner.rows) / network.BATCH, *STEP_RANGE))

        report("Ranking: learning which courses go together")
        learners = [
            network.Network(examiner, evidence.wording, generator)
            for _ in range(1 if evidence.dated else UNDATED_NETWORKS)
        ]

        def train(examiner: Examiner, steps: int, rate: float) -> dict[str, Array]:
            trained = [learner.train(examiner, steps, rate) for learner in learners]
            return {name: np.stack([each[name] for each in trained]) for name in trained[0]}

        titles = {"title": evidence.titles.astype(np.float16)}
        sorarec = fit_sorarec(rest.histories, rest.texts, generator)[1]
        first = cls(train(examiner, steps, RATE), fit_pairs(examiner) | titles, sorarec, {})

        report("Ranking: weighing the models on held-out students")
        questions = Examiner(held_out.histories, evidence.dated, evenly=True).draw(
            min(8 * count, MOST_QUESTIONS), generator
        )
        weights = first._fit_blend(questions, evidence.texts.attributes, generator)
        del first

        examiner = Examiner(evidence.histories, evidence.dated)
        trained = train(examiner, steps // 5, RATE / 4)
        return cls(trained, fit_pairs(examiner) | titles, sorarec, weights)

    def _fit_blend(
        self, questions: Questions, attributes: Array, generator: np.random.Generator
    ) -> dict[str, Array]:
        # A real profile was written knowing the hidden courses, so it would give them away.
        profiles = unit(questions.known.matrix() @ attributes)
        batches = [
            self._signals(known, profiles[start : start + len(known)])[1:]
            for start, known in questions.known.batches()
        ]
        courses = np.concatenate([courses for courses, _ in batches])
        found = {
            name: np.concatenate([each[name] for _, each in batches]) for name in batches[0][1]
        }
        wanted = questions.answers.matrix(questions.weights)
        answers = wanted[np.arange(len(courses))[:, None], courses].toarray()
        return blend.fit_blend(found, answers, generator)

    def _signals(self, known: Histories, profiles: Array) -> tuple[Array, Array, dict[str, Array]]:
        scores = network.predict(self.network, known)
        courses = blend.shortlist(scores)
        views = scores, self.sorarec_scores(known, profiles)
        listed = (np.take_along_axis(view, courses, axis=1) for view in views)
        return scores, courses, blend.signals(self.pairs, known, courses, *listed)

    def sorarec_scores(self, known: Histories, profiles: Array) -> Array:
        return np.asarray(fold_in(self.sorarec, known, profiles) @ self.sorarec["course"].T)

    def scores(self, known: Histories, profiles: Array) -> Array:
        """The log probability that each course comes next, students by courses."""
        scores, courses, found = self._signals(known, profiles)
        np.put_along_axis(scores, courses, blend.combine(self.blend, found), axis=1)
        return scores
