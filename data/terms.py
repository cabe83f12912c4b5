"""Terms. In memory a term is an int that sorts in time order; a `Calendar` reads and names it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, Self
from unicodedata import normalize

from data.codes import tidy
from data.errors import InvalidInputError
from data.institution import Institution

Style = Literal["seasons", "dotted", "numbered"]

_SEASONS = ("Winter", "Spring", "Summer", "Fall")
_OPTIONAL = {"Winter": 4.0, "Summer": 9.0}
_SYNONYMS = {"autumn": "fall", "au": "fall", "aut": "fall", "sm": "summer", "wn": "winter"}
_DOTTED = re.compile(r"((?:19|20)\d\d) ?[.,/_ -] ?[stq]?0?(\d)")
_YEAR = r"(?P<year>\d{4}|\d\d)(?P<span> ?[-/] ?(?:\d{4}|\d\d))?"
_NAME = r"(?P<name>[^\W\d_]+(?: ?\d(?=\W))?)"
_GAP = r"[ ,.'\u2019/_-]*"
_SEASONAL = (re.compile(_NAME + _GAP + _YEAR), re.compile(_YEAR + _GAP + r"(?P<name>\w+(?: \d)?)"))
_FILLER = re.compile(r"(?<=[a-z]) (?:semester|term|quarter|session|of)\b")
_DATES = re.compile(r" ?\(\d+[-/.]\d+[-/.]\d.*\)$")
_PART_OF_TERM = re.compile(
    r"(?<=summer) (?:i{1,3}|[1-4a-c])(?= \d{4}$|$)|(?<=\d) (?:semester|term|quarter|session \w)$"
)
_NUMBERED_TERM = re.compile(r"\b(?:semester|sem|trimester|term|s|t) ?(\d)\b")
_AFTER_NEW_YEAR = {"fall": 0, "autumn": 0, "winter": 1, "spring": 1}
"""Of an academic year such as 2024-25. Its summer may come first or last, so it is not here."""
_EXAMPLES = {"seasons": "Fall 2025", "dotted": "2013.2", "numbered": "7"}


def _style(text: str) -> Style:
    if _DOTTED.fullmatch(text.lower()):
        return "dotted"
    return "numbered" if text.isascii() and text.isdigit() else "seasons"


def _as_dotted(text: str) -> str:
    """`2024.1` for `Semester 1, 2024`; any other text as it is."""
    part = _NUMBERED_TERM.search(text.lower())
    year = part and (text[: part.start()] + text[part.end() :]).strip(" ,-/")
    return f"{year}.{part[1]}" if part and re.fullmatch(r"\d{4}", year or "") else text


def _decoded(text: str, codes: Mapping[str, str]) -> str:
    """The name of a term that is written in one of the institution's codes."""
    for template, meaning in codes.items():
        shape = re.sub("Y+", lambda year: rf"(\d{{{len(year[0])}}})", re.escape(template))
        if code := re.fullmatch(shape.replace(r"\?", "."), text, re.IGNORECASE):
            season = meaning.removesuffix("-1").removesuffix("+1")
            return f"{_full_year(code[1]) + int(meaning[len(season) :] or 0)} {season.strip()}"
    return text


def _full_year(digits: str) -> int:
    year = int(digits)
    return year + (0 if year > 99 else 1900 if year > 68 else 2000)


