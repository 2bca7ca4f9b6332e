PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# uv installs much faster, so it is used where it is present. `make UV=` uses pip all the same.
UV ?= $(shell command -v uv)
INSTALL = $(if $(UV),$(UV) pip install --python $(BIN)/python,$(BIN)/pip install) --quiet
# Tests use every core. `make test ARGS="-n 0"` runs them in one process.
PYTEST = $(BIN)/pytest -n logical
PYTEST_WITHOUT_NBVAL = $(PYTEST) -o addopts=--import-mode=importlib -m "not soak"

.PHONY: play test unit test-python test-libraries soak browsers check bundle catalogues notebooks screenshot site bench pins

# Open JupyterLab on the play notebook. Pass options on with: make play ARGS="--port 9999"
play: $(VENV)/.play
	$(BIN)/crazy8 $(ARGS)

test: $(VENV)/.dev js/node_modules/.installed
	cd js && npm test
	$(BIN)/python tests/browser/install.py
	$(PYTEST) $(ARGS)

# All but the tests that need a browser or a fresh environment.
unit: $(VENV)/.dev
	$(PYTEST) --ignore tests/browser -m "not fresh and not soak" $(ARGS)

# What another Python could change: deals, reprs, enums, text, archives, processes and clocks.
test-python: $(VENV)/.test-python
	$(PYTEST_WITHOUT_NBVAL) tests/test_interface.py tests/test_faults.py tests/engine/cards \
		tests/engine/rules/test_rules.py tests/logs/test_typed.py tests/classroom/sandbox \
		tests/classroom/handins/test_exports.py tests/classroom/arena/test_handins.py \
		-k "not [commands]" $(ARGS)

# What another release of a run-time dependency could change.
test-libraries: $(VENV)/.test-libraries
	$(PYTEST_WITHOUT_NBVAL) tests/widgets/test_bridge.py tests/widgets/test_viewer.py tests/files \
		tests/logs/test_files.py tests/logs/test_appending.py \
		tests/classroom/arena/test_results.py tests/classroom/arena/test_runners.py $(ARGS)

# The long sweeps, of which the other tests run a sample, and every notebook on the site.
soak: $(VENV)/.dev
	$(BIN)/python tests/browser/install.py
	$(PYTEST) -m soak -o faulthandler_timeout=0 $(ARGS)

# Firefox and WebKit. scripts/browsers.py says what to install.
browsers: $(VENV)/.dev
	$(INSTALL) --group browsers
	xvfb-run --auto-servernum --server-args="-screen 0 1280x1200x24" $(BIN)/python scripts/browsers.py

check: $(VENV)/.dev js/node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/catalogues.py --check
	cd js && npm run check

bundle: $(VENV)/.play js/node_modules/.installed
	$(BIN)/python scripts/write_scene_types.py
	cd js && npm run build

# Extract the messages and compile each language. Start a new one with: make catalogues ARGS="--add de"
catalogues: $(VENV)/.dev
	$(BIN)/python scripts/catalogues.py $(ARGS)

notebooks: $(VENV)/.dev
	$(BIN)/crazy8 refresh notebooks/*.ipynb

screenshot: $(VENV)/.dev
	$(BIN)/python scripts/screenshot.py

site: $(VENV)/.site
	$(BIN)/crazy8 site dist/site $(ARGS)

bench: $(VENV)/.bench
	$(BIN)/python tests/browser/install.py
	status=0; for script in benchmarks/*.py; do \
		echo "== $$script"; $(BIN)/python $$script || status=1; done; exit $$status

# The versions that CI installs: the latest of everything, and the same with each run-time
# dependency at the lowest that pyproject.toml allows. ARGS go to uv: ARGS=--upgrade moves the pins on.
RESOLVE = $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-annotate --custom-compile-command "make pins"
EVERYTHING = --all-extras --group dev --group install $(ARGS)
pins: $(VENV)/.pins
	$(RESOLVE) $(EVERYTHING) --output-file .ci/pins.txt
	$(RESOLVE) --resolution lowest-direct --no-deps > $(VENV)/lowest.txt
	$(RESOLVE) $(EVERYTHING) --constraints $(VENV)/lowest.txt --output-file .ci/pins-lowest.txt

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable ".[lab]"
	touch $@

$(VENV)/.site: $(VENV)/.play
	$(INSTALL) --editable ".[site]"
	touch $@

# Dependency groups need pip 25.1.
$(VENV)/.dev: $(VENV)/.play
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable ".[check,rl,site]" --group dev
	touch $@

$(VENV)/.test-python $(VENV)/.test-libraries: $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable . --group $*
	touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(INSTALL) --group bench
	touch $@

$(VENV)/.pins: $(VENV)/.dev
	$(INSTALL) --group install
	touch $@

js/node_modules/.installed: js/package-lock.json
	cd js && npm ci
	touch $@
