"""Import, training and serving at the size of the largest published deployment.

python -m benchmarks.scale WORK_FOLDER [--students N] [--stage import train serve interfaces]
"""

import argparse
import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import polars as pl
import yaml

from benchmarks.large_university import CASELOAD, write_university
from models.evaluation.report import Cell, Report, Table
from ui.cli.terminal import print_report

CAIRN = str(Path(sys.executable).parent / "cairn")
TOPICS = ("neural networks", "ancient empires", "poverty", "genes", "memory", "proofs", "poetry")
USERS = 50

Call = tuple[str, dict[str, Any]]


def calls_for(student: str, courses: list[str], draw: random.Random) -> list[Call]:
    one, two, three = draw.sample(courses, 3)
    topic = " and ".join(draw.sample(TOPICS, 2))
    arguments: dict[str, dict[str, Any]] = {
        "recommend_courses": draw.choice([{}, {"topic": topic}]),
        "explain": draw.choice([{"position": 1}, {"course": one}]),
        "recommend_opportunities": draw.choice([{"kind": "research"}, {"topic": topic}]),
        "match_internships": draw.choice([{}, {"topic": topic}]),
        "search_catalog": {"topic": topic},
        "check_schedule": {"courses": [one, two, three]},
        "compare_courses": {"courses": [one, two]},
        "update_profile": {"interests": [draw.choice(TOPICS)]},
        "refer_to_staff": {"topic": "aid"},
        "what_if": {"target_gpa": 3.5},
        **{
            name: {} for name in ("audit_degree", "show_record", "plan_terms", "recommend_programs")
        },
    }
    single = "predict_grade rate_complexity suggest_next_level check_eligibility describe_course"
    arguments |= {name: {"course": one} for name in single.split()}
    return [(name, each | {"student": student}) for name, each in arguments.items()]


def measured(*arguments: str) -> dict[str, Cell]:
    start = time.perf_counter()
    process = subprocess.Popen([CAIRN, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"cairn {arguments[0]} failed")
    return {
        "command": " ".join(word for word in arguments if "/" not in word),
        "seconds": time.perf_counter() - start,
        "CPU seconds": usage.ru_utime + usage.ru_stime,
        "peak GB": usage.ru_maxrss / 2**20,
    }


@contextmanager
def server() -> Iterator[tuple[str, int]]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = subprocess.Popen([CAIRN, "serve", "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None:
            with suppress(httpx.TransportError):
                httpx.get(f"http://127.0.0.1:{port}/api/health", trust_env=False)
                break
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/api/tools/", process.pid
    finally:
        process.terminate()
        process.wait()


def wait_until_idle(pid: int) -> None:
    """The server warms its models in the background after it starts."""

    def ticks() -> int:
        return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15]))

    before = -100
    while (now := ticks()) - before > 10:
        before = now
        time.sleep(1)


def timed(call: Callable[..., object], *arguments: Any) -> float:
    start = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - start)


def names_in(folder: Path) -> tuple[list[str], list[str]]:
    """Students who are still enrolled, and courses."""
    students = pl.read_csv(folder / "students.csv")["student"].head(2 * CASELOAD)
    courses = pl.read_csv(folder / "courses.csv", infer_schema=False)["code"]
    return students.to_list(), courses.to_list()