@dataclass(frozen=True)
class Calendar:
    style: Style
    seasons: tuple[str, ...]
    """In calendar order; `1` and `2` for dotted terms, and one empty name for numbered ones."""
    optional: dict[str, float]
    current: int
    codes: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def build(
        cls, institution: Institution, attended: Sequence[str], listed: Sequence[str] = ()
    ) -> Self:
        """From the terms in transcripts (`attended`) and in the other files (`listed`).

        Unless the institution states it, the current term is the latest one attended.
        """
        stated = [institution.current_term] if institution.current_term else []
        codes = institution.term_codes
        labels = [_decoded(tidy(label), codes) for label in (*stated, *attended, *listed)]
        if all(map(str.isdigit, institution.seasons)):
            labels = list(map(_as_dotted, labels))
        style = _style(labels[0]) if labels else "seasons"
        if style == "numbered" and "dotted" in map(_style, labels):
            style = "dotted"
        seasons: tuple[str, ...] = ("",)
        optional: dict[str, float] = {}
        if style == "seasons":
            seasons = institution.seasons or _SEASONS
            optional = institution.optional_seasons or ({} if institution.seasons else _OPTIONAL)
        elif style == "dotted":
            declared = tuple(name for name in institution.seasons if name.isdigit())
            seasons, optional = declared or ("1", "2"), institution.optional_seasons
        calendar = cls(style, seasons, optional, 0, codes)
        known = [calendar.parse(label) for label in stated] or list(calendar._readable(attended))
        return replace(calendar, current=max(known) if known else calendar._today(listed))

    def _readable(self, labels: Iterable[str]) -> Iterator[int]:
        # The reader reports an unreadable term itself, with its row.
        for label in labels:
            try:
                yield self.parse(label)
            except InvalidInputError:
                continue

    def _today(self, listed: Sequence[str]) -> int:
        if self.style == "numbered":
            return max(self._readable(listed), default=1)
        today = date.today()
        regular = self.regular_seasons
        return self.term(today.year, regular[(today.month - 1) * len(regular) // 12])

    @property
    def regular_seasons(self) -> tuple[str, ...]:
        return tuple(name for name in self.seasons if name not in self.optional) or self.seasons

    @property
    def next(self) -> int:
        """The next regular term: what "next term" means."""
        return self.after(self.current)

    def term(self, year: int, season: str) -> int:
        part = int(season) if self.style == "dotted" else self.seasons.index(season)
        return year * 100 + part

    def year(self, term: int) -> int | None:
        return None if self.style == "numbered" else term // 100

    def season(self, term: int) -> str:
        if self.style == "seasons":
            return self.seasons[term % 100]
        return str(term % 100) if self.style == "dotted" else ""

    def label(self, term: int) -> str:
        if self.style == "seasons":
            return f"{self.season(term)} {term // 100}"
        return f"{term // 100}.{term % 100}" if self.style == "dotted" else str(term)

    def after(self, term: int, also: Iterable[str] = ()) -> int:
        """The following term, passing over optional seasons other than those in `also`."""
        if self.style == "numbered":
            return term + 1
        seasons = {*self.regular_seasons, *also}
        later = (self.term(term // 100 + ahead, name) for ahead in (0, 1) for name in seasons)
        return min(candidate for candidate in later if candidate > term)

    def find_season(self, text: str) -> str | None:
        """The season that a name or its abbreviation stands for, if exactly one."""
        name = text.lower().replace(" ", "")
        for spelling in (name, _SYNONYMS.get(name), "autumn" if name == "fall" else None):
            found = [
                season
                for season in self.seasons
                if spelling and season.lower().replace(" ", "").startswith(spelling)
            ]
            if len(found) == 1:
                return found[0]
        return None

    def decoded(self, text: str) -> str:
        return _decoded(_DATES.sub("", normalize("NFKC", tidy(text))), self.codes)

    def parse(self, text: str) -> int:
        cleaned = _FILLER.sub("", self.decoded(text).lower())
        if self.style == "dotted":
            # A bare year is the session before its first term, as a spreadsheet saves it.
            cleaned = f"{cleaned}.0" if _DOTTED.fullmatch(f"{cleaned}.0") else _as_dotted(cleaned)
        if _style(cleaned) == self.style:
            if self.style == "numbered":
                return int(cleaned)
            if dotted := _DOTTED.fullmatch(cleaned):
                return int(dotted[1]) * 100 + int(dotted[2])
            if term := self._seasonal(cleaned) or self._seasonal(_PART_OF_TERM.sub("", cleaned)):
                return term
        seasons = f" (seasons: {', '.join(self.seasons)})" if self.style == "seasons" else ""
        coded = " Codes go under `term_codes` in institution.yaml." * text.isdigit()
        raise InvalidInputError(
            f'"{text}" is not a term. Terms here are written like {_EXAMPLES[self.style]}'
            f"{seasons}.{coded}"
        )

    def _seasonal(self, text: str) -> int | None:
        for pattern in _SEASONAL:
            match = pattern.fullmatch(text)
            if not match or not (season := self.find_season(match["name"])):
                continue
            year = _full_year(match["year"])
            if not match["span"]:
                return self.term(year, season)
            if season.lower() not in _AFTER_NEW_YEAR or match["span"][-2:] != str(year + 1)[-2:]:
                raise InvalidInputError(
                    f'"{text}" names two years. Write the one in which the term ran, or say which '
                    "under `term_codes` in institution.yaml."
                )
            # A winter that the calendar lists last begins before the new year.
            last = season == self.seasons[-1]
            return self.term(year + (not last and _AFTER_NEW_YEAR[season.lower()]), season)
        return None

    def resolve(self, text: str | None) -> int:
        """A term as a person asks for it: nothing or `next`, `this term`, `spring`, `Fall 2027`."""
        words = [word for word in tidy(text or "").lower().split() if word not in _ASIDES]
        if words in (["this"], ["current"], ["now"]):
            return self.current
        if words in ([], ["next"], ["upcoming"]):
            return self.next
        if self.style == "seasons" and (season := self.find_season(words[-1])):
            if words[0] == "this" and season == self.season(self.current):
                return self.current
            term = self.term(self.current // 100, season)
            if words[0] == "last":
                return term if term < self.current else term - 100
            return term if term > self.current else term + 100
        return self.parse(text or "")


_ASIDES = frozenset({"term", "semester", "quarter", "the", "in"})
_DAYS = dict(zip("MTWRFSU", ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"), strict=True))


def name_days(days: str) -> str:
    """`Tue/Thu` for `TR`."""
    return "/".join(_DAYS[day] for day in days)
