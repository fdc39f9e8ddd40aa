# The VS Code extension, and the tests in real editors. The including Makefile defines PYTHON and VENV.

CLIENT := client-vscode
VSIX := dist/agentreads.vsix
CLIENT_MODULES := $(CLIENT)/node_modules/.package-lock.json
NPM_RUN := npm --prefix $(CLIENT) run --silent
# Any program that creates conda environments will do.
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))

.PHONY: vsix lint-client test-editors editor-tools

$(CLIENT_MODULES): $(CLIENT)/package-lock.json
	cd $(CLIENT) && npm ci --ignore-scripts

vsix: $(VENV) $(CLIENT_MODULES)
	$(PYTHON) $(CLIENT)/scripts/bundle_server.py
	$(NPM_RUN) build
	mkdir -p $(dir $(VSIX))
	$(NPM_RUN) package -- --out ../$(VSIX)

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
	$(PYTHON) -m pip install --quiet --disable-pip-version-check "playwright>=1.66,<2"
	$(CLIENT)/scripts/ensure-chromium.sh

test-editors: editor-tools vsix
	$(PYTHON) -m pytest -o addopts="--strict-markers -ra" tests/editors
