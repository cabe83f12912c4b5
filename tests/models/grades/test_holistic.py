import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge

from models.embedder import unit
from models.grades.holistic import L2, fit_interests


def students(seed, count, length, width=8):
    random = np.random.default_rng(seed)
    vectors = unit(random.normal(size=(30, width)))
    taken = random.random((count, length)) < 0.7
    taken[:, 0] = True
    return vectors, random.integers(30, size=taken.shape), random.normal(size=taken.shape), taken


@given(st.integers(0, 1000), st.integers(1, 20))
def test_ridge_equals_scikit_learn_whatever_the_padding(seed, length):
    vectors, courses, scores, taken = students(seed, 3, length)
    fitted = fit_interests(vectors, courses, scores, taken)
    for row, held in enumerate(taken):
        model = Ridge(L2 * held.sum()).fit(vectors[courses[row, held]], scores[row, held])
        np.testing.assert_allclose(fitted.weights[row], model.coef_, atol=1e-4)
        np.testing.assert_allclose(fitted.intercept[row], model.intercept_, atol=1e-4)


def test_a_large_cohort_gets_the_same_fit_as_each_student_alone():
    vectors, *cohort = students(0, 1500, 20, width=384)
    together = fit_interests(vectors, *cohort)
    for row in (0, 700, 1499):
        alone = fit_interests(vectors, *(each[[row]] for each in cohort))
        np.testing.assert_allclose(together.weights[row], alone.weights[0], atol=1e-5)


def test_gradient_descent_takes_the_papers_hundred_steps():
    vectors, courses, scores, taken = students(1, 1, 12)
    texts, wanted = torch.tensor(vectors[courses[taken]]), torch.tensor(scores[taken])
    weights, intercept = torch.zeros(8, requires_grad=True), torch.zeros(1, requires_grad=True)
    optimiser = torch.optim.SGD([weights, intercept], lr=0.01)
    for _ in range(100):
        optimiser.zero_grad()
        (((texts @ weights + intercept - wanted) ** 2).mean() + 0.1 * weights @ weights).backward()
        optimiser.step()
    fitted = fit_interests(vectors, courses, scores, taken, "gradient-descent")
    np.testing.assert_allclose(fitted.weights[0], weights.detach(), atol=1e-5)


def test_a_student_with_no_grades_has_no_interests():
    vectors, courses, scores, taken = students(2, 1, 4)
    fitted = fit_interests(vectors, courses, scores, taken & False)
    assert not fitted.weights.any() and not fitted.intercept.any()
