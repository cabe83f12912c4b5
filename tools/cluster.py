"""Runs a job's function on a Ray cluster, in place of the built-in `map`."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from data.errors import CairnError, UnavailableError

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`: takes items only as it has room for them, and gives results in their order."""

_ITEMS_PER_CORE = 8


def mapper_for(ray_address: str | None) -> Mapper:
    """The function's results must be JSON values, and its items must pickle."""
    return map if ray_address is None else partial(_ray_map, ray_address)


def _apply(function: Callable[[Any], Any], items: list[Any], row: dict[str, Any]) -> dict[str, Any]:
    try:
        return row | {"outcome": json.dumps({"result": function(items[row["id"]])})}
    except CairnError as error:
        return row | {"outcome": json.dumps({"error": str(error)})}


def _ray_map(address: str, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    try:
        import ray

        ray.init(
            address, ignore_reinit_error=True, logging_level=logging.ERROR, log_to_driver=False
        )
    except ImportError:
        raise UnavailableError('Ray is not installed. Run `pip install ".[ray]"`.') from None
    except (ConnectionError, ValueError) as error:
        raise UnavailableError(f"No Ray cluster answers at {address}.") from error
    ray.data.DataContext.get_current().enable_progress_bars = False
    size = _ITEMS_PER_CORE * max(int(ray.cluster_resources().get("CPU", 1)), 1)
    waiting = iter(items)
    # A round at a time, so that results are stored as they come and a pause takes effect.
    while batch := list(islice(waiting, size)):
        places = ray.data.range(len(batch), override_num_blocks=len(batch))
        rows = places.map(partial(_apply, function, batch)).take_all()
        for row in sorted(rows, key=lambda row: row["id"]):
            outcome = json.loads(row["outcome"])
            if "error" in outcome:
                raise UnavailableError(outcome["error"])
            yield outcome["result"]
