import pytest

from models.evaluation.user_study import SCALES, rank_test, study_report


def test_friedman_and_nemenyi_match_an_example_worked_by_hand():
    # Rank sums 7, 12, 17 over 6 raters: 12 / (6 * 3 * 4) * (49 + 144 + 289) - 3 * 6 * 4 = 25 / 3.
    test = rank_test([[5, 3, 1]] * 4 + [[3, 4, 1], [5, 1, 2]])
    assert test.mean_ranks == pytest.approx([7 / 6, 2, 17 / 6])
    assert test.statistic == pytest.approx(25 / 3)
    assert test.p == pytest.approx(0.0155, abs=1e-4)
    # The critical difference at 5% is 2.343 * sqrt(3 * 4 / (6 * 6)) = 1.35.
    assert [pair for pair, p in test.pairs.items() if p < 0.05] == [(0, 2)]


def test_nemenyi_gives_five_percent_at_the_tabulated_critical_difference():
    # With 11 raters the critical difference is 2.343 * sqrt(12 / 66) = 0.999 of a rank.
    assert rank_test([[3, 2, 1]] * 11).pairs[0, 1] == pytest.approx(0.05, abs=5e-4)


def test_ratings_that_all_tie_show_no_difference():
    test = rank_test([[3, 3, 3]] * 5)
    assert (test.p, set(test.pairs.values())) == (1, {1})


def scores(value):
    return dict.fromkeys(SCALES, value)


def test_nothing_is_reported_about_fewer_than_five_students():
    ratings = {"courses": {str(student): [scores(5)] * 3 for student in range(4)}}
    comparisons = [{"a": scores(5), "b": scores(3), "c": scores(1)}] * 4
    assert study_report(ratings, comparisons).tables == []


def test_a_student_who_rates_many_lists_counts_once():
    raters = {str(student): [scores(5)] for student in range(4)} | {"keen": [scores(1)] * 20}
    [table] = study_report({"courses": raters}, []).tables
    assert table.rows[0]["novelty"] == pytest.approx(21 / 5)
