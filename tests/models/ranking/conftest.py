import numpy as np
import pytest

from data.readers.folder import read_folder
from models.embedder import Embedder
from models.ranking.ranker import CourseRanker
from models.space import Space
from tests.conftest import settings_for

TRACKS = {
    "BIO": ["Cell Biology", "Genetics", "Ecology", "Evolution", "Microbiology"],
    "MUS": ["Music Theory", "Harmony", "Counterpoint", "Orchestration", "Opera"],
    "LAW": ["Contracts", "Torts", "Criminal Law", "Property Law", "Evidence"],
}


def track_files(dated=True, students=90):
    """Each student follows one track in order, a course a term. BIO 900 has never been taken."""
    courses = ["code,title", "BIO 900,Molecular Genetics of Cells"]
    courses += [
        f"{subject} {step + 1}00,{title}"
        for subject, titles in TRACKS.items()
        for step, title in enumerate(titles)
    ]
    rows, generator = ["student,course" + ",term" * dated], np.random.default_rng(0)
    for student in range(students):
        subject, start = list(TRACKS)[student % 3], generator.integers(1, 6)
        for step in range(generator.integers(3, 6)):
            rows.append(f"learner-{student},{subject} {step + 1}00" + f",{start + step}" * dated)
    return {"courses.csv": "\n".join(courses), "transcripts.csv": "\n".join(rows)}


@pytest.fixture(scope="package")
def tracks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tracks")
    for name, text in track_files().items():
        (folder / name).write_text(text)
    dataset = read_folder(folder)
    return dataset, Space(dataset.catalog, Embedder(settings_for(folder / "home")))


@pytest.fixture(scope="package")
def ranker(tracks):
    return CourseRanker.fit(*tracks, seed=0)
