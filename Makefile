# Every target builds the QGIS environment that it needs.

CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))) $(MAMBA_EXE) $(CONDA_EXE))
CACHE := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/clusterscape
ENV_FILE = environment.yml
ENV := $(CACHE)/env-$(firstword $(shell cksum < $(ENV_FILE)))
# conda holds a command's output back until it ends, unless told not to.
RUN = "$(CONDA)" run $(if $(filter conda conda.exe,$(notdir $(CONDA))),--no-capture-output) -p "$(ENV)"

# Only the command line sets these: a shell's own EMAIL must not end up in a published zip.
EMAIL =
HOMEPAGE =
REPOSITORY =
TRACKER =
PROFILE = default
QGIS_MAJOR = 3

.PHONY: help env test test-installs test-floors lint format docs demo bench model run zip install

help:
	@echo 'make demo           map the samples in real QGIS, into build/demo'
	@echo 'make test           run the tests; ARGS go to pytest'
	@echo 'make test-installs  try the zip in a stock QGIS, and pip installs in new venvs'
	@echo 'make test-floors    run the tests on the oldest supported versions'
	@echo 'make lint           check style, types and security; make format mends the style'
	@echo 'make docs           write the ready models, the parameter reference and the README's pictures'
	@echo 'make bench          run the benchmarks; ARGS go to them'
	@echo 'make model          train the bundled pattern model again, from ../shared/data'
	@echo 'make run            run a script in headless QGIS with the plugin: ARGS=script.py'
	@echo 'make zip            build the plugin into dist; takes EMAIL, REPOSITORY, HOMEPAGE and TRACKER'
	@echo 'make install        put the plugin in your QGIS profile; takes PROFILE and QGIS_MAJOR'

env:
	@test -n "$(CONDA)" || { echo 'Install micromamba, mamba or conda (Miniforge has the last two) and put it on PATH: it builds the QGIS environment.' >&2; exit 1; }
	@test -e "$(ENV)/.complete" || { \
		"$(CONDA)" env create --yes --quiet --prefix "$(ENV)" --file $(ENV_FILE) && \
		touch "$(ENV)/.complete"; }

test: env
	$(RUN) python -m pytest $(ARGS)

test-installs:
	$(MAKE) test ENV_FILE=environments/stock.yml ARGS='tests/installs $(ARGS)'

test-floors:
	$(MAKE) test ENV_FILE=environments/floors-core.yml ARGS='tests/core $(ARGS)'
	$(MAKE) test ENV_FILE=environments/floors.yml

# mypy names a package after its folder, so it sees the checkout through a link.
lint: env
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	links=$$(mktemp -d) && trap 'rm -r "$$links"' EXIT && ln -s "$(CURDIR)" "$$links/clusterscape" && \
		ln -s "$(CURDIR)/scripts" "$(CURDIR)/benchmarks" "$$links" && \
		cd "$$links" && $(RUN) mypy --config-file clusterscape/pyproject.toml \
		--cache-dir clusterscape/.mypy_cache -m clusterscape.plugin \
		-p clusterscape.algorithms -p clusterscape.core -p scripts -p benchmarks
	$(RUN) bandit --quiet --recursive __init__.py plugin.py algorithms core

format: env
	$(RUN) ruff check --fix-only .
	$(RUN) ruff format .

docs: demo
	$(RUN) python -m scripts.ready_models
	$(RUN) python -m scripts.reference
	$(RUN) python -m scripts.pictures

demo: env
	$(RUN) python -m scripts.demo

bench: env
	$(RUN) python -m benchmarks $(ARGS)

model: env
	$(RUN) python -m scripts.model

run: env
	$(RUN) python -m scripts.headless $(ARGS)

zip: env
	$(RUN) python -m scripts.package --email="$(EMAIL)" --repository="$(REPOSITORY)" \
		--homepage="$(HOMEPAGE)" --tracker="$(TRACKER)"

install: env
	$(RUN) python -m scripts.install --profile="$(PROFILE)" --qgis="$(QGIS_MAJOR)"
