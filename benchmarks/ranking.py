"""Every ranking method on one folder, and SORARec's training time against LightGCN's.

python -m benchmarks.ranking FOLDER [compare | training]
"""

import argparse
import resource
import time
from functools import partial
from pathlib import Path

from data.readers.folder import read_folder, read_with_test
from data.settings import Settings
from models.embedder import Embedder
from models.evaluation import ranking_neural
from models.evaluation.ranking import METHODS, evaluate_ranking
from models.evaluation.ranking_baselines import sorarec
from models.ranking.ranker import CourseRanker
from models.space import Space
from ui.cli.terminal import print_report, say

SEED = 0


def compare(folder: Path) -> None:
    """With shorter schedules too, to show how far each graph model is from converging."""
    dataset, test = read_with_test(folder)
    shorter = {
        "lightgcn, half the epochs": partial(
            ranking_neural.lightgcn, epochs=ranking_neural.LIGHTGCN_EPOCHS / 2
        ),
        "sorarec, half the epochs": sorarec(epochs=5),
    }
    space = Space(dataset.catalog, Embedder(Settings()))
    print_report(evaluate_ranking(dataset, test, space, SEED, METHODS | shorter))


def training(folder: Path) -> None:
    """What `cairn train` does for the ranker. Run it alone: the memory is the process's peak."""
    dataset = read_folder(folder)
    space = Space(dataset.catalog, Embedder(Settings()))
    wall, processor = time.perf_counter(), time.process_time()
    ranker = CourseRanker.fit(dataset, space, SEED)
    say(
        f"{ranker.describe()} {time.perf_counter() - wall:.1f} s, "
        f"{time.process_time() - processor:.1f} CPU seconds, "
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB at the peak."
    )


if __name__ == "__main__":
    parts = {"compare": compare, "training": training}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=parts, nargs="?", default="compare")
    arguments = parser.parse_args()
    parts[arguments.part](arguments.folder)
