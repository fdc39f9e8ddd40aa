"""The table of results."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    other: str
    result: str
    target: str
    is_met: bool


def ratio_row(work, ours, other, other_name, most):
    """From seconds."""
    result = ours / other
    return Row(work, ms(ours), f"{ms(other)} ({other_name})", f"{result:.2f}×", f"≤ {most}×", result <= most)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


HEAD = "| Work | agentreads | Beside it | Result | Target | Met |\n|---|---|---|---|---|---|"


def line(row):
    return f"| {' | '.join(row[:-1])} | {'yes' if row.is_met else '**no**'} |"