def serving(folder: Path, rounds: int) -> list[Table]:
    from tools.access import OPERATOR
    from tools.accounts.directory import add_account, issue_token
    from tools.service import Cairn

    cairn, draw = Cairn(), random.Random(time.time_ns())
    enrolled, courses = names_in(folder)

    def user(role: str, person: str) -> httpx.Client:
        account = add_account(cairn, OPERATOR, f"user{draw.getrandbits(48)}", role, person)
        headers = {"authorization": f"Bearer {issue_token(cairn, account)}"}
        return httpx.Client(base_url=url, headers=headers, timeout=300, trust_env=False)

    def post(client: httpx.Client, name: str, body: dict[str, Any]) -> None:
        reply = client.post(name, json=body)
        if not reply.is_success:
            errors.append(f"{name} {json.dumps(body)}: {reply.status_code} {reply.text[:200]}")

    def visit(client: httpx.Client, calls: list[Call]) -> dict[str, float]:
        return {name: timed(post, client, name, body) for name, body in calls}

    def visitor(planners: bool) -> tuple[httpx.Client, list[Call]]:
        student = enrolled.pop(draw.randrange(len(enrolled)))
        slow = () if planners else ("plan_terms", "recommend_programs", "what_if")
        calls = [call for call in calls_for(student, courses, draw) if call[0] not in slow]
        return user("student", student), calls

    errors: list[str] = []
    with server() as (url, pid):
        wait_until_idle(pid)
        first, *later = (visit(*visitor(planners=True)) for _ in range(rounds + 1))
        advisor = user("advisor", "ADV1")
        caseload = [timed(post, advisor, "review_caseload", {}) for _ in range(3)]
        crowd = [visitor(planners=False) for _ in range(USERS)]
        start = time.perf_counter()
        with ThreadPoolExecutor(USERS) as pool:
            waits = [
                x for each in pool.map(lambda pair: visit(*pair), crowd) for x in each.values()
            ]
        rate = len(waits) / (time.perf_counter() - start)
        status = Path(f"/proc/{pid}/status").read_text()
    print(*errors[:10], sep="\n", file=sys.stderr)
    latencies: list[dict[str, Cell]] = [
        {
            "tool": name,
            "first call": round(first[name]),
            "median": round(np.median([each[name] for each in later])),
            "95th percentile": round(np.percentile([each[name] for each in later], 95)),
        }
        for name in first
    ]
    load: dict[str, Cell] = {
        f"caseload of {CASELOAD}, slowest of 3, ms": round(max(caseload)),
        f"calls a second, {USERS} users": round(rate),
        "their 95th percentile, ms": round(np.percentile(waits, 95)),
        "errors": len(errors),
        "server's peak GB": int(status.split("VmHWM:")[1].split()[0]) / 2**20,
    }
    return [
        Table(f"Milliseconds over HTTP, {rounds} students", latencies),
        Table("Under load", [{"measure": name, "value": value} for name, value in load.items()]),
    ]


def interfaces(folder: Path) -> list[Table]:
    from agent.chat import Chat
    from tools.access import Caller
    from tools.service import Cairn

    cairn, draw = Cairn(), random.Random(time.time_ns())
    chat, (enrolled, courses) = Chat(cairn), names_in(folder)
    messages = yaml.safe_load(Path(__file__).with_name("messages.yaml").read_text())
    python, spoken, shell = defaultdict(list), defaultdict(list), {}
    for student in draw.sample(enrolled, 8):
        conversation = None
        for name, body in calls_for(student, courses, draw):
            del body["student"]
            python[name].append(timed(partial(cairn.call, name, body, student=student)))
            named = " and ".join(body.get("courses", []))
            said = messages[name].format(
                course=body.get("course"), courses=named, topic=draw.choice(TOPICS)
            )
            reply = chat.ask(Caller("student", student), student, said, conversation)
            conversation = reply.conversation
            spoken[name].append(1000 * reply.seconds)
            if name not in shell:
                command = ("tool", name, "--student", student, "--args", json.dumps(body))
                shell[name] = measured(*command)["seconds"]
    rows: list[dict[str, Cell]] = [
        {
            "tool": name,
            "Python, median ms": round(np.median(python[name][1:])),
            "chat with no LLM, median ms": round(np.median(spoken[name][1:])),
            "command line from cold, s": shell[name],
        }
        for name in shell
    ]
    rows.append({"tool": "--help", "command line from cold, s": measured("--help")["seconds"]})
    return [Table("The other interfaces", rows)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="Keeps the generated folder and the home folder.")
    parser.add_argument("--students", type=int, default=58_500)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--stage", nargs="*", default=["import", "train", "serve", "interfaces"])
    options = parser.parse_args()
    folder, home = options.work / "folder", options.work / "home"
    os.environ.update(CAIRN_HOME=str(home), CAIRN_LLM="none")
    if not folder.exists():
        write_university(folder, options.students)
    stages = []
    if "import" in options.stage:
        shutil.rmtree(home, ignore_errors=True)
        stages.append(measured("import", str(folder.resolve())))
    if "train" in options.stage:
        stages.append(measured("train"))
    tables = [Table("Commands", stages)] if stages else []
    tables += serving(folder, options.rounds) if "serve" in options.stage else []
    tables += interfaces(folder) if "interfaces" in options.stage else []
    sizes = (
        f"{pl.read_csv(folder / f'{name}.csv', infer_schema=False).height:,} {name}"
        for name in ("transcripts", "students", "courses", "opportunities")
    )
    print_report(Report(f"Simulated university: rows of {', '.join(sizes)}", tables))


if __name__ == "__main__":
    main()
