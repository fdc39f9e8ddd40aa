"""The server beside an empty one. Memory and CPU are read from /proc, so those rows need Linux."""

import os
import random
import re
import statistics
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks import trees
from benchmarks.report import Row, ms, ratio_row
from benchmarks.trees import EDITED
from tests.support.client import Client

EMPTY = (sys.executable, str(Path(__file__).with_name("empty_server.py")))
KEYSTROKES = 200
STARTS = 21  # Single ones differ by half, far more than the target allows.
IDLE_SECONDS = 10


@contextmanager
def editing(command, root, name=EDITED):
    client = Client(root, command=command)
    try:
        client.open(root / name)
        yield client
    finally:
        client.stop()


def cpu_seconds(client):
    fields = Path(f"/proc/{client.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(client):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{client.process.pid}/status").read_text())[1]) * 1024 / 1e6


def settle(client):
    """Until the server has used no CPU for a second."""
    before = None
    while before != (before := cpu_seconds(client)):
        time.sleep(1)


def start_up(bench, ours):
    times = {ours: [], EMPTY: []}
    for _ in range(STARTS + 1):
        for command, own in times.items():
            start = time.perf_counter()
            with editing(command, bench.tree(trees.monorepo)):
                own.append(time.perf_counter() - start)
    medians = (statistics.median(own[1:]) for own in times.values())
    return ratio_row("Start to first diagnostics, monorepo", *medians, "empty server", 1.25)


def latencies(command, root, name=EDITED):
    """The 95th percentiles of a keystroke and a hover. The pauses are a typist's, so some meet work under way."""
    path, dice = root / name, random.Random(0)
    keystrokes, hovers = [], []
    with editing(command, root, name) as client:
        settle(client)
        for _ in range(KEYSTROKES):
            text = client.text(path).replace("\n\n", f"{dice.choice('abc ')}\n\n", 1)
            for own, act in ((keystrokes, lambda: client.edit(path, text)), (hovers, lambda: client.hover(path, "@"))):  # noqa: B023
                start = time.perf_counter()
                act()
                own.append(time.perf_counter() - start)
            time.sleep(dice.uniform(0.02, 0.25))
    return [statistics.quantiles(own, n=20)[-1] for own in (keystrokes, hovers)]


def latency_rows(bench, ours):
    monorepo, tiny = bench.tree(trees.monorepo), bench.tree(trees.tiny)
    large, empty, small = latencies(ours, monorepo), latencies(EMPTY, tiny), latencies(ours, tiny)
    shared = latencies(ours, monorepo, "AGENTS.md")[0]
    long, empty_long = (latencies(command, bench.tree(trees.long_file, 4))[0] for command in (ours, EMPTY))
    crowded = latencies(ours, bench.tree(trees.long_file, 1))[0]
    rows = [
        ("Keystroke, p95, monorepo", large[0], empty[0]),
        ("Hover, p95, monorepo", large[1], empty[1]),
        ("Keystroke in the root file, p95, monorepo", shared, empty[0]),
        ("Keystroke in 60 KB with 66 mentions, p95", long, empty_long),
    ]
    for work, own, other in rows:
        extra = own - other
        yield Row(
            work,
            ms(own),
            f"{ms(other)} (empty server)",
            f"{extra * 1000:+.1f} ms",
            "≤ +10 ms",
            extra <= 0.01,
        )
    yield ratio_row("Keystroke in 60 KB with 246 mentions, p95", crowded, long, "66 mentions")
    for work, own, other in zip(("Keystroke", "Hover"), large, small, strict=True):
        yield ratio_row(f"{work}, p95, monorepo", own, other, "tiny repository", 1.5)


def resource_rows(bench, ours):
    root = bench.tree(trees.monorepo)
    path = root / EDITED
    with editing(ours, root) as client:
        settle(client)
        first = megabytes(client)
        yield Row("Memory, monorepo", f"{first:.0f} MB", "", "", "< 120 MB", first < 120)
        text, sizes = client.text(path), []
        for number in range(10_000):
            client.edit(path, f"{text}{number}\n")
            if number % 1000 == 999:
                settle(client)
                sizes.append(megabytes(client))
        growth = sizes[-1] / sizes[0]
        yield Row(
            "Memory after 10,000 edits",
            f"{sizes[-1]:.0f} MB",
            f"{sizes[0]:.0f} MB (after 1,000)",
            f"{growth:.2f}×",
            "level",
            growth < 1.05,
        )
        before = cpu_seconds(client)
        time.sleep(IDLE_SECONDS)
        used = cpu_seconds(client) - before
        yield Row(f"CPU in {IDLE_SECONDS} idle seconds", ms(used), "", "", "none", used <= 0.011)


def rows(bench):
    ours = (bench.agentreads, "serve")
    yield start_up(bench, ours)
    yield from latency_rows(bench, ours)
    yield from resource_rows(bench, ours)
