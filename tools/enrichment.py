"""The enrichment job. Each reply is stored as it arrives, so it can stop and resume."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any

from data.errors import InvalidInputError, UnavailableError
from data.progress import report
from data.storage.cohort import load_cohort
from data.storage.enrichments import load_enrichments, save_enrichment
from models.enrichment.job import answer, paced
from models.enrichment.request import Request, by_priority
from models.llm.client import Llm
from tools.cluster import Mapper
from tools.service import Cairn

KINDS = {
    "courses": "models.enrichment.courses:requests",
    "students": "models.enrichment.students:requests",
    "postings": "models.internships.postings:requests",
}


@dataclass(frozen=True)
class EnrichmentReport:
    written: int
    rejected: int
    """Replies that failed their check. The data's own fill stays in use for those."""
    earlier: int
    remaining: int


def enrich(
    cairn: Cairn,
    only: Collection[str] = (),
    *,
    minutes: float | None = None,
    limit: int | None = None,
    mapper: Mapper = map,
) -> EnrichmentReport:
    """Has the language model read what it has not read yet, the most used first."""
    if unknown := sorted(set(only) - KINDS.keys()):
        raise InvalidInputError(f"There is no kind {unknown[0]}. Kinds: {', '.join(KINDS)}.")
    settings, catalog = cairn.settings, cairn.campus.catalog
    with cairn.database.read() as session:
        dataset, stored = load_cohort(session, catalog, lms=False), load_enrichments(session)
    wanted = by_priority(
        request for kind in only or KINDS for request in resolve_name(KINDS[kind])(dataset)
    )
    distinct: dict[str, Request[Any]] = {}
    for request in wanted:
        distinct.setdefault(request.key, request)
    waiting = [request for key, request in distinct.items() if key not in stored]
    llm, queue = Llm(settings), waiting[:limit]
    if queue and not llm.status().ready:
        raise UnavailableError(llm.status().problem)

    usable: Counter[bool] = Counter()
    activity = f"Reading {len(queue):,} texts with {llm.name}"
    report(activity)
    replies = mapper(partial(answer, settings), paced(settings, queue, minutes))
    for request, reply in zip(queue, replies, strict=False):
        with cairn.database.write() as session:
            owner = request.subject if request.personal else None
            save_enrichment(session, request.key, reply, llm.name, owner)
        usable[reply is not None] += 1
        report(activity, usable.total() / len(queue))
    return EnrichmentReport(
        usable[True], usable[False], len(distinct) - len(waiting), len(waiting) - usable.total()
    )
