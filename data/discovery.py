"""Finds the modules of a package, so that adding a tool, table or command is adding one file."""

import importlib
import pkgutil
from types import ModuleType


def modules_of(package: str) -> list[ModuleType]:
    path = importlib.import_module(package).__path__
    return [
        importlib.import_module(f"{package}.{each.name}") for each in pkgutil.iter_modules(path)
    ]
