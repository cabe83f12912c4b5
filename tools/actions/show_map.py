"""The map of courses and opportunities, with the student's own marked."""

from math import ceil

from pydantic import BaseModel

from models.course_map import course_map
from models.degree.transcript import Transcript
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Result

_MOST_POINTS = 700
"""Of courses, and again of opportunities, besides the student's own."""


class MapArguments(Arguments):
    pass


class MapPoint(BaseModel):
    id: str
    title: str
    kind: str
    x: float
    y: float
    own: bool


class MapResult(Result):
    points: list[MapPoint]
    subjects: dict[str, tuple[float, float]]


@tool()
def show_map(context: Context, arguments: MapArguments) -> MapResult:
    """Where each course and opportunity lies on a t-SNE map of their texts, from 0 to 1."""
    catalog, record = context.catalog, context.record
    laid_out = course_map(context.campus.space, context.campus.settings.seed)
    taken = {credit.course for credit in context.derived(Transcript).credits}
    joined = {participation.opportunity for participation in record.participations}
    points = []
    for places, own in ((laid_out.courses, taken), (laid_out.opportunities, joined)):
        step = ceil(len(places) / _MOST_POINTS)
        for position, (key, (x, y)) in enumerate(places.items()):
            if position % step == 0 or key in own:
                if places is laid_out.courses:
                    title, kind = catalog.courses[key].title, "course"
                else:
                    title, kind = catalog.opportunities[key].title, catalog.opportunities[key].kind
                points.append(MapPoint(id=key, title=title, kind=kind, x=x, y=y, own=key in own))
    total = len(laid_out.courses) + len(laid_out.opportunities)
    notes = [f"It shows {len(points):,} of {total:,}."] if len(points) < total else []
    return MapResult(
        summary="What lies close together is about similar things. Long distances mean little.",
        notes=notes,
        points=points,
        subjects=laid_out.subjects,
    )
