PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: lab test lint lessons bench wheel-check screenshots

lab: $(VENV)/.installed
	$(BIN)/chesskit lab $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest --nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lessons: $(VENV)/.installed-dev
	$(BIN)/python -m tools.build_lessons $(ARGS)

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tools.bench $(ARGS)

wheel-check: $(VENV)/.installed-dev
	$(BIN)/python -m tools.check_install $(ARGS)

screenshots: $(VENV)/.installed-dev
	$(BIN)/python -m tools.screenshots

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "chesskit needs Python 3.11 or newer; name one with: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e ".[dev]"
	touch $@ $(VENV)/.installed
