# The tests on a Windows Python, under Wine. TOOLS names another folder than .tools to install both in.

WINE_PYTEST := BASE_PYTHON=$(BASE_PYTHON) scripts/wine.sh pytest
# Those that turn most on paths and the system, and start few processes. By name, so that CI's time does not creep up.
WINDOWS_QUICK := \
	tests/rules/test_files.py tests/rules/test_imports.py tests/rules/test_skills.py \
	tests/features/test_moves.py tests/features/test_renaming_fixes.py \
	tests/conformance/test_cases.py \
	tests/identity/test_snapshot.py \
	tests/cli/test_reading_in_passing.py tests/cli/test_shares.py tests/cli/test_windows_paths.py \
	tests/server/test_ending.py tests/server/test_bom_fix.py

.PHONY: test-windows test-windows-quick compare-windows

test-windows:
	$(WINE_PYTEST) tests/agents tests/rules tests/features tests/conformance tests/identity tests/cli tests/server $(ARGS)

test-windows-quick:
	$(WINE_PYTEST) $(WINDOWS_QUICK) $(ARGS)

compare-windows: $(VENV)
	$(PYTHON) -m scripts.compare_windows $(ARGS)
