"""Measures agentreads beside agnix, a bare interpreter and an empty server, and prints a Markdown table."""

import argparse
import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import agentreads
from benchmarks import command_line, report, server
from tests.support.command import COMMAND

AGNIX = "agnix==0.59.3"
PARTS = {
    "repositories": command_line.repository_rows,
    "check": command_line.rows,
    "scaling": command_line.scaling_rows,
    "server": server.rows,
}


class Bench:
    def __init__(self, folder, runs, repositories):
        self.folder = folder
        self.runs = runs
        self.repositories = repositories
        self.agentreads = COMMAND

    @property
    def agnix(self):
        environment = Path(__file__).parent.parent / ".tools/agnix"
        if not (environment / "bin/agnix").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            subprocess.run([environment / "bin/pip", "install", "--quiet", AGNIX], check=True)
        return environment / "bin/agnix"

    def tree(self, build, *arguments):
        root = self.folder / "-".join((build.__name__, *map(str, arguments)))
        if not root.exists():  # Built aside, so that an interrupted run leaves no half of a tree under this name.
            build(root.with_suffix(".partial"), *arguments).rename(root)
        return root


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="one part; may be repeated")
    parser.add_argument("--runs", type=int, default=5, help="of each command (default: 5)")
    parser.add_argument("--trees", type=Path, help="keep the generated repositories in this folder")
    parser.add_argument("--repositories", type=Path, metavar="DIR", help="also check each repository in this folder")
    options = parser.parse_args()
    repositories = sorted(filter(Path.is_dir, options.repositories.glob("*"))) if options.repositories else []
    if options.repositories and not repositories:
        parser.error(f"{options.repositories} holds no repository")
    if "repositories" in (options.only or ()) and not repositories:
        parser.error("--only repositories needs --repositories DIR")
    compileall.compile_dir(Path(agentreads.__file__).parent, quiet=1)  # As an installer does.
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((options.trees or Path(scratch)).resolve(), options.runs, repositories)
        os.environ["HOME"] = tempfile.mkdtemp(dir=scratch)
        print(report.HEAD)
        for part in options.only or PARTS:
            for row in PARTS[part](bench):
                print(report.line(row), flush=True)


if __name__ == "__main__":
    main()
