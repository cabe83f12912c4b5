"""The YAML files of the import folder: the institution and its programs."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from data import limits
from data.errors import InvalidInputError, describe_invalid
from data.findings import Finding
from data.institution import Institution
from data.programs import Program
from data.readers.sheets import read_text

SUFFIXES = (".yaml", ".yml")
_MOST_VALUES = 200_000
_DEEPEST = 30


def _load(path: Path) -> dict[str, Any]:
    text = read_text(path, limits.YAML_BYTES).replace("\u00a0", " ")
    try:
        # Every scalar stays text, so that the code `NO` or the term `2013.10` is not reinterpreted.
        content = _settle(yaml.load(text, yaml.BaseLoader), [_MOST_VALUES], 0) or {}
    except yaml.YAMLError as error:
        mark, cause = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        place = f", line {mark.line + 1}" if mark else ""
        raise InvalidInputError(f"{path.name}{place}: {cause}.") from error
    except RecursionError:
        raise InvalidInputError(f"{path.name} is too large or nests too deeply.") from None
    if not isinstance(content, dict):
        raise InvalidInputError(f"{path.name} should be `key: value` lines.")
    return {key: value for key, value in content.items() if value is not None}


def _settle(value: Any, budget: list[int], depth: int) -> Any:
    """The value with its nulls, within limits that aliases could otherwise multiply past."""
    budget[0] -= 1
    if budget[0] < 0 or depth > _DEEPEST:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _settle(each, budget, depth + 1) for key, each in value.items()}
    if isinstance(value, list):
        return [_settle(each, budget, depth + 1) for each in value]
    return None if value in ("", "~", "null") else value


def _validate[Document: BaseModel](
    path: Path, kind: type[Document], content: dict[str, Any]
) -> Document:
    try:
        return kind.model_validate(content)
    except ValidationError as error:
        raise InvalidInputError(f"{path.name}, {describe_invalid(error)}") from None


def read_institution(path: Path, held: Institution, findings: list[Finding]) -> Institution:
    """The keys that the file gives replace those held; the others stay."""
    content = _load(path)
    unknown = sorted(content.keys() - Institution.model_fields.keys())
    findings += [Finding("Key not used", path.name, key) for key in unknown]
    return _validate(path, Institution, held.model_dump(exclude_unset=True) | content)


def read_programs(paths: list[Path], held: tuple[Program, ...]) -> tuple[Program, ...]:
    programs = {(each.code.upper(), each.catalog_year): each for each in held}
    sources: dict[tuple[str, int | None], str] = {}
    for path in paths:
        program = _validate(path, Program, _load(path))
        key = (program.code.upper(), program.catalog_year)
        if sources.setdefault(key, path.name) != path.name:
            raise InvalidInputError(
                f"{sources[key]} and {path.name} both define {program.code}. "
                "Remove one, or give each its `catalog_year`."
            )
        programs[key] = program
    return tuple(programs.values())
