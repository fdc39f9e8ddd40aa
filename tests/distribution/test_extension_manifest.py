"""What the VS Code extension repeats of the server must stay equal to it."""

import json
import re
from pathlib import Path

from agentreads import __version__
from agentreads.agents import AGENTS
from agentreads.config.settings import EDITOR_KEYS, FILE_KEYS, LEVELS

CLIENT = Path(__file__).parents[2] / "client-vscode"
MANIFEST = json.loads((CLIENT / "package.json").read_text("utf-8"))
SETTINGS = MANIFEST["contributes"]["configuration"]["properties"]


def test_the_version_is_the_servers():
    assert MANIFEST["version"] == __version__


def test_every_setting_is_offered_and_forwarded():
    assert list(SETTINGS) == [f"agentreads.{key}" for key in (*EDITOR_KEYS, "python", "executable")]
    forwarded = re.search(r"PROJECT_KEYS = (\[.*\])", (CLIENT / "src/settings.ts").read_text("utf-8"))[1]
    assert json.loads(forwarded) == list(FILE_KEYS)


def test_no_setting_has_a_default_that_would_outrank_the_settings_file():
    assert [key for key, setting in SETTINGS.items() if setting.get("default") is not None] == []


def test_the_choices_are_the_servers():
    agents = SETTINGS["agentreads.agents"]["items"]
    assert list(zip(agents["enum"], agents["enumDescriptions"], strict=True)) == [(a.name, a.title) for a in AGENTS]
    assert SETTINGS["agentreads.rules"]["additionalProperties"]["enum"] == list(LEVELS)
