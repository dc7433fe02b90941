PYTHON ?= python3
CAPTAIN ?= easy
BIN := .venv/bin
INSTALLED := .venv/.installed
READY := .venv/.ready

.PHONY: play demo test test-slow test-long lint lint-js bench train

demo: $(INSTALLED)
	$(BIN)/adjudicator demo --seed 1

play: $(INSTALLED)
	$(BIN)/adjudicator demo --web --captain $(CAPTAIN)

test: $(READY)
	$(BIN)/pytest -n auto --dist worksteal

test-slow: $(READY)
	$(BIN)/pytest -n auto -m "slow and not long"

test-long: $(READY)
	-sh .ci/install-packages firefox-esr webkit2gtk-driver xvfb xauth nginx-light
	$(BIN)/pytest -n auto -m long

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: node_modules/.package-lock.json
	node_modules/.bin/eslint --max-warnings 0 templates

bench: $(READY)
	$(BIN)/python -m benchmarks

train: $(INSTALLED)
	$(BIN)/python -m training

$(INSTALLED): pyproject.toml $(wildcard adjudicator/captain/engine/*.[ch])
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(READY): $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
