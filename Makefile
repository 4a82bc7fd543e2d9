# Every path here is relative, so the checkout may sit in a folder with spaces.
PYTHON ?= python3
VENV ?= .venv
JOBS ?= auto

RUN = "$(VENV)/bin/python" -m
READY = $(VENV)/ready
# -a writes every page each time, so that a link broken from afar is always found.
# Only the pages that changed are executed.
SPHINX = $(RUN) sphinx -c . -j $(JOBS) -W -a

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help html page serve doctest test lint clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.12 html")'
	@echo "Setting up $(VENV). This takes a minute or two, once."
	$(PYTHON) -m venv "$(VENV)"
	$(RUN) pip install --quiet --no-compile --no-deps -r requirements.txt
	$(RUN) pip install --quiet --no-deps --editable .
	@touch "$@"

html: $(READY) ## Build the site in _build/html
	$(SPHINX) -b html -d _build/en/doctrees book _build/html
	@"$(VENV)/bin/python" -c 'import pathlib; print("Open", pathlib.Path("_build/html/index.html").resolve().as_uri())'

page: $(READY) ## Build one page alone, quickly: make page PAGE=ch01/gaussian
	@test -f "book/$(PAGE).md" || { echo "Name a page, as in: make page PAGE=ch01/gaussian"; exit 2; }
	PRMLBOOK_PAGE="$(PAGE)" $(SPHINX) -q -E -b html -d "_build/page/$(PAGE)/doctrees" book "_build/page/$(PAGE)/html"
	PRMLBOOK_PAGE="$(PAGE)" $(SPHINX) -q -b doctest -d "_build/page/$(PAGE)/doctrees" book "_build/page/$(PAGE)/doctest"
	@echo "Open _build/page/$(PAGE)/html/$(PAGE).html"

serve: $(READY) ## Serve the English site, and rebuild it as you edit
	$(RUN) sphinx_autobuild -c . -j $(JOBS) -d _build/en/doctrees --watch src --re-ignore '__pycache__|\.mo$$' book _build/html

doctest: $(READY) ## Check the doctests on the pages and in the API reference
	$(SPHINX) -b doctest -d _build/en/doctrees book _build/doctest

test: html doctest ## Build strictly, then run every check
	$(RUN) pytest -n $(JOBS)

lint: $(READY) ## Run ruff and mypy
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

clean: ## Delete what the builds wrote, but keep the environment
	rm -rf _build
