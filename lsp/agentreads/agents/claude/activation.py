"""When Claude Code loads a rule."""

from __future__ import annotations

from agentreads.agents.claude.frontmatter import read_header, written_patterns
from agentreads.agents.claude.globs import PATHS
from agentreads.files.memo import cached
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.scopes import placed_globs
from agentreads.model.activation import ALWAYS, Activation, Scope, Trigger
from agentreads.syntax.frontmatter import Frontmatter


@cached
def activation(fs: Snapshot, source: Source, base: str) -> Activation:
    header = source.parsed(read_header)
    if not header.scope:
        return ALWAYS
    field = source.parsed(Frontmatter).field("paths")
    places = (field.value_span, field.key_span) if field else (header.inner, header.inner)
    globs = placed_globs(source.text, written_patterns(header.fields.get("paths")), *places)
    return Activation(Trigger.GLOBS, Scope(source.path, globs, PATHS, (base,)))
