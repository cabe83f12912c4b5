"""The demo's first start and later ones as a browser sees them, and a caseload of 500.

python -m benchmarks.web [--starts N]    once the embedder has been downloaded
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright
from sqlalchemy import text

from data.settings import Settings
from models.evaluation.report import Cell, Report, Table
from tools.access import Caller
from tools.demo import demo_settings
from tools.service import Cairn
from ui.cli.terminal import print_report

CASELOAD = 500


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system


def start(page: Page, settings: Settings) -> dict[str, float]:
    """Seconds from the command to each thing that a visitor who clicks at once can see."""
    command = [str(Path(sys.executable).parent / "cairn"), "serve", "--demo", "--port", "0"]
    places = {"CAIRN_HOME": str(settings.home), "CAIRN_CACHE": str(settings.cache_folder)}
    began, used, seen = time.perf_counter(), _children_cpu(), {}
    with subprocess.Popen(command, env=os.environ | places, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            page.goto(server.stdout.readline().split()[3].decode())
            for step, shown in (
                ("personas", "button[value='student:D1']"),
                ("record", "#panel-record table"),
                ("chat", ".starters button"),
                ("first answer's cards", ".turn article h3"),
            ):
                page.locator(shown).first.wait_for(timeout=300_000)
                seen[step] = time.perf_counter() - began
                page.locator(shown).first.click()
        finally:
            server.terminate()
    return seen | {"the server's CPU time for all that": _children_cpu() - used}


def caseload(settings: Settings) -> dict[str, list[float]]:
    with closing(Cairn(demo_settings(settings))) as cairn:
        with cairn.database.write() as session:
            some = f"SELECT student FROM student ORDER BY student LIMIT {CASELOAD}"
            change = f"UPDATE student SET advisor = 'BUSY' WHERE student IN ({some})"
            session.connection().execute(text(change))
        seconds: dict[str, list[float]] = {"elapsed": [], "CPU time": []}
        for _ in range(5):
            began, used = time.perf_counter(), time.process_time()
            result = cairn.call("review_caseload", {"limit": 500}, caller=Caller("advisor", "BUSY"))
            seconds["elapsed"].append(time.perf_counter() - began)
            seconds["CPU time"].append(time.process_time() - used)
        assert len(result.cards()) == CASELOAD
    return seconds


def row(name: str, seconds: list[float]) -> dict[str, Cell]:
    return {"": name, "median, s": statistics.median(seconds), "slowest, s": max(seconds)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=3)
    count = parser.parse_args().starts
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        settings = Settings(home=Path(home), cache=Path(home, "cache"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        starts = []
        for _ in range(count + 1):
            with browser.new_page() as page:
                starts.append(start(page, settings))
        first, *warm = starts
        rows = [
            row(step, [each[step] for each in warm]) | {"first start, s": first[step]}
            for step in first
        ]
        reviews = [row(*measured) for measured in caseload(settings).items()]
    print_report(
        Report("The web app", [Table("Starting", rows), Table(f"Caseload of {CASELOAD}", reviews)])
    )


if __name__ == "__main__":
    main()
