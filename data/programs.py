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


class Limit(_Section):
    """At most so many credits, or so many courses."""

    credits: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    courses: int | None = Field(default=None, ge=0)

    @model_validator(mode="after")
    def _has_one_unit(self) -> Self:
        if (self.credits is None) == (self.courses is None):
            raise ValueError("give either `credits` or `courses`")
        return self

    @property
    def most(self) -> float:
        return self.credits or self.courses or 0

    def weight(self, credits: float) -> float:
        """How much of the limit a course of so many credits uses."""
        return 1 if self.credits is None else credits


class PoolLimit(Limit):
    """How much of a pool's amount may come from one part of it."""

    pool: tuple[Selector, ...] = Field(alias="from", min_length=1)


class Group(_Section):
    """Named courses (`all`, `any`), or so many `credits` or `courses` drawn `from` a pool.

    Groups nest, and one that has several of these keys needs them all.
    """

    all: tuple[str | Group, ...] = ()
    any: tuple[str | Group, ...] = ()
    choose: int = Field(default=1, ge=1)
    """How many of `any` are needed."""
    credits: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    courses: int | None = Field(default=None, gt=0)
    pool: tuple[Selector, ...] = Field(default=(), alias="from")
    excluding: tuple[Selector, ...] = Field(default=(), alias="except")
    limits: tuple[PoolLimit, ...] = ()
    """A course falls under the first that selects it."""
    min_grade: str | None = None
    resident: bool = False
    """Transfer and exam credit do not count."""

    @model_validator(mode="after")
    def _asks_for_something(self) -> Self:
        if bool(self.pool) != (self.credits is not None or self.courses is not None):
            raise ValueError("`from` goes with `credits` or `courses`")
        if not (self.all or self.any or self.pool):
            raise ValueError("give `all`, `any`, or `from` with `credits` or `courses`")
        if self.choose > max(1, len(self.any)):
            raise ValueError("`choose` is more than `any` lists")
        if self.limits and not self.pool:
            raise ValueError("`limits` goes with `from`")
        if self.courses and any(limit.credits is not None for limit in self.limits):
            raise ValueError("state the limits of a pool of `courses` in `courses` too")
        return self


class Requirement(Group):
    name: str
    shares: bool = False
    """May count courses that another requirement counts."""


class SubjectGpa(_Section):
    """A least GPA over every graded attempt at some courses, as in the major."""

    name: str = "GPA in the major"
    min_gpa: float = Field(allow_inf_nan=False)
    pool: tuple[Selector, ...] = Field(alias="from", min_length=1)
    excluding: tuple[Selector, ...] = Field(default=(), alias="except")


class Program(_Section):
    code: str
    name: str
    kind: str = "major"
    description: str = ""
    catalog_year: int | None = None
    """The first catalogue year that this version covers; none covers every earlier year."""
    credits: float | None = None
    min_gpa: float | None = None
    gpas: tuple[SubjectGpa, ...] = ()
    overlap: Limit | None = None
    """How much of what it counts the student's other programs may count too."""
    requirements: tuple[Requirement, ...] = ()

    @property
    def graduate(self) -> bool:
        return self.kind.lower() in _GRADUATE_KINDS
