"""compare, fuzz, repos and record. Each returns the exit status."""

import fnmatch
import functools
import json
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from .. import case_format
from . import difference, generator, install, prediction, recording


def compare(args):
    files = [path for agent in args.agents for path in sorted(case_format.CASES.glob(f"{agent}*.jsonl"))]
    cases = [case for path in files for case in case_format.read(path)]
    if args.case:
        cases = [case for case in cases if any(fnmatch.fnmatchcase(case["name"], glob) for glob in args.case)]
    if not cases:
        raise install.LiveError("no case has such a name")
    now = _record_all(cases, args)
    return _report(((new, old["expect"]) for old, new in zip(cases, now, strict=True)), "recorded", need=100)


def fuzz(args):
    if args.reuse:
        cases = [case for case in case_format.read(args.reuse) if case["agent"] in args.agents]
        if not cases:
            raise install.LiveError(f"{args.reuse} has no case for {', '.join(args.agents)}")
    else:
        trees = [generator.generate(agent, args.seed, index) for agent in args.agents for index in range(args.count)]
        cases = list(_record_all(trees, args))
    if args.save:
        args.save.write_text("".join(json.dumps(case) + "\n" for case in cases))
    return _report_predictions(cases, args.jobs, args.need)


def repos(args):
    shared = {"tree": {}, "cwd": "repo", "home": "home"}
    cases = [
        shared | {"agent": agent, "name": str(folder), "checkout": folder}
        for agent in args.agents
        for folder in args.folders
    ]
    return _report_predictions(list(_record_all(cases, args)), args.jobs, need=100)


def record(args):
    cases = [case for case in case_format.read(args.file) if case["agent"] in args.agents]
    failed = False
    for case in _record_all(cases, args):
        if "error" in case["expect"]:
            failed = True
            print(f"{case['agent']} {case['name']}: {case['expect']['error']}", file=sys.stderr)
        else:
            print(json.dumps(case), flush=True)
    return int(failed)


def _record_all(cases, args):
    agents = sorted({case["agent"] for case in cases})
    installed = install.provide(agents, args.version)
    for agent in agents:
        recording.builtin_skills(installed, agent)  # an agent that cannot start fails once, not on every case
    return _each(functools.partial(recording.record, installed), cases, args.jobs)


def _each(function, cases, jobs):
    with ThreadPoolExecutor(jobs) as pool:
        yield from pool.map(function, cases)


def _report_predictions(cases, jobs, need):
    return _report(zip(cases, _each(prediction.predict, cases, jobs), strict=True), "predicted", need)


def _report(results, label, need):
    """results: pairs of a case fresh from the real agent, and the load that we hold to be its outcome."""
    total, agreed = Counter(), Counter()
    for case, ours in results:
        program = f"{case['agent']} {case['version']}"
        total[program] += 1
        if ours == case["expect"] and "error" not in ours:
            agreed[program] += 1
        else:
            lines = difference.describe(case["expect"], ours, ("real", label))
            print(f"{case['agent']} {case['name']}", *lines, sep="\n  ", flush=True)
    for program, count in total.items():
        print(f"{program}: {agreed[program]} of {count} agree ({agreed[program] / count:.1%})")
    return int(any(100 * agreed[program] < need * count for program, count in total.items()))
