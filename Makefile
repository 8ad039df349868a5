PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/installed

.PHONY: site lint test test-firefox test-install fixtures bench

site: $(READY)
	$(BIN)/exactbook build

# Installing runs the hook that packs Pyodide, so its inputs count too.
$(READY): pyproject.toml $(wildcard generator/runtime/*.*)
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

test: lint site
	$(BIN)/python -m tests.chromium
	EXACTBOOK_SITE=site $(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

test-firefox: site
	$(BIN)/python -m tests.firefox
	EXACTBOOK_SITE=site $(BIN)/pytest -m firefox

test-install: $(READY)
	$(BIN)/python -m tests.chromium
	$(BIN)/pytest -m install

fixtures: site
	rm -rf tests/fixtures/traces
	cp -R site/traces tests/fixtures/traces

bench: site
	$(BIN)/python -m pip install --quiet --editable ".[bench]"
	$(BIN)/python -m tests.chromium
	$(BIN)/python -m tests.benchmarks
