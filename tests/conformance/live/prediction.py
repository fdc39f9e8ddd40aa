"""What `agentreads show` says that an agent loads from a case's tree."""

import json
import os
import subprocess
import sys

from .. import case_format
from . import scratch

# This interpreter's agentreads, whatever is on PATH.
AGENTREADS = [sys.executable, "-I", "-c", "import sys; from agentreads.cli.main import run; sys.exit(run())"]


def predict(case):
    """The load in the form of a case's `expect`. If `show` fails, only an `error`."""
    with scratch.built(case) as (root, cwd, home):
        command = [*AGENTREADS, "show", cwd, "--agent", case["agent"], "--home", home, "--format", "json"]
        command += ["--untrusted"] * case.get("untrusted", False)
        command += [f"--touch={path}" for path in case.get("touch", [])]
        command += case_format.extension_flags(case, root)
        env = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8"}
        try:
            done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, timeout=60)
        except subprocess.TimeoutExpired as error:
            return {"error": str(error)}
    if done.returncode:
        return {"error": done.stderr.decode(errors="replace").strip()[-2000:]}
    (load,) = json.loads(done.stdout)["loads"]
    blocks = [(block["path"], block["text"]) for block in load["blocks"]]
    skills = [(s["name"], s["description"]) for s in load["skills"] if s["listed"] and not s["builtin"]]
    scoped = [(rule["path"], rule["globs"], rule["description"]) for rule in load["scoped"]]
    shown = case_format.normalise(case, root, blocks, skills, load.get("summary"), scoped)
    return shown | case_format.shown_extensions(case, root, load)
