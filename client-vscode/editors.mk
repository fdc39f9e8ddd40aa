# The VS Code extension, and the tests in real editors. The including Makefile defines PYTHON and VENV.

CLIENT := client-vscode
CLIENT_MODULES := $(CLIENT)/node_modules/.package-lock.json
NPM_RUN := npm --prefix $(CLIENT) run --silent
# Any program that creates conda environments will do.
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))
export CONDA
TARGETS ?= win32-x64 darwin-x64 darwin-arm64 linux-x64 linux-arm64 win32-arm64
HOST_TARGET = $(shell node -p 'process.platform + "-" + process.arch')
PACKAGE := $(PYTHON) $(CLIENT)/scripts/package.py
PIP_INSTALL := $(PYTHON) -m pip install --quiet --disable-pip-version-check
PYTEST_EDITORS := $(PYTHON) -m pytest -o addopts="--strict-markers -ra"

.PHONY: client package-tools vsix vsix-all lint-client editor-tools test-editors test-packages test-windows-package

$(CLIENT_MODULES): $(CLIENT)/package-lock.json
	cd $(CLIENT) && npm ci --ignore-scripts

client: $(VENV) $(CLIENT_MODULES)
	$(NPM_RUN) build

package-tools: client
	$(PIP_INSTALL) "lief>=1,<2"

vsix: client
	$(PACKAGE) universal

vsix-all: package-tools
	$(PACKAGE) $(TARGETS)

lint-client: $(CLIENT_MODULES)
	$(NPM_RUN) tsc
	$(NPM_RUN) eslint

# The stamp is written last, so an install that was interrupted starts again.
.tools/%/.installed:
	@test -n "$(CONDA)" || { echo "Install micromamba, mamba or conda: $* comes from conda-forge." >&2; exit 1; }
	rm -rf $(@D)
	$(CONDA) create --yes --quiet --prefix "$(CURDIR)/$(@D)" --override-channels --channel conda-forge $*
	touch $@

editor-tools: $(VENV) .tools/code-server/.installed .tools/nvim/.installed
	$(PIP_INSTALL) "playwright>=1.66,<2"
	$(CLIENT)/scripts/ensure-chromium.sh

test-editors: editor-tools package-tools
	$(PACKAGE) universal $(HOST_TARGET)
	$(PYTEST_EDITORS) tests/editors --ignore=tests/editors/test_wine.py

test-packages: vsix-all
	VSIX_TARGETS="$(TARGETS)" $(PYTEST_EDITORS) tests/editors/test_packages.py

test-windows-package: package-tools
	$(PACKAGE) win32-x64
	scripts/wine.sh
	VSIX_TARGETS=win32-x64 $(PYTEST_EDITORS) tests/editors/test_packages.py tests/editors/test_wine.py
