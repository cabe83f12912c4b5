import numpy as np
import pytest

from models.grades.cf import CfGrader
from models.grades.history import Attempts

P, Q, X = 0, 1, 2


def predict(student, peers, course=X):
    rows = [
        (number, each, 0.0, float(mark))
        for number, marks in enumerate([student, *peers])
        for each, mark in (marks.items() if isinstance(marks, dict) else marks)
    ]
    attempts = Attempts(*map(np.array, zip(*rows, strict=True)))
    grader = CfGrader.fit(attempts, 3, np.random.default_rng(0))
    return grader.predict(attempts.histories(np.array([0])), np.array([[course]]))


def test_matches_an_example_worked_by_hand():
    """The student has (80, 60, 0): length 100, mean 70.

    | peer's marks | length | dot product | cosine | mean | X less mean |
    | (60, 60, 30) |     90 |        8400 |  14/15 |   50 |         -20 |
    | (40, 80, 80) |    120 |        8000 |    2/3 | 200/3|        40/3 |
    | (60,  -, 80) |    100 |        4800 |  12/25 |   70 |          10 |
    | ( -, 80, 60) |    100 |        4800 |  12/25 |   70 |         -10 |

    70 + (-56/3 + 80/9 + 24/5 - 24/5) / (64/25) = 70 - 275/72 = 66.1806
    """
    peers = [{P: 60, Q: 60, X: 30}, {P: 40, Q: 80, X: 80}, {P: 60, X: 80}, {Q: 80, X: 60}]
    without_a_mark_in_x = {P: 80, Q: 60}
    grades = predict({P: 80, Q: 60}, [*peers, without_a_mark_in_x])
    assert grades.predicted[0, 0] == pytest.approx(70 - 275 / 72, abs=1e-4)
    assert grades.neighbours[0, 0] == 4


def test_only_the_ten_nearest_count():
    near, far = [{P: 70, Q: 70, X: 40}] * 10, [{P: 10, X: 100}] * 6
    assert predict({P: 80, Q: 80}, far + near).predicted[0, 0] == pytest.approx(80 - 20)


def test_three_peers_are_not_enough():
    assert np.isnan(predict({P: 80}, [{P: 70, X: 60}] * 3).predicted[0, 0])


def test_peers_who_share_no_course_say_nothing():
    assert np.isnan(predict({P: 80}, [{Q: 70, X: 60}] * 6).predicted[0, 0])


def test_a_course_already_studied_gets_no_prediction():
    grades = predict({P: 80, X: 50}, [{P: 70, X: 60}] * 6)
    assert grades.already_studied[0, 0] and np.isnan(grades.predicted[0, 0])


def test_the_latest_attempt_counts_on_both_sides():
    peers = [[(P, 70), (X, 10), (X, 90)]] * 5
    assert predict([(P, 20), (P, 60)], peers).predicted[0, 0] == pytest.approx(60 + 10)
