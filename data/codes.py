"""Course codes: how they are shown, and how two spellings are known to be the same course."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SEPARATOR = re.compile(r"\s+|(?<=[A-Z])\s*[-\u2010-\u2015]\s*(?=\d)")
_PARTS = re.compile(r"(\D+?)[\s_-]*(\d{1,5})[A-Za-z]{0,3}")


def tidy(text: str) -> str:
    """The text with single plain spaces, and none at either end."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def code_key(code: str) -> str:
    """The identity of a code: `cs225`, `CS 225` and `CS-225` share one key."""
    return _SEPARATOR.sub("", unicodedata.normalize("NFKC", tidy(code)).upper())


def split_code(code: str) -> tuple[str, str]:
    """The subject and digits of `CS 225`; two empty strings for a code of another shape."""
    match = _PARTS.fullmatch(code)
    return (match[1].strip().upper(), match[2]) if match else ("", "")


def split_list(cell: str) -> tuple[str, ...]:
    """The items of a `;` list."""
    return tuple(filter(None, map(tidy, cell.split(";"))))


def with_title(code: str, title: str) -> str:
    """`CS 225 (Data Structures)`, or the code alone where there is no title."""
    return f"{code} ({title})" if title else code
