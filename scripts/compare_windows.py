"""Does `check` give the same findings here and on Windows? Usage: make compare-windows ARGS="FOLDER..."

Each folder holds repositories. They are copied without their links, which Wine lacks. Exits with 1 on a difference.
"""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from agentreads.cli.main import main

CHECKOUT = Path(__file__).parents[1]


def report(repository):
    """The exit code, then each finding with its message and fixes, as lines that name no system's paths."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = main(["check", str(repository), "--format=json"])

    def portable(record):
        places = {key: record[key] for key in ("path", "from", "to") if key in record}
        return record | {key: Path(os.path.relpath(path, repository)).as_posix() for key, path in places.items()}

    findings = json.loads(output.getvalue() or '{"findings": []}', object_hook=portable)["findings"]
    return [f"exit code {status}", *map(json.dumps, findings)]


def reports(folder):
    return {repository.name: report(repository) for repository in sorted(Path(folder).resolve().iterdir())}


def links(folder, names):
    return [name for name in names if Path(folder, name).is_symlink()]


def differences(folder):
    with tempfile.TemporaryDirectory() as copies:
        for repository in filter(Path.is_dir, Path(folder).iterdir()):
            shutil.copytree(repository, Path(copies, repository.name), ignore=links)
        here = reports(copies)
        command = [CHECKOUT / "scripts/wine.sh", "python", "-m", "scripts.compare_windows", "--report", f"Z:{copies}"]
        there = json.loads(subprocess.check_output(command, cwd=CHECKOUT, stdin=subprocess.DEVNULL))
    different = [name for name in here if here[name] != there[name]]
    for name in different:
        lines = [f"only here: {line}" for line in here[name] if line not in there[name]]
        lines += [f"only on Windows: {line}" for line in there[name] if line not in here[name]]
        print(name, *lines or ["the same findings, in another order"], sep="\n  ")
    count = sum(len(lines) - 1 for lines in here.values())
    print(f"{folder}: {len(here) - len(different)} of {len(here)} repositories agree; {count} findings here")
    return len(different)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            sys.exit(__doc__)
        case ["--report", folder]:
            json.dump(reports(folder), sys.stdout)
        case folders:
            sys.exit(sum(map(differences, folders)) > 0)
