PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

# Some containers set it. Every process would then compile the source anew, as no installed bot does.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test test-slow test-browser lint docs bench

demo: .venv/installed
	$(BIN)/bendbars demo

run: .venv/installed
	$(BIN)/bendbars run

test: .venv/installed
	$(PYTEST) -m 'not slow'

test-slow: .venv/installed
	$(PYTEST) -m slow

# Playwright fetches a Chromium of its own only if the machine has none.
test-browser: .venv/browser-installed
	$(BIN)/python -m tests.browser.chromium || $(BIN)/playwright install chromium
	$(BIN)/pytest -q tests/browser

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/installed
	$(BIN)/python -m docs.make_reference

bench: .venv/installed
	$(BIN)/python -m benchmarks.dice
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.load --game full
	$(BIN)/python -m benchmarks.fights
	$(BIN)/python -m benchmarks.holds
	$(BIN)/python -m benchmarks.long_text
	$(BIN)/python -m benchmarks.trips

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) -e '.[dev]'
	touch $@

.venv/browser-installed: .venv/installed
	$(INSTALL) -e '.[browser]'
	touch $@
