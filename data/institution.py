"""What `institution.yaml` says."""

import codecs
import re
from typing import Literal

from pydantic import BaseModel, ConfigDict, field_validator

from data.grading import GradeScale
from data.rules import Rule


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class CreditLimits(_Section):
    min: float = 12
    max: float = 18


class Office(_Section):
    name: str
    contact: str = ""


class Institution(_Section):
    name: str = "Your institution"
    fictional: bool = False
    current_term: str | None = None
    seasons: tuple[str, ...] = ()
    """In calendar order."""
    optional_seasons: dict[str, float] = {}
    """The most credits in each season that is planned only on request."""
    term_codes: dict[str, str] = {}
    """A student system's codes: `YYYY10: Fall -1` reads 202510 as Fall 2024."""
    credits_per_term: CreditLimits = CreditLimits()
    default_credits: float = 3
    """For a course whose credits are not stated."""
    graduate_level: int | None = None
    standing: dict[str, float] = {"sophomore": 30, "junior": 60, "senior": 90}
    retakes: Literal["average", "replace"] = "average"
    grades: GradeScale = GradeScale()
    status_bands: dict[str, str] = {}
    """The lowest grade of each recommendation status, in place of the CF grader's table."""
    offices: dict[str, Office] = {}
    """By topic: advising, crisis, counseling, health, aid, visa, appeals, registrar and so on."""
    overrides: dict[str, Rule | str | None] = {}
    """By course: a rule tree, prose to parse, or null for no prerequisite."""
    renumbered: dict[str, str] = {}
    """Old code to new code."""
    columns: dict[str, dict[str, str]] = {}
    """By file: Cairn's column name to the header that the file uses."""
    date_order: Literal["DMY", "MDY"] | None = None
    encoding: str = "cp1252"
    """Of the tables that are not Unicode."""

    @field_validator("term_codes")
    @classmethod
    def _are_templates(cls, codes: dict[str, str]) -> dict[str, str]:
        for code in codes:
            if not re.fullmatch("[^Y]*(YY|YYYY)[^Y]*", code):
                raise ValueError(f"{code} needs YYYY or YY where the year stands, as in YYYY10")
        return codes

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str) -> str:
        try:
            return codecs.lookup(encoding).name
        except LookupError:
            raise ValueError("use a name such as cp1252, cp1251 or gb18030") from None
