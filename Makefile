PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# With an exact version, pip takes torch's small CPU build wherever it is offered one.
TORCH := torch==2.13.0

.PHONY: demo test lint

demo: .venv/installed
	$(BIN)/postedit fix examples/patent.xlf --glossary examples/glossary.csv \
		--force --output build/demo/patent.xlf --report build/demo/review.html

test: lint
	$(BIN)/pytest $(PYTEST_FLAGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

demo: | build/demo
build/demo:
	mkdir -p $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(PIP) --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(PIP) --editable ".[eval,ray,train,dev]" "$(TORCH)"
	touch $@ .venv/installed
