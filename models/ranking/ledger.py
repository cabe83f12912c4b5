"""What a stored course list keeps about the courses that it did not show.

The parts of every course that was scored are packed into a few kilobytes. For the rest, the
record as it stood is enough, since the rules that closed them owe nothing to a trained model.
"""

import base64
import zlib
from dataclasses import replace
from typing import Self

import numpy as np
from pydantic import BaseModel

from data.catalog import Catalog
from data.recommendations import Part, Scored
from data.records import Adjustment, StudentRecord
from models.degree.transcript import Transcript
from models.opportunities.signals import Signal
from models.ranking.screening import Screen

_PRECISION = 100


def _pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data, 3)).decode()


def _unpack(text: str) -> bytes:
    return zlib.decompress(base64.b64decode(text))


class Ledger(BaseModel):
    record: StudentRecord
    term: str
    this_term: bool
    asked: str
    """The request's filters in words; empty where there were none."""
    names: list[str]
    codes: str
    values: str

    @classmethod
    def of(cls, screen: Screen, codes: list[str], signals: list[Signal], asked: str) -> Self:
        record, calendar = screen.transcript.record, screen.catalog.calendar
        rulings = tuple(Adjustment(x.kind, x.course, x.substitute) for x in record.adjustments)
        values = np.stack([each.values for each in signals]) * _PRECISION
        return cls(
            record=replace(record, name="", advisors=(), participations=(), adjustments=rulings),
            term=calendar.label(screen.term),
            this_term=screen.term == calendar.current,
            asked=asked,
            names=[each.name for each in signals],
            codes=_pack("\n".join(codes).encode()),
            values=_pack(values.round().astype("<i4").tobytes()),
        )

    def table(self) -> tuple[list[str], np.typing.NDArray[np.float64]]:
        """The courses that were scored, and their parts: a row for each of `names`."""
        values = np.frombuffer(_unpack(self.values), "<i4").reshape(len(self.names), -1)
        return _unpack(self.codes).decode().split("\n"), values / _PRECISION

    def scored(self, code: str, title: str) -> Scored | None:
        codes, values = self.table()
        if code not in codes:
            return None
        column = values[:, codes.index(code)].tolist()
        parts = [Part(name=name, value=x) for name, x in zip(self.names, column, strict=True)]
        return Scored(id=code, title=title, score=sum(column), parts=parts)

    def screen(self, catalog: Catalog) -> Screen:
        term = catalog.calendar.parse(self.term)
        return Screen(Transcript(catalog, self.record), term, self.this_term)
