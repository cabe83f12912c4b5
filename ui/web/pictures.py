"""Where things go in a picture. The templates draw them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from data.grading import GradeScale

NODE_WIDTH, NODE_HEIGHT = 104, 34
_COLUMN, _ROW = 148, 46
_LABELS = 18


def percent(value: float, low: float, high: float) -> float:
    return round(100 * min(max((value - low) / (high - low), 0), 1), 1) if high > low else 0.0


def grade_ticks(scale: GradeScale) -> list[tuple[str, float]]:
    """The plain letters, or the ends and the pass mark of a numeric scale."""
    marks = {name: points for name, points in scale.letters.items() if name[-1] not in "+-"}
    marks = marks or {f"{points:g}": points for points in (*scale.bounds, scale.pass_points)}
    return [(name, percent(points, *scale.bounds)) for name, points in marks.items()]


def bars(values: Sequence[float]) -> list[tuple[float, float]]:
    """The start and the width of each bar, in percent, either side of a shared zero."""
    low, high = min([0, *values]), max([0, *values])
    ends = [sorted((percent(0, low, high), percent(value, low, high))) for value in values]
    return [(start, round(end - start, 1)) for start, end in ends]


@dataclass(frozen=True)
class GraphLayout:
    width: int
    height: int
    places: dict[str, tuple[float, float]]

    def curve(self, before: str, after: str) -> str:
        (x1, y1), (x2, y2) = self.places[before], self.places[after]
        x1, y1, y2 = x1 + NODE_WIDTH, y1 + NODE_HEIGHT / 2, y2 + NODE_HEIGHT / 2
        return f"M{x1} {y1}C{(x1 + x2) / 2} {y1} {(x1 + x2) / 2} {y2} {x2} {y2}"


def graph_layout(nodes: Iterable[Any]) -> GraphLayout:
    """A column for each step, centred on the tallest."""
    columns: dict[int, list[str]] = {}
    for node in sorted(nodes, key=lambda node: node.step):
        columns.setdefault(node.step, []).append(node.course)
    tallest = max(map(len, columns.values()))
    places = {
        course: (4.0 + across * _COLUMN, 4 + (down + (tallest - len(column)) / 2) * _ROW)
        for across, column in enumerate(columns.values())
        for down, course in enumerate(column)
    }
    width, height = (len(columns) - 1) * _COLUMN + NODE_WIDTH, (tallest - 1) * _ROW + NODE_HEIGHT
    return GraphLayout(width + 8, height + 8, places)


def clear_labels(places: Mapping[str, tuple[float, float]]) -> dict[str, tuple[float, float]]:
    """The first labels that do not run into an earlier one."""
    kept: dict[str, tuple[float, float]] = {}
    for name, (x, y) in places.items():
        if len(kept) < _LABELS and all(
            abs(x - a) > 0.1 or abs(y - b) > 0.05 for a, b in kept.values()
        ):
            kept[name] = x, y
    return kept
