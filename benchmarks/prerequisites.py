"""The prerequisite parser against labelled texts, and its coverage of a whole catalogue.

python -m benchmarks.prerequisites --labelled prerequisites.jsonl --catalog FOLDER
"""

import json
import random
import time
from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

import typer
from ortools.sat.python import cp_model

from data.codes import code_key
from data.prose.interpret import interpret
from data.prose.prerequisites import parse_prerequisites
from data.prose.wording import in_words
from data.readers.folder import read_folder
from data.rules import Check, leaves

Tree = dict[str, Any]


def course_logic(tree: Tree | None) -> Tree | None:
    """A rule's JSON form as and/or over course keys, without its other leaves."""
    if tree is None:
        return None
    if "course" in tree:
        return {"course": code_key(tree["course"])}
    if "at_least" in tree:
        tree = {"any": [{"all": each} for each in combinations(tree["of"], tree["at_least"])]}
    for operator in tree.keys() & {"all", "any"}:
        if parts := list(filter(None, map(course_logic, tree[operator]))):
            return {operator: parts}
    return None


def implies(first: Tree | None, second: Tree | None) -> bool:
    """Whether every set of courses that meets the first rule meets the second. Exact."""
    if first == second:
        return True
    model = cp_model.CpModel()
    taken: dict[str, cp_model.IntVar] = {}

    def encode(tree: Tree | None) -> cp_model.IntVar:
        if tree is None:
            return model.new_constant(1)
        met = model.new_bool_var("")
        [(operator, parts)] = tree.items()
        if operator == "course":
            return taken.setdefault(parts, met)
        combine = model.add_min_equality if operator == "all" else model.add_max_equality
        combine(met, [encode(part) for part in parts])
        return met

    model.add(encode(first) > encode(second))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return bool(solver.solve(model) == cp_model.INFEASIBLE)


def compare(rows: list[dict[str, Any]], name: str, show: bool) -> None:
    verdicts: Counter[str] = Counter()
    for row in rows:
        rule = parse_prerequisites(row["text"])
        ours, label = course_logic(rule.model_dump() if rule else None), course_logic(row["rule"])
        verdict = {
            (True, True): "equivalent",
            (True, False): "stricter",
            (False, True): "looser",
            (False, False): "different",
        }[implies(ours, label), implies(label, ours)]
        verdicts[verdict] += 1
        if show and verdict != "equivalent":
            print(f"\n[{verdict}] {row['text']}\n  read:  {rule and in_words(rule)}")
            print(f"  label: {json.dumps(row['rule'])}")
    share = verdicts["equivalent"] / len(rows)
    print(f"{name}: {share:.1%} of {len(rows)} equivalent to their labels {dict(verdicts)}")


def cover(folder: Path, sample: int, seed: int) -> None:
    catalog = read_folder(folder).catalog
    listed = [course for course in catalog.courses.values() if course.listed]
    start = time.process_time()
    _, findings = interpret(listed, catalog.institution, catalog.programs)
    print(f"{len(listed)} courses in {time.process_time() - start:.1f} CPU seconds")
    stating = [course for course in listed if course.prerequisites]
    kinds = [
        {leaf.kind for leaf in leaves(course.rules.prerequisite) if isinstance(leaf, Check)}
        for course in stating
    ]
    in_full = sum("unread" not in each for each in kinds) / len(stating)
    unaided = sum(not each for each in kinds) / len(stating)
    print(f"{len(stating)} texts: {in_full:.1%} read in full, {unaided:.1%} with no check leaf")
    print(dict(Counter(finding.kind for finding in findings)))
    for course in random.Random(seed).sample(stating, sample):
        rules = filter(None, (course.rules.prerequisite, course.rules.restriction))
        print(f"\n{course.code}: {course.prerequisites}\n  {' AND '.join(map(in_words, rules))}")


def main(
    labelled: Annotated[Path | None, typer.Option(help="JSON Lines of text and rule.")] = None,
    catalog: Annotated[Path | None, typer.Option(help="An import folder.")] = None,
    held_out: Annotated[bool, typer.Option(help="Also score the third kept aside.")] = True,
    show: Annotated[bool, typer.Option(help="Print each disagreement.")] = False,
    sample: Annotated[int, typer.Option(help="Print so many readings of the catalogue.")] = 0,
    seed: int = 0,
) -> None:
    if labelled:
        rows = [json.loads(line) for line in labelled.read_text().splitlines()]
        random.Random(0).shuffle(rows)
        compare(rows[len(rows) // 3 :], "development", show)
        if held_out:
            compare(rows[: len(rows) // 3], "held out", show)
    if catalog:
        cover(catalog, sample, seed)


if __name__ == "__main__":
    typer.run(main)
