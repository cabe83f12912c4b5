"""Matches beside plain embedding search: `python -m benchmarks.internships ILLINOIS [--speed]`."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import combinations, cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import typer
import yaml

from data import frames
from data.catalog import Catalog
from data.dataset import Dataset
from data.readers.folder import read_folder
from data.records import Profile
from data.settings import Settings
from data.storage.catalog import save_catalog
from data.storage.cohort import save_cohort
from data.storage.facts import new_revision
from data.storage.records import save_profile
from data.versions import new_version
from models.embedder import unit
from models.evaluation.report import Cell, Report, Table
from models.internships.matcher import InternshipMatcher
from models.internships.postings import internships
from tools.advice.match_internships import Matches
from tools.service import Cairn
from ui.cli.terminal import print_report

STUDENTS = yaml.safe_load(Path(__file__).with_name("internship_students.yaml").read_text())
POSTINGS = 10_000


def with_students(catalog: Catalog) -> Dataset:
    term = catalog.calendar.current - 100
    attempts = [
        {"student": name, "course": course, "term": term, "grade": grade}
        for name, student in STUDENTS.items()
        for course, grade in student["courses"].items()
    ]
    blank = {"name": "", "program": "", "advisor": "", "simulated": False, "groups": "{}"}
    students = pl.DataFrame([blank | {"student": name} for name in STUDENTS], frames.STUDENTS)
    return Dataset(catalog, students, pl.DataFrame(attempts, frames.ATTEMPTS))


@contextmanager
def serving(dataset: Dataset) -> Iterator[Cairn]:
    """A Cairn of its own with only this model trained, so that the search index is not built."""
    with (
        tempfile.TemporaryDirectory() as home,
        closing(
            Cairn(Settings(home=Path(home), cache=Settings().cache_folder, database_url=None))
        ) as cairn,
    ):
        with cairn.database.write() as session:
            save_catalog(session, dataset.catalog)
            save_cohort(session, dataset)
            new_revision(session)
        with new_version(cairn.settings.folder("models", InternshipMatcher.name)) as folder:
            InternshipMatcher.fit(dataset, cairn.campus.space, 0).save(folder)
            (folder / "EMBEDDER").write_text(cairn.embedder.name)
        yield cairn


def state_goals(cairn: Cairn) -> None:
    with cairn.database.write() as session:
        for name in STUDENTS:
            save_profile(session, name, Profile(goals=[name]))


def matched(cairn: Cairn, student: str, **arguments: Any) -> list[str]:
    result = cairn.call("match_internships", {"limit": 10, **arguments}, student=student)
    assert isinstance(result, Matches)
    return [item.id for item in result.items]


def searched(cairn: Cairn, student: str, goal: bool) -> list[str]:
    """The postings whose whole text lies nearest to the student's courses, and goal."""
    space = cairn.campus.space
    query = unit(space.courses.of(STUDENTS[student]["courses"]).mean(axis=0))
    query = query + goal * space.embedder.embed_query(student)
    ids = [each.id for each in internships(space.catalog)]
    return [ids[row] for row in np.argsort(-space.opportunities.of(ids) @ query)[:10]]


def relevance(catalog: Catalog) -> Report:
    with serving(with_students(catalog)) as cairn:
        lists = {
            "Search, courses": {name: searched(cairn, name, False) for name in STUDENTS},
            "Cairn, courses": {name: matched(cairn, name) for name in STUDENTS},
            "Search, courses and goal": {name: searched(cairn, name, True) for name in STUDENTS},
        }
        state_goals(cairn)
        lists["Cairn, courses and goal"] = {name: matched(cairn, name) for name in STUDENTS}
        board = cairn.campus.model(InternshipMatcher).board
    graduate_only = {
        opportunity.id
        for opportunity, posting in zip(board.opportunities, board.postings, strict=True)
        if posting.lowest_degree in ("master", "doctoral")
    }
    rows: list[dict[str, Cell]] = []
    unjudged = set()
    for method, tops in lists.items():
        row: dict[str, Cell] = {"Method": method}
        for name, top in tops.items():
            relevant, irrelevant = (
                STUDENTS[name][key].split() for key in ("relevant", "irrelevant")
            )
            row[name] = sum(each in relevant for each in top)
            unjudged |= {f"{name}: {each}" for each in top if each not in relevant + irrelevant}
        row["Most shared by two"] = max(len({*a} & {*b}) for a, b in combinations(tops.values(), 2))
        row["Graduate only"] = sum(each in graduate_only for top in tops.values() for each in top)
        rows.append(row)
    notes = ["Relevance is model-labelled, and the students are invented."]
    if unjudged:
        notes.append(f"Unlabelled, so counted as irrelevant: {', '.join(sorted(unjudged))}.")
    return Report("Internship matches", [Table("Relevant postings in the top ten", rows)], notes)


def speed_at_size(catalog: Catalog) -> Report:
    """The postings are repeated under new ids, so every match also has many copies to merge."""
    repeated = enumerate(islice(cycle(internships(catalog)), POSTINGS))
    copies = {f"P{n}": each.model_copy(update={"id": f"P{n}"}) for n, each in repeated}
    asked: list[dict[str, Any]] = [{}, {"place": "Illinois"}, {"topic": "robotics"}]
    rows: list[dict[str, Cell]] = []
    with serving(with_students(replace(catalog, opportunities=copies))) as cairn:
        state_goals(cairn)
        matched(cairn, next(iter(STUDENTS)))
        for arguments in asked:
            times = []
            for student in list(STUDENTS) * 4:
                started = time.perf_counter()
                matched(cairn, student, **arguments)
                times.append(1000 * (time.perf_counter() - started))
            rows.append(
                {
                    "Arguments": str(arguments),
                    "Median ms": float(np.median(times)),
                    "Slowest ms": max(times),
                }
            )
    return Report(f"match_internships over {POSTINGS:,} postings", [Table("Whole call", rows)])


def main(folder: Path, speed: bool = False) -> None:
    catalog = read_folder(folder).catalog
    print_report(speed_at_size(catalog) if speed else relevance(catalog))


if __name__ == "__main__":
    typer.run(main)
