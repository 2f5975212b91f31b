PYTHON ?= python3
BIN := .venv/bin

.PHONY: lab test lint refresh site bench screenshot

lab: .venv/has-course  ## Open your own copy of the course; ARGS="--port 8900" goes to JupyterLab
	$(BIN)/mazelab lab mazelab-course $(ARGS)

test: .venv/has-dev  ## Run the tests, then every lesson against its saved outputs
	$(BIN)/pytest
	$(BIN)/pytest --nbval notebooks

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

refresh: .venv/has-dev  ## Run the lessons and save their outputs
	$(BIN)/python -m tools.refresh

site: .venv/has-course  ## Build the course as a static site in _site
	$(BIN)/python -m tools.site _site

bench: .venv/has-bench
	for name in search parsing replay checking; do $(BIN)/python -m benchmarks.$$name || exit; done

screenshot: .venv/has-dev  ## Retake the README's picture
	$(BIN)/python -m tools.screenshot

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "mazelab needs Python 3.11 or newer. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-course: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable '.[$*]'
	touch $@ .venv/has-course
