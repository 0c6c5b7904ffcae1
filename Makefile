# Needs only make and Python 3.11 or later; the rest is installed into .venv on first use.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin

.PHONY: run setup test test-install lint format docs lexicon

run: .venv/.run
	@$(BIN)/parlorbot

setup: .venv/.run
	@$(BIN)/parlorbot setup

test: .venv/.dev
	$(BIN)/pytest -n auto --dist loadfile

test-install: .venv/.dev
	$(BIN)/pytest -m install

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

docs: .venv/.dev
	$(BIN)/python docs/generate.py

# Also needs apt-get, dpkg, node and npm. Each rebuild adds a copy of the data to git.
lexicon:
	$(PYTHON) -m venv lexicon/builder/.cache/venv
	lexicon/builder/.cache/venv/bin/pip install --quiet -r lexicon/builder/requirements.txt
	cd lexicon && builder/.cache/venv/bin/python -m builder

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "parlorbot needs Python 3.11 or later." \
		"Install it, or name yours: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[dev]'
	@touch $@ .venv/.run
