"""What reaches the model of each subagent: its entry in the listing. Its body waits until it is started."""

from __future__ import annotations

from agentreads.analysis.arrival.reasons import of_subagent
from agentreads.analysis.arrival.totals import Arrival, Arrivals, Subject
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.model.launch import Launch
from agentreads.model.subagent import SubagentSet
from agentreads.text.units import estimate_tokens


@cached
def subagent_arrivals(fs: Snapshot, subagents: SubagentSet, launch: Launch) -> Arrivals:
    """Reasons name paths from the launch."""
    found: Arrivals = {}
    for each, definition in subagents.defined:
        subject, entry = Subject(fs.identity(definition.path), each.name), each.entry
        reason = of_subagent(launch, each).reason.removeprefix("but ")
        if each.is_listed or subject not in found:
            tokens = estimate_tokens(entry)
            found[subject] = Arrival("subagent", each.is_listed, tokens, text_hash=hash(entry), reason=reason)
    return found
