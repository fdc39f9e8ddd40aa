"""`check` beside agnix and a bare interpreter."""

import statistics
import subprocess
import sys
import time

from benchmarks import trees
from benchmarks.report import ratio_row


def medians(runs, *commands):
    """Each is a command and its folder. They take turns, after one run each that warms the disk's cache."""
    times = [[] for _ in commands]
    for _ in range(runs + 1):
        for own, (command, folder) in zip(times, commands, strict=True):
            start = time.perf_counter()
            result = subprocess.run(command, cwd=folder, capture_output=True)
            own.append(time.perf_counter() - start)
            if result.returncode not in (0, 1) or b"Traceback" in result.stderr:
                raise RuntimeError(f"{command} failed: {result.stderr.decode()}")
    return [statistics.median(own[1:]) for own in times]


def rows(bench):
    check, agnix = [bench.agentreads, "check"], [bench.agnix, "."]
    for work, folder in (("the monorepo", bench.tree(trees.monorepo)), ("3,000 skills", bench.tree(trees.skills))):
        yield ratio_row(f"`check` on {work}", *medians(bench.runs, (check, folder), (agnix, folder)), "agnix", 1)
    monorepo = bench.tree(trees.monorepo)
    one_file = ([*check, "apps/payments/AGENTS.md"], monorepo)
    bare = ([sys.executable, "-c", "pass"], monorepo)
    yield ratio_row("`check` on one file", *medians(bench.runs * 3, one_file, bare), "`python -c pass`", 7)


def scaling_rows(bench):
    large, small = (check_in(bench, scale) for scale in (10, 1))
    yield ratio_row("`check` on ten times the monorepo", *medians(3, large, small), "the monorepo", 12)


def check_in(bench, scale):
    return [bench.agentreads, "check"], bench.tree(trees.monorepo, *[scale] * (scale > 1))
