"""The table of results."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    other: str
    result: str
    target: str
    is_met: bool | None  # None where there is no target.


def ratio_row(work, ours, other, other_name, most=None):
    """From seconds."""
    result = ours / other
    target, is_met = (f"≤ {most}×", result <= most) if most else ("", None)
    return Row(work, ms(ours), f"{ms(other)} ({other_name})", f"{result:.2f}×", target, is_met)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


HEAD = "| Work | agentreads | Beside it | Result | Target | Met |\n|---|---|---|---|---|---|"


def line(row):
    verdict = {True: "yes", False: "**no**", None: ""}[row.is_met]
    return f"| {' | '.join(row[:-1])} | {verdict} |"
