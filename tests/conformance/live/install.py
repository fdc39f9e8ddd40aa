"""Getting the real agents from npm, and finding their files."""

import json
import os
import subprocess
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
PACKAGES = {
    "claude": "@anthropic-ai/claude-code",
    "codex": "@openai/codex",
    "gemini": "@google/gemini-cli",
    "copilot": "@github/copilot",
    "opencode": "opencode-ai",
}
PINNED = {"claude": "2.1.358", "codex": "0.177.3", "gemini": "0.72.0", "copilot": "1.0.102", "opencode": "1.19.5"}


class LiveError(Exception):
    """A real agent could not be installed or run."""


def find(folder, pattern):
    found = sorted(Path(folder, "node_modules").glob(pattern))
    if not found:
        raise LiveError(f"{pattern} is not installed under {folder}")
    return str(found[0])


def installed_version(folder, agent):
    manifest = Path(folder, "node_modules", PACKAGES[agent], "package.json")
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def provide(agents, version=None):
    """The folder that holds these agents: $AGENTS_DIR as it is, or else our own, brought to the version asked for."""
    if given := os.environ.get("AGENTS_DIR"):
        for agent in agents:
            found = installed_version(given, agent)
            if found is None:
                raise LiveError(f"AGENTS_DIR has no {PACKAGES[agent]}; unset it to have the agents installed")
            if version not in (None, found):
                raise LiveError(f"AGENTS_DIR has {agent} {found}; unset it to have {version} installed")
        return Path(given).resolve()
    folder = CHECKOUT / ".tools" / "agents"
    wanted = {agent: version or PINNED[agent] for agent in agents}
    # A tag such as "latest" never equals a version, so npm is asked about it each time.
    if specs := [f"{PACKAGES[a]}@{v}" for a, v in wanted.items() if installed_version(folder, a) != v]:
        _npm_install(folder, specs)
    return folder


def _npm_install(folder, specs):
    folder.mkdir(parents=True, exist_ok=True)
    manifest = folder / "package.json"
    if not manifest.exists():
        manifest.write_text('{"private": true}\n')
    # The drivers start the platform binaries directly, so no install script has to run.
    command = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact", *specs]
    try:
        subprocess.run(command, cwd=folder, stdout=2, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise LiveError(f"npm could not install {' '.join(specs)}: {error}") from error
