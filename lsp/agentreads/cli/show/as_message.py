"""`--run` as text: the message in place of the tree, with our own marks on lines of their own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from agentreads.cli.colour import Colour, painter
from agentreads.cli.output import inert
from agentreads.cli.show.as_prompt import harmless
from agentreads.cli.show.running import Run
from agentreads.features.views.page import Page
from agentreads.features.views.skill_preview import write_message
from agentreads.model.agent import Agent
from agentreads.model.load import Load


def render(loads: Sequence[tuple[Agent, Load]], runs: Mapping[Agent, Run]) -> Iterator[str]:
    paint = painter()
    for index, (agent, load) in enumerate(loads):
        message, refusal = runs[agent]
        yield ("\n" if index else "") + paint(agent.title, Colour.BOLD)
        if message is None:
            yield f" sends nothing: {inert(refusal)}\n"
            continue
        page = Page()
        write_message(page, load.launch, message)
        lines = harmless(page.finish("").annotated("")).removesuffix("\n").split("\n")[1:]
        yield "\n" + "".join(inert(line) + "\n" for line in lines)
