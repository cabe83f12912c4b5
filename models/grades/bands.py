"""The CF grader's status bands, on any scale."""

import re

import numpy as np

from data.errors import InvalidInputError
from data.grading import GradeScale
from data.institution import Institution

LOWEST = "Not Recommended"

_BY_MARK = (
    (80, "High Recommendation"),
    (68, "Recommended"),
    (61, "Low Recommendation"),
    (50, "Student Decision"),
)
_BY_LETTER = dict(zip("ABCD", (status for _, status in _BY_MARK), strict=True))
_LETTER = re.compile(r"[A-F][+-]?")


def status_band(points: float, institution: Institution) -> str:
    """The band of the grade as it is shown, from `status_bands` or else the published table."""
    scale = institution.grades
    label = scale.label(points)
    shown = scale.letters[label] if scale.letters else float(label)
    if institution.status_bands:
        floors = [(_floor(grade, scale), name) for name, grade in institution.status_bands.items()]
        return max((band for band in floors if shown >= band[0]), default=(0, LOWEST))[1]
    if shown < scale.pass_points:
        return LOWEST
    if scale.letters and all(map(_LETTER.fullmatch, scale.letters)):
        return _BY_LETTER.get(label[0], _BY_LETTER["D"])
    mark = np.interp(shown, [scale.pass_points, scale.bounds[1]], [50, 100]).round(6)
    return next(status for floor, status in _BY_MARK if mark >= floor)


def _floor(grade: str, scale: GradeScale) -> float:
    points = scale.points_for(grade)
    if points is None:
        raise InvalidInputError(
            f'"{grade}" under `status_bands` is not on the grade scale. Correct institution.yaml.'
        )
    return points
