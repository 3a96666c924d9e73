PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo setup test test-faults lint bench

# Pass options as in: make demo ARGS="--port 8080"
demo: setup
	@exec $(BIN)/python manage.py demo $(ARGS)

# A .venv that works is kept: making it again with another Python would mix the two.
setup:
	@cmp -s requirements.txt .venv/installed.txt || { \
		{ $(BIN)/python -m pip --version >/dev/null 2>&1 || { \
			$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or newer is needed: make setup PYTHON=python3.11")' && \
			$(PYTHON) -m venv --clear .venv; }; } && \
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
