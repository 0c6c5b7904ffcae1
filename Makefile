# Needs only make and Python 3.11 or later; bot.py installs the rest into .venv on first use.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
BOT = $(or $(PYTHON),python3) bot.py
BIN := .venv/bin
GAME_TESTS := $(patsubst plugins/%,tests/%,$(wildcard plugins/*)) tests/sandbox/test_check_game.py \
	tests/chains tests/referee tests/scoreboards tests/site \
	$(addprefix tests/host/test_,privacy.py outages.py odd_input.py timers.py import_export.py \
		delivery.py catching_up.py fair_clocks.py migration_drafts.py matches.py secret_rooms.py \
		schedules.py own_data.py channel_settings.py round_trips.py)
BENCH := benchmarks/.cache

.PHONY: run setup test test-install test-postgres soak lint format docs translations screenshot lexicon
.PHONY: language-packs measure-packs builder-install
.PHONY: bench bench-languages bench-memory bench-trouble bench-parsers bench-boards bench-install bench-red
.PHONY: bench-postgres

run:
	@$(BOT)

setup:
	@$(BOT) setup

test:
	$(BOT) test

test-install: .venv/.dev
	$(BIN)/pytest -m install

test-postgres: .venv/.dev
	PYTHONPATH=tests $(BIN)/python -m support.postgres $(BIN)/pytest -n auto --dist loadfile $(GAME_TESTS)

soak: .venv/.dev
	$(BIN)/pytest -m soak -s

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

docs: .venv/.dev
	$(BIN)/python -m docs.generate

translations: .venv/.dev
	for name in parlorbot shibboleth shiritori snake; do $(BIN)/parlorbot translations $$name || exit; done

screenshot: .venv/.dev
	PYTHONPATH=tests $(BIN)/python -m support.screenshot docs/playground.png

bench: .venv/.dev bench-install
	$(BIN)/python -m benchmarks.host $(BENCH)/plain/bin/python $(BENCH_OPTIONS)

bench-memory: .venv/.dev bench-install
	$(BIN)/python -m benchmarks.host.memory $(BENCH)/plain/bin/python

bench-trouble: .venv/.dev bench-install
	$(BIN)/python -m benchmarks.host.trouble $(BENCH)/plain/bin/python $(BENCH_OPTIONS)

bench-postgres: .venv/.dev
	PYTHONPATH=tests $(BIN)/python -m benchmarks.host.postgres

bench-parsers: .venv/.dev
	$(BIN)/python -m benchmarks.parsers

bench-languages: .venv/.dev
	$(BIN)/python -m benchmarks.languages

bench-boards: .venv/.dev
	$(BIN)/python -m benchmarks.boards

# In an environment of its own: the test tools, and PostgreSQL's driver, would add to the memory.
bench-install:
	$(PYTHON) -m venv $(BENCH)/plain
	$(BENCH)/plain/bin/pip install --quiet -c constraints.txt .

# Red runs on Python 3.11 at most.
bench-red:
	python3.11 -m venv $(BENCH)/red
	$(BENCH)/red/bin/pip install --quiet Red-DiscordBot==3.5.24
	$(MAKE) bench BENCH_OPTIONS="--red $(BENCH)/red/bin/python $(BENCH_OPTIONS)"

# Also needs apt-get, dpkg, node and npm. Each rebuild adds a copy of the data to git.
lexicon: builder-install
	cd lexicon && builder/.cache/venv/bin/python -m builder

# All of them, or those named: make language-packs PACKS="de fr"
language-packs: builder-install
	cd lexicon && builder/.cache/venv/bin/python -m builder.languages $(PACKS)

measure-packs: builder-install
	cd lexicon && builder/.cache/venv/bin/python -m builder.languages.measure $(PACKS)

builder-install:
	$(PYTHON) -m venv lexicon/builder/.cache/venv
	lexicon/builder/.cache/venv/bin/pip install --quiet -r lexicon/builder/requirements.txt

.venv/.dev: pyproject.toml constraints.txt
	$(BOT) install dev
	@touch $@
