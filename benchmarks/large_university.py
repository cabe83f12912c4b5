"""Writes a fictional university of any size: copies of the demo's, with a simulated cohort."""

import random
import re
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

import polars as pl

from data import frames
from data.readers.folder import read_folder
from data.writer import write_folder
from models.simulation.cohort import simulate
from tools.demo import UNIVERSITY

CASELOAD = 500


def _table(name: str) -> pl.DataFrame:
    return pl.read_csv(UNIVERSITY / name, infer_schema=False).fill_null("")


def _write_catalogue(folder: Path, copies: int, opportunities: int, draw: random.Random) -> None:
    """Every text is different, so that none is embedded only once for all its copies."""
    courses, offerings, listed = map(_table, ("courses.csv", "offerings.csv", "opportunities.csv"))
    subjects = "|".join(sorted({code.split()[0] for code in courses["code"]}))
    sentences = [text.split(". ")[0].rstrip(".") + "." for text in courses["description"]]
    (folder / "programs").mkdir()
    (folder / "institution.yaml").write_bytes((UNIVERSITY / "institution.yaml").read_bytes())
    all_courses, all_offerings = [], []
    for letter in ascii_uppercase[:copies]:
        renamed = pl.all().str.replace_all(rf"\b({subjects})\b", "${1}" + letter)
        added = pl.Series([draw.choice(sentences) for _ in sentences])
        own = courses.with_columns(description=pl.col("description") + " " + added)
        all_courses.append(own.select(renamed))
        all_offerings.append(offerings.select(renamed))
        for path in (UNIVERSITY / "programs").iterdir():
            text = re.sub(rf"\b({subjects})\b", rf"\1{letter}", path.read_text())
            text = re.sub(r"(?m)^name: (.*)$", rf"name: {letter} \1", text)
            (folder / "programs" / f"{letter}-{path.name}").write_text(text)
    pl.concat(all_courses).write_csv(folder / "courses.csv")
    pl.concat(all_offerings).write_csv(folder / "offerings.csv")
    rows = []
    for number in range(opportunities):
        row = listed.row(number % listed.height, named=True)
        more = " ".join(draw.sample(sentences, 3))
        organization = f"{row['organization']} {number // listed.height + 1}"
        changes = {"organization": organization, "description": f"{row['description']}\n{more}"}
        rows.append(row | changes | {"id": f"O{number}"})
    pl.DataFrame(rows).write_csv(folder / "opportunities.csv")


def write_university(
    folder: Path, students: int, copies: int = 20, opportunities: int = 13_000, seed: int = 0
) -> None:
    with TemporaryDirectory() as scratch:
        _write_catalogue(Path(scratch), copies, opportunities, random.Random(seed))
        cohort = simulate(read_folder(Path(scratch)).catalog, students, seed)
    # The newest students are the ones still enrolled, whom an advisor would have.
    latest = cohort.attempts.group_by("student").agg(pl.col("term").max())
    order = cohort.students.join(latest, on="student", how="left").sort(
        "term", "student", descending=True
    )
    advisor = pl.format("ADV{}", pl.int_range(pl.len()) // CASELOAD + 1)
    people = order.drop("term").with_columns(advisor=advisor)
    # The published deployment has transcripts and no LMS; one caseload's LMS rows stay.
    events = cohort.events.join(people.head(CASELOAD), on="student", how="semi")
    write_folder(
        replace(cohort, students=people, activity=frames.ACTIVITY.to_frame(), events=events), folder
    )
