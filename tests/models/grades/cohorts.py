"""An invented cohort whose structure is known."""

import numpy as np

from data.dataset import make_attempt
from data.records import StudentRecord
from data.settings import Settings
from models.embedder import Embedder
from models.space import Space

TITLES = {
    "MAT": ["Algebra", "Calculus", "Geometry", "Probability", "Number Theory", "Topology"],
    "LIT": ["Poetry", "The Novel", "Drama", "Short Stories", "Epic Verse", "Literary Criticism"],
}


def cohort_files(students=90, top=10, dated=True, seed=0):
    """Students enter in terms 1 to 6 and take a MAT and a LIT course in each of six terms.

    Each has a talent for each subject. MAT is a tenth of the scale harder than LIT.
    """
    random, rows = np.random.default_rng(seed), []
    for student in range(students):
        talent = dict(zip(TITLES, random.normal(0, 0.12, 2), strict=True))
        for stage in range(6):
            for subject, usual in (("MAT", 0.58), ("LIT", 0.68)):
                grade = top * np.clip(usual + talent[subject] + random.normal(0, 0.07), 0, 1)
                term = 1 + student % 6 + stage if dated else ""
                rows.append(f"person{student},{subject} {101 + stage},{term},{grade:.2f}")
    courses = [
        f"{subject} {101 + stage},{title}"
        for subject, titles in TITLES.items()
        for stage, title in enumerate(titles)
    ]
    return {
        "institution.yaml": f"grades: {{range: [0, {top}], passing: {top / 2}}}",
        "courses.csv": "\n".join(["code,title", *courses]),
        "transcripts.csv": "\n".join(["student,course,term,grade", *rows]),
    }


def space_of(dataset, settings=None):
    return Space(dataset.catalog, Embedder(settings or Settings()))


def record_of(catalog, *attempts):
    """From (course, term, grade)."""
    return StudentRecord("someone", attempts=tuple(make_attempt(catalog, *x) for x in attempts))
