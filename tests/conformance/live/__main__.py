"""Run the real agents against a loopback mock, with no account.

They are installed from npm into .tools/agents (about 850 MB), unless AGENTS_DIR names a folder that has them.
Exit 0: agreement. 1: differences. 2: bad usage, or an agent could not be installed or started.
"""

import argparse
import os
import sys
from pathlib import Path

from . import commands
from .install import PINNED, LiveError


def positive(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parser():
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--agent", dest="agents", action="append", choices=PINNED, help="only this one; may repeat")
    common.add_argument("--version", help="an npm version or tag, such as latest (default: the pinned ones)")
    common.add_argument("--jobs", type=positive, default=os.cpu_count(), help="runs at a time")
    top = argparse.ArgumentParser(
        prog=f"python -m {__package__}", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    subparsers = top.add_subparsers(required=True)

    def command(run, summary):
        sub = subparsers.add_parser(run.__name__, parents=[common], help=summary, description=summary)
        sub.set_defaults(run=run)
        return sub

    compare = command(commands.compare, "list the recorded cases on which a real agent now differs")
    compare.add_argument("--case", action="append", metavar="GLOB", help="only these, such as 'import/*'; may repeat")

    fuzz = command(commands.fuzz, "hold `agentreads show` against the real agents on random trees")
    fuzz.add_argument("--seed", type=int, default=0)
    fuzz.add_argument("--count", type=positive, default=200, help="trees for each agent (default: 200)")
    fuzz.add_argument("--need", type=float, default=98, metavar="PERCENT", help="fail below this (default: 98)")
    fuzz.add_argument("--save", type=Path, metavar="FILE", help="keep the recorded trees, as cases")
    fuzz.add_argument("--reuse", type=Path, metavar="FILE", help="take recorded trees from FILE and run no agent")

    repos = command(commands.repos, "hold `agentreads show` against the real agents in a copy of each folder")
    repos.add_argument("folders", type=Path, nargs="+", metavar="DIR", help="trusted: its settings can name commands")

    record = command(commands.record, "print cases with `version` and `expect` filled in by the real agent")
    record.add_argument("file", type=Path, help="cases, one a line")
    return top


def main():
    args = parser().parse_args()
    args.agents = list(dict.fromkeys(args.agents or PINNED))
    try:
        return args.run(args)
    except (LiveError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
