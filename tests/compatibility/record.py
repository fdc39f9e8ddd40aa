"""`python -m tests.compatibility.record CHECKOUT`: records the release that is installed in CHECKOUT/.venv."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from agentreads.agents import AGENTS
from tests.compatibility.surface import AREAS, Release

RELEASED = Path(__file__).parent / "released"
OUTPUTS = ("check", "show", "diff")


def main(checkout):
    release = Release((str(checkout / ".venv/bin/agentreads"),), checkout)
    for name in (name for agent in AGENTS for name in agent.variables):
        os.environ.pop(name, None)
    RELEASED.mkdir(exist_ok=True)
    for name, area in AREAS.items():
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as os.environ["HOME"]:
            lines = sorted(set(area(release, Path(folder).resolve())))
        (RELEASED / f"{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
    for name in OUTPUTS:
        shutil.copy(checkout / f"schemas/{name}.schema.json", RELEASED)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
