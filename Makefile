# Every target sets up what it needs; the machine only has to bring Python, Node and make.
PYTHON ?= python3
UV := .cache/uv/bin/uv
BIN := .venv/bin
READY := .venv/.ready node_modules/.ready
# The tests read the site that `build` wrote, instead of building their own.
WITH_SITE := METRICAS_SITE="$(CURDIR)/site"
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: serve build check test test-profile lint test-browsers test-spreadsheet spell lint-workflows bench lock setup

serve: $(READY)
	$(BIN)/mkdocs serve

build: $(READY)
	$(BIN)/mkdocs build --strict

check: lint build
	$(WITH_SITE) $(PYTEST) --ignore tests/browser

test: lint build
	$(BIN)/python -m tests.support.install chromium latest_python
	$(WITH_SITE) $(PYTEST)

# The calculators' browser tests, with a primary module that can only start Python.
test-profile: $(READY)
	$(BIN)/python -m tests.support.install chromium
	METRICAS_PROFILE=startup $(PYTEST) tests/browser \
		$(foreach name,failures installed offline split waiting,--ignore tests/browser/test_$(name).py)

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx --no-install biome ci --colors=off

test-browsers: build
	$(BIN)/python -m tests.support.install firefox webkit
	$(WITH_SITE) $(BIN)/pytest tests/other_browsers/test_*.py

test-spreadsheet: $(READY)
	$(BIN)/python -m tests.support.install libreoffice
	$(BIN)/pytest tests/spreadsheet/test_*.py

spell: build
	$(BIN)/python -m tests.support.install hunspell
	$(WITH_SITE) $(BIN)/python -m tests.site.spelling

lint-workflows: $(READY)
	$(BIN)/python -m tests.support.install actionlint
	PATH="$$PATH:.cache/tools/bin" actionlint

bench: $(READY)
	$(BIN)/python -m tests.support.install chromium
	$(BIN)/python -m tests.benchmarks $(ONLY)

lock: $(UV)
	$(UV) pip compile --quiet --universal --upgrade --python-version 3.14 --no-header --no-annotate \
		pyproject.toml --group site --group test --output-file requirements.txt

setup: $(READY)

# Python runs outside the project, where a version manager such as pyenv ignores .python-version.
$(UV):
	cd / && $(PYTHON) -m venv "$(CURDIR)/.cache/uv"
	.cache/uv/bin/pip install --quiet uv==0.14.1

# uv finds the Python of .python-version, or downloads it.
.venv/.ready: .python-version requirements.txt pyproject.toml | $(UV)
	$(UV) venv --quiet --clear .venv
	$(UV) pip install --quiet --python .venv --exact --requirement requirements.txt --editable .
	touch $@

node_modules/.ready: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
