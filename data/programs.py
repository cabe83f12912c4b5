"""Majors and minors, as `programs/*.yaml` states them."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

_GRADUATE_KINDS = frozenset({"graduate", "master", "masters", "doctorate", "doctoral", "phd"})


class _Section(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        coerce_numbers_to_str=True,
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Having(_Section):
    """Selects every course with this attribute."""

    attribute: str


Selector = str | Having
"""A code, a pattern such as `CS 4xx`, `* 3xx` or `CS *`, or an attribute."""


class Group(_Section):
    """Named courses (`all`, `any`), or so many `credits` or `courses` drawn `from` a pool.

    Groups nest, and one that has several of these keys needs them all.
    """

    all: tuple["str | Group", ...] = ()
    any: tuple["str | Group", ...] = ()
    choose: int = Field(default=1, ge=1)
    """How many of `any` are needed."""
    credits: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    courses: int | None = Field(default=None, gt=0)
    pool: tuple[Selector, ...] = Field(default=(), alias="from")
    excluding: tuple[Selector, ...] = Field(default=(), alias="except")
    min_grade: str | None = None

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if bool(self.pool) != (self.credits is not None or self.courses is not None):
            raise ValueError("`from` goes with `credits` or `courses`")
        if not (self.all or self.any or self.pool):
            raise ValueError("give `all`, `any`, or `from` with `credits` or `courses`")
        if self.choose > max(1, len(self.any)):
            raise ValueError("`choose` is more than `any` lists")
        return self


class Requirement(Group):
    name: str
    shares: bool = False
    """May count courses that another requirement counts."""


class Program(_Section):
    code: str
    name: str
    kind: str = "major"
    description: str = ""
    catalog_year: int | None = None
    """The first catalogue year that this version covers; none covers every earlier year."""
    credits: float | None = None
    min_gpa: float | None = None
    requirements: tuple[Requirement, ...] = ()

    @property
    def graduate(self) -> bool:
        return self.kind.lower() in _GRADUATE_KINDS
