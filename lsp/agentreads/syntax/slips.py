"""Slips in typing a skill's frontmatter, and the changes that correct them."""

from __future__ import annotations

from agentreads.records import Enum, NamedTuple
from agentreads.syntax.yaml_nodes import Pairs
from agentreads.syntax.yaml_reader import read_yaml
from agentreads.text.regex import regex
from agentreads.text.spans import Span

# Valid YAML of this shape has no slip. Nearly every skill has it, and is spared the lenient reader.
_USUAL = regex(
    r"""---\r?\n((?:name: (?:[\w-]++|"[\w-]++"|'[\w-]++')\r?\n(?! )"""
    r"|(?!name)[\w-]++:(?! ++[>|].*+\n(?: .*+\n|\r?\n)*? ++[a-z][\w-]*+:\s)(?: .*+|\r?)\n"
    r"| ++(?!name\b|description\b)\S.*+\n|#.*+\n|\r?\n(?!---))++)---\r?\n"
)


class SlipKind(Enum):
    BLOCK = "block"  # In the `---` lines.
    LAYOUT = "layout"  # A field is not where YAML looks for it.
    VALUE = "value"
    STYLE = "style"  # Valid YAML, which a reader that goes by lines rejects.


class Slip(NamedTuple):
    kind: SlipKind
    span: Span
    problem: str
    remedy: str
    doubt: str = ""  # If there is another meaning: what the remedy assumes.


class Replacement(NamedTuple):
    span: Span
    text: str


class Repair(NamedTuple):
    slips: tuple[Slip, ...] = ()
    changes: tuple[Replacement, ...] = ()
    corrected: str = ""  # The whole text after the changes.

    @property
    def main_slip(self) -> Slip:
        """The first one. One that only some agents mind comes last."""
        return min(self.slips, key=lambda slip: slip.kind is SlipKind.STYLE)

    def has(self, *kinds: SlipKind) -> bool:
        return any(slip.kind in kinds for slip in self.slips)


def repair_of(text: str) -> Repair:
    """Empty if nothing is wrong, or if the changes would not make valid frontmatter."""
    usual = _USUAL.match(text)
    if usual and isinstance(parsed := read_yaml(usual[1]), Pairs) and not parsed.repeated_keys():
        return Repair()
    from agentreads.syntax.intent import read_intent

    repair = read_intent(text).repair
    if not repair.slips or repair.has(SlipKind.BLOCK):
        return repair
    after = read_intent(repair.corrected)
    return repair if after.is_valid and not after.repair.slips else Repair()
