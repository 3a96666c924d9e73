# onnxruntime and orjson have no build for a later Python.
VERSION := $(shell cat .python-version)
PYTHON ?= python$(VERSION)
BIN := .venv/bin

.PHONY: demo setup test test-faults lint bench

# Pass options as in: make demo ARGS="--port 8080"
demo: setup
	@exec $(BIN)/python manage.py demo $(ARGS)

IS_RIGHT := -c 'import sys; sys.exit(not sys.version.startswith("$(VERSION)."))' 2>/dev/null

setup:
	@$(BIN)/python $(IS_RIGHT) && test -e $(BIN)/pip || { \
		$(PYTHON) $(IS_RIGHT) || { echo "Python $(VERSION) is needed. Install it, or add PYTHON=/its/path."; exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }
	@cmp -s requirements.txt .venv/installed.txt || { \
		$(BIN)/python -m pip install --disable-pip-version-check -r requirements.txt && \
		cp requirements.txt .venv/installed.txt; }

test: setup
	$(BIN)/python -m pytest $(ARGS)

test-faults: setup
	$(BIN)/python -m pytest -m faults $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: setup
	$(BIN)/python -m benchmarks $(ARGS)
