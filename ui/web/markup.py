"""All HTML comes from these templates, which escape whatever they are given."""

import re
from datetime import datetime
from importlib.resources import files
from typing import Any

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from tools.results import Card
from ui.web import pictures

_templates = Environment(
    loader=PackageLoader("ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


_TONES = {
    badge: tone
    for tone, badges in yaml.safe_load((files(__package__) / "tones.yaml").read_text()).items()
    for badge in badges
}


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"


def _figure(value: Any) -> str:
    if isinstance(value, float):
        return f"{round(value, 1):,.10g}" if abs(value) >= 100 else f"{value:.3g}"
    return "" if value is None else str(value)


def _item_for(result: dict[str, Any], card: Card) -> dict[str, Any]:
    """The part of a tool's result that a card stands for."""
    key = card.course or card.opportunity
    for item in (*result.get("items", ()), result):
        if key and key in (item.get("course"), item.get("opportunity"), item.get("id")):
            return dict(item, whole=item is result)
    return {}


_templates.filters |= {"day": _day, "figure": _figure, "item_for": _item_for}
_templates.tests["web_address"] = re.compile(r"https?://\S+").fullmatch
_templates.globals |= {"pictures": pictures, "tones": _TONES}


def render(template: str, /, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)
