PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
# One more than there are cores, since many tests wait on a serial line or the disk.
WORKERS ?= $(shell $(PYTHON) -c "import os; print((os.cpu_count() or 1) + 1)")
ON_ALL_CORES = -n $(WORKERS) --dist worksteal

.PHONY: play test test-ce sweep-test lint bench route-bench route-test kill-test harm-test install-test screens animation charts wiring
.PHONY: board board-project bus-bench languages
.PHONY: image virtual-test virtual-test-image virtual-test-installer virtual-test-pi virtual-cabinet
.PHONY: boot-time

play: $(VENV)/.installed
	$(BIN)/cabinet play $(ARGS)

test: $(VENV)/.installed-test
	$(BIN)/pytest $(ON_ALL_CORES) $(ARGS)

# The same tests on pygame-ce, which cannot share an environment with pygame.
test-ce: .venv-ce/.swapped
	.venv-ce/bin/pytest $(ON_ALL_CORES) $(ARGS)

# The long form of each test that `make test` runs in a short one.
sweep-test: $(VENV)/.installed-test
	LONG_SWEEPS=1 $(BIN)/pytest $(ON_ALL_CORES) -m sweep $(ARGS)

lint: $(VENV)/.installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/.installed
	$(BIN)/cabinet bench $(ARGS)

bus-bench: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.bus_bench $(ARGS)

route-bench: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.route_bench

route-test: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.routes 10000

kill-test: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.kills 1000

harm-test: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.harms 2000

install-test: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.installs

screens: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.screens.pictures build/screens $(ARGS)

animation: $(VENV)/.installed-test
	$(BIN)/python -m tests.tools.animation docs

charts: $(VENV)/.installed-test
	$(BIN)/python -m cabinet.blackjack.coach.maker

languages: $(VENV)/.installed-test
	$(BIN)/python -m cabinet.language.maker

wiring: $(VENV)/.installed-test
	$(BIN)/python -m wiring

# Checks the circuit board, and writes the files to order to build/board/. It needs KiCad 9.
board: $(VENV)/.installed-board
	$(BIN)/python -m wiring.pcb order

# Draws and routes the KiCad project afresh, after a change to the pin map or to wiring/pcb/.
board-project: $(VENV)/.installed
	$(BIN)/python -m wiring.pcb project

image:
	$(PYTHON) systemd/build-image

# With -j2 they run side by side.
virtual-test: virtual-test-image virtual-test-installer virtual-test-pi

virtual-test-image virtual-test-installer virtual-test-pi: virtual-test-%:
	$(PYTHON) -m tests.tools.virtual test $*

# BESIDE is another card image, such as an earlier release's.
boot-time:
	$(PYTHON) -m tests.tools.virtual boot-time $(BESIDE)

virtual-cabinet:
	$(PYTHON) -m tests.tools.virtual play

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	@# pygame has no wheel for the newest Pythons, and building it needs SDL's headers.
	$(BIN)/pip install --quiet --only-binary pygame --editable . || { \
		$(BIN)/pip install --quiet gpiozero jinja2 pyserial segno xlsxwriter pygame-ce && \
		$(BIN)/pip install --quiet --no-deps --editable . ; }
	touch $@

$(VENV)/.installed-test: $(VENV)/.installed
	$(BIN)/pip install --quiet $$($(call extra,test))
	touch $@

$(VENV)/.installed-lint: $(VENV)/.installed-test
	$(BIN)/pip install --quiet $$($(call extra,lint))
	touch $@

$(VENV)/.installed-board: $(VENV)/.installed
	$(BIN)/pip install --quiet $$($(call extra,board))
	touch $@

.venv-ce/.swapped: pyproject.toml
	$(MAKE) VENV=.venv-ce .venv-ce/.installed-test
	.venv-ce/bin/pip uninstall --quiet --yes pygame
	.venv-ce/bin/pip install --quiet --force-reinstall pygame-ce
	touch $@

extra = $(BIN)/python -c "import tomllib; \
	print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$(1)'])"
