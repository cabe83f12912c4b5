from dataclasses import replace

import numpy as np
import pytest

from data.courses import Course
from data.dataset import make_attempt
from data.records import StudentRecord
from models.ranking.cohort import Cohort
from models.ranking.ranker import CourseRanker
from models.ranking.sorarec import Texts, fit_sorarec
from models.space import Space
from tests.models.ranking.conftest import track_files


def ranked(ranker, *taken, model="ranker"):
    catalog = ranker.space.catalog
    attempts = tuple(make_attempt(catalog, code, term, None) for term, code in enumerate(taken, 1))
    scores = ranker.scores(StudentRecord("new", attempts=attempts), model)
    assert np.isfinite(scores).all()
    codes = list(catalog.courses)
    return [codes[at] for at in np.argsort(-scores) if codes[at] not in taken]


def test_a_new_student_and_each_new_enrolment_are_folded_in_without_retraining(ranker):
    assert ranked(ranker, "MUS 100")[0] == "MUS 200"
    assert ranked(ranker, "MUS 100", "MUS 200")[0] == "MUS 300"


def test_a_student_with_no_history_gets_first_courses(ranker):
    assert set(ranked(ranker)[:3]) == {"BIO 100", "MUS 100", "LAW 100"}


def test_sorarec_folds_a_new_student_into_their_track(ranker):
    assert ranked(ranker, "LAW 100", "LAW 200", model="sorarec")[0].startswith("LAW")


def test_a_course_with_no_enrolments_is_ranked_from_its_text(ranker):
    biologist, musician = ranked(ranker, "BIO 100"), ranked(ranker, "MUS 100")
    assert biologist.index("BIO 900") < 5 <= musician.index("BIO 900")


def test_without_terms_it_still_learns_what_goes_together(make_dataset, tracks):
    dataset = make_dataset(track_files(dated=False))
    undated = CourseRanker.fit(dataset, Space(dataset.catalog, tracks[1].embedder), 0)
    assert not undated.dated
    assert ranked(undated, "LAW 100", "LAW 300")[0] == "LAW 200"


def test_a_saved_ranker_scores_alike_and_holds_no_student(ranker, tmp_path):
    ranker.save(tmp_path)
    loaded = CourseRanker.load(tmp_path, ranker.space)
    for model in ("ranker", "sorarec", "popular"):
        assert ranked(loaded, "BIO 100", model=model) == ranked(ranker, "BIO 100", model=model)
    assert not any(b"learner-" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_student_scores_alike_alone_and_among_others(ranker, tracks):
    evidence = Cohort.read(*tracks, seed=0).evidence
    known = evidence.histories.keep(evidence.histories.step < evidence.histories.row % 4)
    together = ranker.ensemble.scores(known, evidence.texts.profiles)
    for row in range(4):
        alone = ranker.ensemble.scores(known.take(np.array([row])), evidence.texts.profiles[[row]])
        np.testing.assert_allclose(alone[0], together[row], rtol=1e-3, atol=1e-3)


def test_a_course_added_after_training_is_ranked(ranker, tmp_path):
    ranker.save(tmp_path)
    catalog = ranker.space.catalog
    added = {"MUS 900": Course(code="MUS 900", title="Jazz Harmony", subject="MUS")}
    grown = Space(replace(catalog, courses=added | catalog.courses), ranker.space.embedder)
    order = ranked(CourseRanker.load(tmp_path, grown), "MUS 100")
    assert order[0] == "MUS 200"
    assert order.index("MUS 900") < order.index("BIO 900")


def test_too_few_students_give_no_scores_and_a_reason(make_dataset, tracks, tmp_path):
    dataset = make_dataset(track_files(students=4))
    space = Space(dataset.catalog, tracks[1].embedder)
    CourseRanker.fit(dataset, space, 0).save(tmp_path)
    loaded = CourseRanker.load(tmp_path, space)
    assert loaded.scores(StudentRecord("new")) is None
    assert "Fewer than 30 students" in loaded.describe()


@pytest.mark.parametrize(
    ("followers", "told"), [(4, False), (5, True), (25, True), (27, False), (30, True)]
)
def test_peer_counts_never_single_out_fewer_than_five(ranker, followers, told):
    peers = np.full_like(ranker.ensemble.pairs["peers"], followers)
    ensemble = replace(ranker.ensemble, pairs=ranker.ensemble.pairs | {"peers": peers})
    found = replace(ranker, ensemble=ensemble).peers(["BIO 100"], "BIO 500")
    assert (found is not None) == told
    assert not told or (found.students, found.followers) == (30, followers)


def test_each_ablation_of_sorarec_is_a_different_model(tracks):
    evidence = Cohort.read(*tracks, seed=0).evidence
    scores = []
    for profiles, attributes in ((1, 1), (0, 1), (1, 0), (0, 0)):
        texts = Texts(evidence.texts.profiles * profiles, evidence.texts.attributes * attributes)
        students, weights = fit_sorarec(evidence.histories, texts, np.random.default_rng(0), 2)
        scores.append(students @ weights["course"].T)
    assert np.isfinite(scores).all()
    assert len({each.round(3).tobytes() for each in scores}) == 4
