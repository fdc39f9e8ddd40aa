"""All that the last release offered is still there. What is recorded in `released/` came from running it."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from tests.compatibility.record import OUTPUTS, RELEASED
from tests.compatibility.surface import AREAS, Release, outputs
from tests.support.command import COMMAND
from tests.support.schemas import validator

TODAY = Release((COMMAND,), Path(__file__).parents[2])


def lost(release, area, folder):
    recorded = (RELEASED / f"{area}.txt").read_text("utf-8").splitlines()
    assert recorded
    return sorted(set(recorded) - set(AREAS[area](release, folder.resolve())))


@pytest.mark.parametrize("area", AREAS)
def test_nothing_is_lost(area, tmp_path):
    assert lost(TODAY, area, tmp_path) == []


def test_the_json_holds_to_the_released_schemas(tmp_path):
    found = outputs(TODAY, tmp_path)
    for name in OUTPUTS:
        validator(json.loads((RELEASED / f"{name}.schema.json").read_text("utf-8"))).validate(found[name])


@pytest.mark.parametrize(
    ("area", "word", "other", "line"),
    [
        ("flags", '"--untrusted"', '"--no-trust"', "show --untrusted takes no value"),
        ("json_output", '"builtin"', '"built_in"', "show.loads[].skills[].builtin is boolean"),
        ("rule_codes", '"import-cycle"', '"import-loop"', "import-cycle is warning"),
        ("requests", '"inUse"', '"in_use"', "agents[].inUse is boolean"),
    ],
)
def test_a_rename_is_caught(area, word, other, line, tmp_path):
    copy = shutil.copytree(TODAY.checkout / "lsp", tmp_path / "lsp", ignore=shutil.ignore_patterns("__pycache__"))
    for path in copy.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(word.encode(), other.encode()))
    start = f"import sys; sys.path.insert(0, {str(copy)!r}); from agentreads.cli.main import run; run()"
    (tmp_path / "work").mkdir()

    assert line in lost(TODAY._replace(command=(sys.executable, "-c", start)), area, tmp_path / "work")
