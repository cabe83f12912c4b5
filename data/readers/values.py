"""Numbers, dates, times and days as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

from data.errors import InvalidInputError

_GROUPED = re.compile(r"[1-9]\d{0,2}([,.' \u00a0\u202f]\d{3})+")
_DECIMAL = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?", re.IGNORECASE)
_NUMERIC_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)\b")
_TIME = re.compile(r"(\d\d?)[:.h]?(\d\d)?(?:[:.]\d\d(?:\.0+)?)?\s*(?:([ap])\.?m?\.?)?")
_DAY = re.compile(
    r"(mo(?:n(?:day)?)?|m)|(tu(?:es?(?:day)?)?|t(?!h))|(we(?:d(?:nesday)?)?|w)"
    r"|(th(?:u(?:rs?(?:day)?)?)?|r)|(fr(?:i(?:day)?)?|f)|(sa(?:t(?:urday)?)?|s(?!u))"
    r"|(su(?:n(?:day)?)?|u)"
)
_OPEN = frozenset({"tba", "tbd", "arr", "arranged", "online", "rolling", "open", "ongoing", "n.a."})
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def number(text: str) -> float:
    """A number that is not negative, with a decimal point or comma."""
    if not _DECIMAL.fullmatch(text.removesuffix("%").strip()):
        raise InvalidInputError(f'"{text[:40]}" is not a number of zero or more.')
    return float(text.removesuffix("%").replace(",", "."))


def count(text: str) -> int:
    """A whole number, in which a comma or point before three digits can only group thousands."""
    if _GROUPED.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    value = number(text)
    if not value.is_integer() or value > 1e12:
        raise InvalidInputError(f'"{text[:40]}" is not a whole number.')
    return int(value)


def between(low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        if not low <= (value := number(text)) <= high:
            raise InvalidInputError(f'"{text[:40]}" is not between {low:g} and {high:g}.')
        return value

    return read


def yes_or_no(text: str) -> bool:
    if text.lower() not in ("true", "yes", "1", "false", "no", "0"):
        raise InvalidInputError(f'"{text[:40]}" is not yes or no.')
    return text.lower() in ("true", "yes", "1")


def year(text: str) -> int:
    """The first year of `2024`, `2024-25` or `Fall 2024`."""
    if match := re.search(r"(?<!\d)(19|20)\d\d(?!\d)", text):
        return int(match[0])
    raise InvalidInputError(f'"{text[:40]}" is not a year such as 2024 or 2024-25.')


def date_reader(column: Iterable[str], order: str | None) -> Callable[[str], date | None]:
    """Reads a column's dates. Unless `order` says, the column must show whether days come first."""
    pairs = [(int(m[1]), int(m[2])) for text in column if (m := _NUMERIC_DATE.match(text))]
    orders = {"DMY" if first > 12 else "MDY" for first, second in pairs if max(first, second) > 12}
    order = order or (orders.pop() if len(orders) == 1 else None)

    def read(text: str) -> date | None:
        if text.lower() in _OPEN:
            return None
        if re.fullmatch(r"[3-6]\d{4}", text):
            return _SPREADSHEET_EPOCH + timedelta(days=int(text))
        numeric = _NUMERIC_DATE.match(text)
        if numeric and order is None and int(numeric[1]) != int(numeric[2]):
            raise InvalidInputError(
                f'"{text}" could have the day or the month first. Write dates as 2026-01-31, '
                "or set `date_order` to DMY or MDY in institution.yaml."
            )
        day_first = bool(numeric) and order == "DMY"
        try:
            # Two defaults agree only where the text itself gives the year, month and day.
            (found,) = {
                parser.parse(text, default=default, ignoretz=True, dayfirst=day_first).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            }
        except ValueError, OverflowError:
            raise InvalidInputError(f'"{text[:40]}" is not a date such as 2026-01-31.') from None
        return found

    return read


def time_of_day(text: str) -> str:
    """`HH:MM`, or empty where the time is to be arranged."""
    if text.lower() in _OPEN:
        return ""
    if match := _TIME.fullmatch(text.lower()):
        hour, minute = int(match[1]), int(match[2] or 0)
        if hour < (13 if match[3] else 24) and minute < 60:
            hour = hour % 12 + 12 * (match[3] == "p") if match[3] else hour
            return f"{hour:02}:{minute:02}"
    raise InvalidInputError(f'"{text[:40]}" is not a time such as 14:30 or 2:30 PM.')


def time_span(text: str) -> str:
    """`HH:MM-HH:MM`, from `9:30 am - 10:45 am` or `1:00-2:15 PM`."""
    first, *rest = re.split(r" ?(?:[-\u2013]|\bto\b) ?", text.lower(), maxsplit=1)
    start, end = time_of_day(first), "".join(map(time_of_day, rest))
    if end and text.lower().rstrip("m.").endswith("p") and first[-1].isdigit():
        afternoon = time_of_day(f"{first} pm")
        start = afternoon if afternoon < end else start
    return f"{start}-{end}" if end else start


def weekdays(text: str) -> str:
    """Letters of MTWRFSU, from `TuTh`, `Mon/Wed` and the like."""
    if text.lower() in _OPEN:
        return ""
    between = _DAY.sub("", text.lower())
    # One hyphen may mean "through", as in M-F.
    if re.search(r"[^\s,;/&.-]", between) or between.count("-") == 1:
        raise InvalidInputError(f'"{text[:40]}" is not a list of days such as MWF or Tue, Thu.')
    found = {match.lastindex for match in _DAY.finditer(text.lower())}
    return "".join(letter for place, letter in enumerate("MTWRFSU", 1) if place in found)
