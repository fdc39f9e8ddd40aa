"""A skill or a subagent as it is written, whichever agent reads it."""

from __future__ import annotations

from agentreads.files.source import Source
from agentreads.records import NamedTuple
from agentreads.syntax.frontmatter import Field, Frontmatter
from agentreads.syntax.slips import Repair, repair_of
from agentreads.text.spans import Span, first_line


class SkillText(NamedTuple):
    found_as: str
    source: Source
    frontmatter: Frontmatter

    @staticmethod
    def of(found_as: str, source: Source) -> SkillText:
        return SkillText(found_as, source, source.parsed(Frontmatter))

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def repair(self) -> Repair:
        return self.source.parsed(repair_of)

    def span_of(self, key: str) -> Span:
        """The field's value, else its key, else the first line."""
        field = self.frontmatter.field(key)
        return value_or_key(field) if field else first_line(self.source.text)


def value_or_key(field: Field) -> Span:
    return field.value_span if field.value_span.end > field.value_span.start else field.key_span
