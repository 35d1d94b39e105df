VENV ?= .venv
BIN = $(VENV)/bin
# uv is used when it is there, since it is quicker; `make UV=` does without.
UV ?= $(shell command -v uv)
INSTALL = $(if $(UV),"$(UV)" pip install --python $(BIN)/python,$(BIN)/pip install)

# The tests start hundreds of processes, which must not each compile every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab site test quick lint lessons bench wheel-check platforms screenshots

lab: $(VENV)/.installed
	$(BIN)/chesskit lab $(ARGS)

site: $(VENV)/.installed-site
	$(BIN)/chesskit site site $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile \
		--nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg $(ARGS)

quick: $(VENV)/.installed-dev
	$(BIN)/pytest -n auto --maxprocesses 4 -m "not slow" tests --ignore tests/browser $(ARGS)

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lessons: $(VENV)/.installed-dev
	$(BIN)/chesskit course build notebooks --out notebooks

bench: $(VENV)/.installed-dev
	$(BIN)/python -m tools.bench $(ARGS)

wheel-check: $(VENV)/.installed-dev
	$(BIN)/python -m tools.check_install $(ARGS)

platforms: $(VENV)/.installed-dev
	$(BIN)/python -m tools.platforms $(ARGS)

screenshots: $(VENV)/.installed-dev
	$(BIN)/python -m tools.screenshots

$(BIN)/pip:
ifneq ($(UV),)
	"$(UV)" venv --seed --allow-existing $(if $(PYTHON),--python $(PYTHON)) $(VENV)
else
	@$(or $(PYTHON),python3) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "chesskit needs Python 3.11 or newer; name one with: make PYTHON=python3.12"; exit 1; }
	$(or $(PYTHON),python3) -m venv $(VENV)
endif

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e .
	touch $@

$(VENV)/.installed-site: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e ".[site]"
	touch $@ $(VENV)/.installed

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e ".[dev]"
	touch $@ $(VENV)/.installed
