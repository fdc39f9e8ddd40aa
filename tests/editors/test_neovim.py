"""The shipped configuration file in real Neovim."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.editors.places import PROJECT, built
from tests.support.trees import write


def test_a_session_in_neovim(workspace):
    files = {
        "agentreads.toml": 'agents = ["radian"]\n',
        "AGENTS.md": "😀 é @docs/gone.md and more\n\n😀 @docs/build.md\n",
        "docs/build.md": "Build with make.\n",
        ".agents/skills/ship/SKILL.md": "---\nname: ship it!\ndescription: Ship a release.\n---\nGo.\n",
    }
    write(workspace, files)
    steps, config = Path(__file__).with_name("neovim_steps.lua"), PROJECT / "editors/neovim/agentreads.lua"
    command = [built(".tools/nvim/bin/nvim"), "--clean", "-n", "--headless", "-l", steps, config]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {"HOME": str(workspace.parent / "home"), "PATH": path}

    result = subprocess.run(command, cwd=workspace, env=environment, capture_output=True, text=True, timeout=600)

    assert result.returncode == 0, result.stderr
    seen = json.loads(result.stdout)
    assert seen["underlined"] == "@docs/gone.md"
    assert "Build with make." in seen["hover"]
    assert "━━ docs/gone.md, 12 B\n😀 é Back again." in seen["preview"]
    assert re.fullmatch(r"name: ship[\w-]*", seen["fixed"])
