import os
import subprocess
import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import delete

from data.storage.frames import STUDENTS
from tests.conftest import copy_home, need, settings_for
from tools.service import Cairn

# The cluster gets a network of its own with only loopback, and ends when its first process does.
ISOLATED = "unshare --map-root-user --net --pid --fork --mount-proc --kill-child sh -c"


def isolated(*program, **options):
    script = [*ISOLATED.split(), 'ip link set lo up && "$@"', "sh", *map(str, program)]
    return subprocess.run(script, capture_output=True, text=True, check=False, **options)


def test_a_cluster_that_loses_a_worker_gives_the_local_results(demo_home, tmp_path):
    need(find_spec("ray"), "the ray extra")
    need(sys.platform == "linux" and isolated("true").returncode == 0, "network namespaces")
    for name in ("local", "spread"):
        copy_home(demo_home, tmp_path / name)
        with (
            closing(Cairn(settings_for(tmp_path / name))) as cairn,
            cairn.database.write() as session,
        ):
            session.exec(delete(STUDENTS.table).where(STUDENTS.table.c.student > "SIM00070"))
    # Without this file in its home, Ray asks the clouds' metadata services where it is running.
    (tmp_path / "ray_bootstrap_config.yaml").write_text("max_workers: 0\n")
    environment = os.environ | {
        "HF_HOME": os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface")),
        "HOME": str(tmp_path),
        "OMP_NUM_THREADS": "1",  # As in Ray's workers: the order of adding sets the last digits.
        "OPENBLAS_NUM_THREADS": "1",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Keeps every address on loopback.
    }
    trial = (sys.executable, "-m", "tests.deployment.ray_trial", tmp_path)
    outcome = isolated(*trial, env=environment, cwd=Path(__file__).parents[2], timeout=900)
    assert outcome.returncode == 0, outcome.stderr[-4000:]
    assert {path.name for path in tmp_path.glob("* killed")} == {
        "scoring killed",
        "enrichment killed",
    }
