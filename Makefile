PYTHON ?= python3
# uv finds or fetches the Python in .python-version, and unpacks PyTorch's gigabytes in parallel.
UV = .uv/bin/uv --quiet --system-certs
INSTALL = $(UV) pip install --python .venv --compile-bytecode --constraint constraints.txt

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

.uv/bin/uv:
	$(PYTHON) -m venv .uv
	.uv/bin/python -m pip install --quiet uv==0.14.1

.venv/.created: .python-version | .uv/bin/uv
	$(UV) venv --clear --seed .venv
	touch $@

.venv/.installed: .venv/.created pyproject.toml constraints.txt | .uv/bin/uv
	$(INSTALL) --editable .
	.venv/bin/python -m compileall -q agent data models tools ui
	touch $@

.venv/.dev: .venv/.installed | .uv/bin/uv
	$(INSTALL) --editable ".[dev]"
	touch $@
