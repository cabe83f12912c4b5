"""The task classifier beside its baselines: `python -m benchmarks.tasks FOLDER`.

FOLDER holds train.csv and test.csv, each with the columns task and category.
"""

import sys
from pathlib import Path

from data.progress import listening
from data.settings import Settings
from models.embedder import Embedder
from models.evaluation.tasks import evaluate_tasks
from ui.cli.terminal import ProgressLine, print_report

if __name__ == "__main__":
    settings = Settings()
    with listening(ProgressLine()):
        print_report(evaluate_tasks(Path(sys.argv[1]), Embedder(settings), settings.seed))
