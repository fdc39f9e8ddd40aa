# Every target installs what it needs into .venv. BASE_PYTHON must be 3.11 or later.

BASE_PYTHON ?= python3
BIN := .venv/bin
PYTHON := $(BIN)/python
VENV := .venv/.installed

.PHONY: demo test lint docs bench conformance-live conformance-fuzz

demo: $(VENV)
	$(BIN)/agentreads show examples/clean --agent radian --agent codex
	@echo
	$(BIN)/agentreads check examples/broken || test $$? -eq 1

test: lint
	$(BIN)/agentreads check --strict
	$(BIN)/pytest -n auto

lint: $(VENV)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)
	$(PYTHON) -m scripts.generate

bench: $(VENV)
	$(PYTHON) -m benchmarks $(ARGS)

conformance-live: $(VENV)
	$(PYTHON) -m tests.conformance.live compare $(ARGS)

conformance-fuzz: $(VENV)
	$(PYTHON) -m tests.conformance.live fuzz $(ARGS)

$(VENV): pyproject.toml
	$(BASE_PYTHON) -m venv .venv
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

include client-vscode/editors.mk
include scripts/windows.mk
