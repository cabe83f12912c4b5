"""Runs both jobs on a cluster of two nodes and kills a worker midway. `test_ray` starts this."""

import os
import signal
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import ray
from ray.cluster_utils import Cluster

from data.settings import Settings
from data.storage.enrichments import load_enrichments
from tests.models.test_llm import Library
from tools.cluster import mapper_for
from tools.cohort_scoring import score_cohort
from tools.enrichment import enrich
from tools.service import Cairn


def dying_once(mapper, marker):
    """The worker that gets the second item is killed, the first time only."""

    def run(function, items):
        def call(numbered):
            if numbered[0] == 1 and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return function(numbered[1])

        return mapper(call, enumerate(items))

    return run


def enriched(cairn, mapper):
    enrich(cairn, ["courses"], limit=6, mapper=mapper)
    with cairn.database.read() as session:
        return load_enrichments(session)


def main(folder):
    ollama = ThreadingHTTPServer(("127.0.0.1", 0), Library)
    ollama.models = ["known:latest"]
    threading.Thread(target=ollama.serve_forever, daemon=True).start()
    llm = {"llm": "known", "ollama_urls": f"http://127.0.0.1:{ollama.server_port}"}
    local, spread = (Cairn(Settings(home=folder / name, **llm)) for name in ("local", "spread"))
    node = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        ray_map = mapper_for(cluster.address)
        scores = score_cohort(spread, 3, dying_once(ray_map, folder / "scoring killed"))
        assert scores.height > 100
        assert scores.equals(score_cohort(local, 3))
        replies = enriched(spread, dying_once(ray_map, folder / "enrichment killed"))
        assert any(replies.values())
        assert replies == enriched(local, map)
    finally:
        ray.shutdown()
        cluster.shutdown()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
