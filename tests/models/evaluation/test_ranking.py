import numpy as np
import pytest

from data.errors import InvalidInputError
from data.readers.folder import read_with_test
from data.settings import Settings
from models.embedder import Embedder
from models.evaluation.ranking import METHODS, evaluate_ranking
from models.evaluation.ranking_splits import diversity, measures, split
from models.space import Space
from tests.models.ranking.conftest import track_files


def evaluate(dataset, test=None, methods=METHODS):
    return evaluate_ranking(dataset, test, Space(dataset.catalog, Embedder(Settings())), 0, methods)


def test_measures_match_a_list_worked_out_on_paper():
    hits = np.zeros((1, 10), bool)
    hits[0, [1, 6]] = True
    found = {name: each[0] for name, each in measures(hits, np.array([3])).items()}
    best = 1 + 1 / np.log2(3) + 1 / 2
    assert found == pytest.approx(
        {
            "Precision@5": 1 / 5,
            "Recall@5": 1 / 3,
            "Hit Ratio@5": 1,
            "NDCG@5": 1 / np.log2(3) / best,
            "Precision@10": 2 / 10,
            "Recall@10": 2 / 3,
            "Hit Ratio@10": 1,
            "NDCG@10": (1 / np.log2(3) + 1 / 3) / best,
        }
    )


def test_diversity_runs_from_copies_to_unrelated_courses():
    vectors = np.array([[1.0, 0], [1, 0], [0, 1]])
    assert diversity(np.array([[0, 1, -1], [0, 2, -1]]), vectors) == pytest.approx([0, 1])


def test_each_term_is_predicted_from_earlier_terms_only(make_dataset):
    rounds = list(split(make_dataset(track_files()), None, 0)[1])
    assert len(rounds) > 1
    for each in rounds:
        assert each.known.attempts["term"].max() < each.held_out["term"].min()
        assert set(each.held_out["student"]) <= set(each.known.attempts["student"])


def test_a_random_split_hides_what_it_holds_out(make_dataset):
    [only] = split(make_dataset(track_files(dated=False)), None, 0)[1]
    assert only.held_out.height
    assert only.known.attempts.join(only.held_out, on=["student", "course"]).is_empty()


def test_every_method_beats_popularity_on_tracks_and_predictions_are_new_courses(write_folder):
    files = track_files(dated=False)
    header, *rows = files["transcripts.csv"].splitlines()
    hidden = [row for row in rows if row.endswith("300")][::4]
    files["transcripts.csv"] = "\n".join([header, *(row for row in rows if row not in hidden)])
    files["test.csv"] = "\n".join([header, *hidden, "stranger,BIO 100"])
    dataset, test = read_with_test(write_folder(files))
    report = evaluate(dataset, test)
    accuracy = {row["method"]: row["NDCG@10"] for row in report.tables[0].rows}
    assert list(accuracy) == list(METHODS)
    floor = accuracy.pop("popularity")
    assert min(accuracy.values()) > floor, accuracy
    predictions = report.predictions
    assert predictions.columns == ["student", "term", "rank", "course"]
    assert predictions.height == 10 * (len(hidden) + 1)
    assert predictions.join(dataset.attempts, on=["student", "course"]).is_empty()


def test_a_folder_without_a_cohort_is_a_plain_error(make_dataset):
    with pytest.raises(InvalidInputError, match="cohort"):
        evaluate(make_dataset(track_files(students=6)))
