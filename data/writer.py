"""Writes a dataset as an import folder that reads back as the same dataset."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl
import yaml

from data import frames
from data.dataset import Dataset
from data.spreadsheet import write_csv


def _table(rows: Iterable[dict[str, Any]], extra: str) -> pl.DataFrame:
    def flat(row: dict[str, Any]) -> dict[str, Any]:
        others = row.pop(extra)
        cells = {k: "; ".join(v) if isinstance(v, list) else v for k, v in row.items()}
        return {**cells, **(json.loads(others) if isinstance(others, str) else others)}

    return pl.DataFrame(list(map(flat, rows)), infer_schema_length=None)


def _grade_counts(distributions: pl.DataFrame) -> pl.DataFrame:
    # Numbering keeps apart two sections that one instructor taught in one term.
    sections = ["course", "term", "instructor"]
    numbered = distributions.with_columns(section=pl.int_range(pl.len()).over(*sections, "grade"))
    return numbered.pivot("grade", index=[*sections, "section"], values="count").drop("section")


def _attempts(dataset: Dataset) -> pl.DataFrame:
    if dataset.attempts["grade"].is_null().all():
        return dataset.attempts.drop("grade")
    passed = next(iter(dataset.catalog.institution.grades.credit_only), "")
    return dataset.attempts.with_columns(pl.col("grade").fill_null(passed))


def write_folder(dataset: Dataset, folder: Path) -> None:
    catalog = dataset.catalog
    courses = (each for each in catalog.courses.values() if each.listed)
    tables = {
        "courses": _table(
            (each.model_dump(mode="json", exclude={"rules", "listed"}) for each in courses), "extra"
        ),
        "opportunities": _table(
            (x.model_dump(mode="json", exclude={"text"}) for x in catalog.opportunities.values()),
            "extra",
        ),
        "offerings": catalog.offerings,
        "grade_distributions": _grade_counts(catalog.distributions),
        "students": _table(dataset.students.iter_rows(named=True), "groups"),
        "transcripts": _attempts(dataset),
        "participations": dataset.participations,
        "lms_activity": dataset.activity,
        "lms_events": dataset.events,
    }
    (folder / "programs").mkdir(parents=True)
    for name, table in tables.items():
        if not table.is_empty():
            labelled = frames.translate(table, "term", catalog.calendar.label, pl.String())
            write_csv(labelled, folder / f"{name}.csv")
    documents = {
        "institution": catalog.institution.model_dump(
            mode="json", exclude_unset=True, exclude={"columns"}
        )
    }
    for number, program in enumerate(catalog.programs, 1):
        name = f"programs/{number:03}-{''.join(filter(str.isalnum, program.code)).lower()}"
        documents[name] = program.model_dump(mode="json", exclude_defaults=True)
    for name, content in documents.items():
        text = yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
