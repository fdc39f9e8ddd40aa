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
PARTS = {"check": command_line.rows, "scaling": command_line.scaling_rows, "server": server.rows}


class Bench:
    def __init__(self, folder, runs):
        self.folder = folder
        self.runs = runs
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
        if not root.exists():
            build(root, *arguments)
        return root


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="one part; may be repeated")
    parser.add_argument("--runs", type=int, default=9, help="of each command (default: 9)")
    parser.add_argument("--trees", type=Path, help="keep the generated repositories in this folder")
    options = parser.parse_args()
    compileall.compile_dir(Path(agentreads.__file__).parent, quiet=1)  # As an installer does.
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench((options.trees or Path(scratch)).resolve(), options.runs)
        os.environ["HOME"] = tempfile.mkdtemp(dir=scratch)
        print(report.HEAD)
        for part in options.only or PARTS:
            for row in PARTS[part](bench):
                print(report.line(row), flush=True)


main()
