PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Many container images set this, which makes every process take a second longer to start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-quick test-postgres lint bench chaos simulate demo

run: .venv/.runtime
	@$(BIN)/harvestview serve $(ARGS)

test: .venv/.development
	$(PYTEST) -m "not postgres" $(ARGS)

# tests/support/slow.py says which tests are slow.
test-quick: .venv/.development
	$(PYTEST) -m "not postgres and not slow" $(ARGS)

# Needs HARVESTVIEW_TEST_POSTGRES_URL: a server on which the tests may create databases.
test-postgres: .venv/.development
	HARVESTVIEW_TEST_DATABASE=postgresql $(PYTEST) -m "django_db or postgres" $(ARGS)

lint: .venv/.development
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

bench: .venv/.development
	$(BIN)/python -m tests.benchmarks $(ARGS)

chaos: .venv/.development
	$(BIN)/python -m tests.chaos $(ARGS)

simulate: .venv/.development
	$(BIN)/python -m tests.simulation $(ARGS)

demo: .venv/.development
	@$(BIN)/python -m tests.demo $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "HarvestView needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	if command -v uv >/dev/null; then ln -s "$$(command -v uv)" $@; else $(BIN)/python -m pip install --quiet uv; fi

# --inexact keeps uv itself, which the lock file does not list.
SYNC = $(BIN)/uv sync --quiet --frozen --inexact --compile-bytecode --python $(BIN)/python

.venv/.runtime: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --no-dev --extra browser
	@touch $@

.venv/.development: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC)
	@touch $@
