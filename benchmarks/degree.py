"""Audits, eligibility and plans on a real catalogue, beside the plain way of doing each.

python -m benchmarks.degree FOLDER [--home HOME]

HOME is a home folder into which FOLDER has been imported and trained. With it, `plan_terms` is
also timed as users call it, models included.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

from data.readers.folder import read_folder
from data.settings import Settings
from models.degree.audit import Audit
from models.degree.blueprint import blueprint
from models.degree.eligibility import Eligibility
from models.degree.planning.completion import Completion
from models.degree.planning.constraints import Schedule, total
from models.degree.planning.formulation import Formulation
from models.degree.planning.planner import plan
from models.degree.planning.request import Request
from models.degree.review import review_plan
from models.degree.transcript import Transcript
from tools.service import Cairn

BASELINE_SECONDS = 30


def timed(run: Callable[[], Any], repeats: int = 5) -> tuple[Any, float]:
    """The result, and the median wall time in seconds."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - start)
    return result, statistics.median(times)


def covered(transcript: Transcript) -> int:
    audit = Audit(transcript.having(transcript.attempts))
    return sum(x.status != "left" for each in audit.programs for x in each.requirements)


def covered_by_solver(transcript: Transcript) -> int:
    """The same assignment as an integer program."""
    schedule, met = Schedule(transcript, [], {}, {}), []
    for program in transcript.programs:
        layout = blueprint(transcript.catalog, program)
        met += map(Completion(schedule, layout, ()).met, layout.trees)
    schedule.model.maximize(total(met))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(schedule.model)
    return round(solver.objective_value)


def over_whole_catalogue(transcript: Transcript, terms: list[int]) -> str:
    """Any valid plan in these terms, with no shortlist, preferences or pacing."""
    courses = transcript.catalog.courses
    earliest = {code: terms[0] for code in courses if code not in transcript.taken}
    earliest = {code: at for code, at in earliest.items() if not transcript.excluded_by(code)}
    request = Request(transcript.programs)
    formulation = Formulation(Audit(transcript), request, terms, earliest, {}, ())
    found, settled = formulation.solve(BASELINE_SECONDS)
    return "a plan" if found else "impossible" if settled else "out of time"


def compare(name: str, transcript: Transcript) -> None:
    open_courses, screening = timed(lambda: Eligibility(transcript).screen())
    print(f"{name}: {len(open_courses):,} open courses found in {1000 * screening:.0f} ms")
    if not transcript.programs:
        return
    ours, audit = timed(lambda: covered(transcript), 51)
    theirs, solver = timed(lambda: covered_by_solver(transcript), 51)
    print(
        f"  audit {1000 * audit:.2f} ms ({ours} covered); CP-SAT {1000 * solver:.2f} ms ({theirs})"
    )
    outcome, planning = timed(lambda: plan(transcript, Request(transcript.programs)))
    if not outcome.terms:
        print(f"  no plan: {outcome.conflicts}")
        return
    terms, review = list(outcome.terms), review_plan(transcript, outcome.terms)
    faults = len(review.problems) + len(review.lacking)
    print(f"  plan {planning:.2f} s: {len(terms)} terms, {faults} faults")
    for horizon in filter(None, (terms, terms[:-1])):
        answer, seconds = timed(lambda x=horizon: over_whole_catalogue(transcript, x), 1)
        print(f"  CP-SAT over the whole catalogue, {len(horizon)} terms: {answer}, {seconds:.2f} s")


def as_called(home: Path, students: list[str]) -> None:
    cairn = Cairn(Settings(home=home))
    for student in students:
        _, first = timed(lambda x=student: cairn.call("plan_terms", student=x), 1)
        result, planning = timed(lambda x=student: cairn.call("plan_terms", student=x))
        _, audit = timed(lambda x=student: cairn.call("audit_degree", student=x))
        print(f"{student}: plan_terms {planning:.2f} s (first call {first:.2f} s)", end=", ")
        print(f"audit_degree {1000 * audit:.0f} ms")
        for term in result.terms:
            codes = ", ".join(each.course for each in term.courses)
            print(f"  {term.term} ({term.credits:g}): {codes}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--home", type=Path)
    arguments = parser.parse_args()
    dataset = read_folder(arguments.folder)
    records = dataset.records()
    if arguments.home:
        as_called(arguments.home, [name for name, record in records.items() if record.programs])
    for name, record in records.items():
        compare(name, Transcript(dataset.catalog, record))


if __name__ == "__main__":
    main()
