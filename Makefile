# Every path here is relative, so the checkout may sit in a folder with spaces.
PYTHON ?= python3
VENV ?= .venv
JOBS ?= auto
LANGUAGES ?= en ko

SITE_en = _build/html
SITE_ko = _build/html/ko

RUN = "$(VENV)/bin/python" -m
READY = $(VENV)/ready
# -a writes every page each time, so that a link broken from afar is always found.
# Only the pages that changed are executed.
SPHINX = $(RUN) sphinx -c . -j $(JOBS) -W -a

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help html html-en html-ko page serve doctest messages translate pdf test bench lint clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' Makefile

$(READY): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Name one: make PYTHON=python3.12 html")'
	@echo "Setting up $(VENV). This takes a minute or two, once."
	$(PYTHON) -m venv "$(VENV)"
	$(RUN) pip install --quiet --no-deps -r requirements.txt
	$(RUN) pip install --quiet --no-deps --editable .
	@touch "$@"

html: $(LANGUAGES:%=html-%) ## Build the site in _build/html; one language: LANGUAGES=en
	@"$(VENV)/bin/python" -c 'import pathlib; print("Open", pathlib.Path("$(SITE_$(firstword $(LANGUAGES)))/index.html").resolve().as_uri())'

html-en html-ko: html-%: $(READY)
	$(SPHINX) -b html -D language=$* -d _build/$*/doctrees book $(SITE_$*)

page: $(READY) ## Build one page alone, quickly: make page PAGE=ch01/gaussian
	@test -f "book/$(PAGE).md" || { echo "Name a page, as in: make page PAGE=ch01/gaussian"; exit 2; }
	PRMLBOOK_PAGE="$(PAGE)" $(SPHINX) -q -E -b html -d "_build/page/$(PAGE)/doctrees" book "_build/page/$(PAGE)/html"
	PRMLBOOK_PAGE="$(PAGE)" $(SPHINX) -q -b doctest -d "_build/page/$(PAGE)/doctrees" book "_build/page/$(PAGE)/doctest"
	@echo "Open _build/page/$(PAGE)/html/$(PAGE).html"

serve: $(READY) ## Serve the English site, and rebuild it as you edit
	$(RUN) sphinx_autobuild -c . -j $(JOBS) -d _build/en/doctrees --watch src --re-ignore '__pycache__|\.mo$$' book _build/html

doctest: $(READY) ## Check the doctests on the pages and in the API reference
	$(SPHINX) -b doctest -d _build/en/doctrees book _build/doctest

messages: $(READY)
	@rm -rf _build/messages
	$(SPHINX) -q -b messages -d _build/en/doctrees book _build/messages

translate: messages ## Update the Korean catalogues, and list what needs translating
	$(RUN) sphinx_intl update -p _build/messages -d book/_locale -l ko -w 0 --no-obsolete
	@$(RUN) tools.catalogues

pdf: html ## Print each edition as one PDF in _build/pdf (needs Chromium)
	$(RUN) tools.pdf $(foreach language,$(LANGUAGES),$(SITE_$(language)))

bench: html ## Measure speed, accuracy and page weight against peers
	$(RUN) tests.benchmarks.bench_fitting
	$(RUN) tests.benchmarks.bench_accuracy $(if $(NIST),"$(NIST)")
	$(RUN) tests.benchmarks.bench_pages

test: html doctest messages ## Build strictly, then run every check
	$(RUN) pytest -n $(JOBS)

lint: $(READY) ## Run ruff and mypy
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

clean: ## Delete what the builds wrote, but keep the environment
	rm -rf _build
