import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from models.ranking.histories import Examiner, Histories
from models.ranking.pairs import ease, order_tables, together

COLUMNS = {code: column for column, code in enumerate("ABCDEF")}
attempts = st.lists(
    st.tuples(st.integers(0, 4), st.sampled_from("ABCDEF"), st.integers(1, 5)), min_size=1
)


def histories(rows):
    frame = pl.DataFrame(rows, ["row", "course", "term"], orient="row")
    return Histories.of(frame.with_columns(status=pl.lit("passed")), COLUMNS, 5)


@given(attempts, st.booleans())
def test_a_question_never_holds_its_own_answer(rows, dated):
    rows = rows if dated else [(row, course, 0) for row, course, _ in rows]
    questions = Examiner(histories(rows), dated).draw(20, np.random.default_rng(0), hidden=0.3)
    known, answers = questions.known, questions.answers
    assert not (known.matrix() * answers.matrix()).sum()
    assert np.allclose(answers.reduce(np.add, questions.weights), 1)
    if dated:
        assert (
            known.reduce(np.maximum, known.term) < answers.reduce(np.minimum, answers.term)
        ).all()


@given(attempts)
def test_order_counts_each_student_once_however_often_they_retook(rows):
    first = {}
    for row, course, term in sorted(rows, key=lambda each: each[2]):
        first.setdefault((row, COLUMNS[course]), term)
    expected = np.zeros((6, 6))
    for (row, earlier), term in first.items():
        for later in range(6):
            expected[earlier, later] += first.get((row, later), 0) > term
    assert (order_tables(Examiner(histories(rows), True))[0] == expected).all()


@given(attempts)
def test_ease_is_a_ridge_regression_of_each_course_on_the_others(rows):
    taken = histories(rows).matrix().toarray()
    others = taken[:, 1:]
    ridge = np.linalg.solve(others.T @ others + 2 * np.eye(5), others.T @ taken[:, 0])
    assert np.allclose(ease(together(histories(rows)), 2)[:, 0], [0, *ridge], atol=1e-5)
