PYTHON ?= python3.11
PIP = .venv/bin/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test check install

run: install
	.venv/bin/cairn serve --demo --open

test: .venv/.dev
	.venv/bin/python -m pytest

check: .venv/.dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	test -x .venv/bin/python || $(PYTHON) -m venv .venv
	$(PIP) --editable .
	.venv/bin/python -m compileall -q agent data models tools ui
	touch $@

.venv/.dev: .venv/.installed
	$(PIP) --editable ".[dev]"
	touch $@
