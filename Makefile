PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint kernels clean

demo: .venv/runtime
	$(BIN)/sprague --version
	$(BIN)/sprague judge hdu5299 examples/hdu5299.in
	$(BIN)/sprague judge hdu4111 examples/hdu4111.in

test: lint kernels
	SPRAGUE_PURE= $(BIN)/pytest -q -n auto
	SPRAGUE_PURE=1 $(BIN)/pytest -q -n auto -m "not once"

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# A stale extension module would hide edits to its source.
kernels: .venv/dev
	$(BIN)/python setup.py -q build_ext --inplace

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml setup.py $(wildcard src/sprague/_kernels/*.p*) | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	touch $@

clean:
	rm -rf .venv build src/*.egg-info src/sprague/_kernels/*.so
