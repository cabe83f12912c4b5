"""A description's HTML as plain text."""

import html
import re

import nh3

from data.codes import tidy

_BLOCKS = {"p", "div", "br", "li", "ul", "ol", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_TAG = re.compile(
    r"</?(?:p|div|br|li|ul|ol|h\d|b|i|a|em|strong|span|table|script|img)\b[^<>]*>", re.I
)


def plain_text(description: str) -> str:
    """One line for each paragraph or list item."""
    text = description if _TAG.search(description) else html.unescape(description)
    if _TAG.search(text):
        blocks = nh3.clean(text, tags=_BLOCKS, attributes={"*": set()})
        text = html.unescape(re.sub(r"<[^>]*>", "\n", blocks))
    return "\n".join(filter(None, map(tidy, text.splitlines())))
