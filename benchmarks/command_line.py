"""`check` beside agnix and a bare interpreter."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import contextmanager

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


@contextmanager
def one_core():
    """The commands inherit it."""
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def beside_agnix(bench, work, folders, most):
    """In all the folders together: with every core, and then, where the system can confine a process, with one."""

    def totals():
        commands = ([bench.agentreads, "check"], [bench.agnix, "."])
        pairs = [medians(bench.runs, *((command, folder) for command in commands)) for folder in folders]
        return map(sum, zip(*pairs, strict=True))

    yield ratio_row(f"`check` on {work}", *totals(), "agnix", most)
    if hasattr(os, "sched_setaffinity"):
        with one_core():
            row = ratio_row("The same on one core", *totals(), "agnix on one core")
        yield row


def repository_rows(bench):
    if bench.repositories:
        yield from beside_agnix(bench, f"{len(bench.repositories)} real repositories, in all", bench.repositories, 0.8)


def rows(bench):
    monorepo = bench.tree(trees.monorepo)
    yield from beside_agnix(bench, "the monorepo", [monorepo], 0.75)
    yield from beside_agnix(bench, "the monorepo with no traces", [bench.tree(trees.monorepo_without_traces)], 1)
    yield from beside_agnix(bench, "3,000 skills", [bench.tree(trees.skills)], 1)
    one_file = ([bench.agentreads, "check", trees.EDITED], monorepo)
    bare = ([sys.executable, "-c", "pass"], monorepo)
    yield ratio_row("`check` on one file", *medians(bench.runs * 3, one_file, bare), "`python -c pass`", 7)


def scaling_rows(bench):
    for work, build in (
        ("900 scoped rules and 3,000 launches", trees.scoped_rules),
        ("600 root skills and 900 launches with one each", trees.root_skills),
        ("3,000 lines of `.gitignore` and 2,000 ignored folders", trees.ignored_folders),
    ):
        large, small = (([bench.agentreads, "check"], bench.tree(build, scale)) for scale in (10, 1))
        yield ratio_row(f"`check` on {work}", *medians(3, large, small), "a tenth of each", 12)
