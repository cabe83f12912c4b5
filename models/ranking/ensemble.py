"""The default model on arrays: network, pair tables and SORARec, and the blend of their views."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from data.progress import report
from models.embedder import unit
from models.ranking import blend, network
from models.ranking.histories import Array, Examiner, Histories, Questions
from models.ranking.neighbours import Neighbours, sample_lists
from models.ranking.pairs import fit_pairs
from models.ranking.sorarec import Texts, fit_sorarec, fold_in

HELD_OUT_SHARE = 0.15
MOST_HELD_OUT = 4000
MOST_QUESTIONS = 16_000
PASSES = 22
STEP_RANGE = 150, 1500
RATE = 6e-3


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
        learner = network.Network(examiner, evidence.wording, generator)

        def tables(examiner: Examiner) -> dict[str, Array]:
            titles = {"title": evidence.titles.astype(np.float16)}
            return fit_pairs(examiner) | titles | sample_lists(examiner.histories, generator)

        sorarec = fit_sorarec(rest.histories, rest.texts, generator)[1]
        first = cls(learner.train(examiner, steps, RATE), tables(examiner), sorarec, {})

        report("Ranking: weighing the models on held-out students")
        questions = Examiner(held_out.histories, evidence.dated, evenly=True).draw(
            min(8 * count, MOST_QUESTIONS), generator
        )
        weights = first._fit_blend(questions, evidence.texts.attributes, generator)
        del first

        examiner = Examiner(evidence.histories, evidence.dated)
        trained = learner.train(examiner, steps // 5, RATE / 4)
        return cls(trained, tables(examiner), sorarec, weights)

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
        # The network overlooks rare courses that the regression is sure of.
        rows = self.pairs["sharp"][known.course].astype(np.float32)
        courses = blend.shortlist(scores + np.arcsinh(100 * known.reduce(np.add, rows).clip(min=0)))
        views = scores, self.sorarec_scores(known, profiles)
        listed = (np.take_along_axis(view, courses, axis=1) for view in views)
        found = blend.signals(self.pairs, known, courses, *listed)
        return scores, courses, found | self._neighbours.signals(known, courses)

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self.pairs, len(self.pairs["students"]))

    def sorarec_scores(self, known: Histories, profiles: Array) -> Array:
        return np.asarray(fold_in(self.sorarec, known, profiles) @ self.sorarec["course"].T)

    def scores(self, known: Histories, profiles: Array) -> Array:
        """The log probability that each course comes next, students by courses."""
        scores, courses, found = self._signals(known, profiles)
        np.put_along_axis(scores, courses, blend.combine(self.blend, found), axis=1)
        return scores
