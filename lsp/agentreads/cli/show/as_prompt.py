"""`--format prompt`: the text itself. A pipe gets it exactly; a terminal gets it escaped, with secrets masked."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping, Sequence

from agentreads.cli.show.running import Run
from agentreads.loading.prompt import listing
from agentreads.model.agent import Agent
from agentreads.model.load import Load
from agentreads.text.secrets import redact
from agentreads.text.wording import printable


def render(loads: Sequence[tuple[Agent, Load]], runs: Mapping[Agent, Run]) -> Iterator[str]:
    is_terminal = sys.stdout.isatty()
    for index, (agent, load) in enumerate(loads):
        if len(loads) > 1:
            yield ("\n" if index else "") + f"==> {agent.title} <==\n"
        message = runs[agent].message if agent in runs else None
        for text in _texts(agent, load) if not runs else [message.text] if message else []:
            yield harmless(text) if is_terminal else text


def _texts(agent: Agent, load: Load) -> Iterator[str]:
    for passage in agent.prompt(load):
        yield passage.text
    yield listing(agent, load)
    yield load.subagents.listing


def harmless(text: str) -> str:
    return re.sub(r"[^\n\t]+", lambda found: printable(found[0]), redact(text).replace("\r\n", "\n"))
