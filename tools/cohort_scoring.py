"""Next term's recommendations for every student at once, as a table for planning."""

from functools import cache, partial
from itertools import batched
from typing import Any

import polars as pl

from data.progress import track
from data.settings import Settings
from data.storage.cohort import load_students
from data.storage.records import load_records
from tools.access import OPERATOR
from tools.advice.recommend_courses import RecommendationArguments, advise
from tools.cluster import Mapper
from tools.context import Context
from tools.service import Cairn

_STUDENTS_PER_TASK = 25
_FIELDS = {
    "course": pl.String, "status": pl.String, "score": pl.Float64, "predicted": pl.Float64,
    "low": pl.Float64, "high": pl.Float64, "reason": pl.String,
}  # fmt: skip

_opened = cache(Cairn)


def score_students(settings: Settings, limit: int, students: list[str]) -> list[dict[str, Any]]:
    """It may run in any process that sees the same database and home folder."""
    cairn = _opened(settings)
    campus, arguments = cairn.campus, RecommendationArguments(limit=limit)
    with cairn.database.read() as session:
        records = load_records(session, campus.catalog, students)
    rows = []
    for student, record in sorted(records.items()):
        answer, _ = advise(Context(cairn.database, campus, OPERATOR, record), arguments)
        about = {"student": student, "term": answer.term, "simulated": campus.simulated}
        for rank, item in enumerate(answer.items, 1):
            rows.append(about | {"rank": rank} | item.model_dump(include=set(_FIELDS)))
    return rows


def score_cohort(cairn: Cairn, limit: int = 5, mapper: Mapper = map) -> pl.DataFrame:
    """Nobody is shown these lists, so none is stored."""
    with cairn.database.read() as session:
        students = sorted(load_students(session)["student"])
    tasks = list(map(list, batched(students, _STUDENTS_PER_TASK, strict=False)))
    scored = mapper(partial(score_students, cairn.settings, limit), track(tasks, "Scoring"))
    schema = {"student": pl.String, "term": pl.String, "rank": pl.Int64} | _FIELDS
    return pl.DataFrame(
        [row for rows in scored for row in rows], schema | {"simulated": pl.Boolean}
    )
