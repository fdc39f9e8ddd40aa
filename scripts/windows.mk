# The tests on a Windows Python, under Wine. TOOLS names another folder than .tools to install both in.

WINE_PYTEST := BASE_PYTHON=$(BASE_PYTHON) scripts/wine.sh pytest
# These start few processes, and each start takes Wine a second.
WINDOWS_QUICK := tests/rules tests/features tests/conformance tests/cli/test_shares.py tests/cli/test_windows_paths.py

.PHONY: test-windows test-windows-quick compare-windows

test-windows:
	$(WINE_PYTEST) tests/rules tests/features tests/conformance tests/cli tests/server $(ARGS)

test-windows-quick:
	$(WINE_PYTEST) $(WINDOWS_QUICK) $(ARGS)

compare-windows: $(VENV)
	$(PYTHON) -m scripts.compare_windows $(ARGS)
