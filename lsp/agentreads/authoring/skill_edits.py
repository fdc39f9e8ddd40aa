"""Names, descriptions and edits for a skill's or a subagent's frontmatter."""

from __future__ import annotations

import re
import unicodedata

from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import name_of
from agentreads.syntax.frontmatter import Placement, rewritten, scalar_for
from agentreads.syntax.markdown.blocks import BlockKind
from agentreads.syntax.mentions import outline_of
from agentreads.syntax.slips import SlipKind
from agentreads.syntax.yaml_nodes import Scalar
from agentreads.text.blanks import collapse
from agentreads.text.secrets import find_secrets
from agentreads.text.spans import Edit, Span, line_ending

MAX_NAME = 64
MAX_DESCRIPTION = 1024
PORTABLE_NAME = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_MAX_DRAFT = 300


def set_field(skill: SkillText, key: str, written: str) -> Edit:
    """Give the key this value. A new `name` goes first, and any other key last."""
    frontmatter, text = skill.frontmatter, skill.source.text
    field = frontmatter.field(key)
    if field is None:
        at = frontmatter.inner.start if key == "name" else frontmatter.inner.end
        return Edit(skill.path, Span(at, at), f"{key}: {written}{line_ending(text)}")
    return Edit(skill.path, field.value_span, written if text[field.value_span.start - 1] in " \t" else f" {written}")


def set_text(skill: SkillText, key: str, value: str) -> Edit:
    text, field = skill.source.text, skill.frontmatter.field(key)
    return set_word(skill, key, rewritten(key, value, field.value_span.of(text) if field else "", line_ending(text)))


def set_name(skill: SkillText, name: str) -> Edit:
    return set_word(skill, "name", written_name(name))


def set_word(skill: SkillText, key: str, word: str) -> Edit:
    """Comments in the old value move above the key: a reader that goes by lines takes them for the value."""
    text, field = skill.source.text, skill.frontmatter.field(key)
    if field and (comments := skill.frontmatter.value(field).comments):
        return Edit(skill.path, field.span, line_ending(text).join((*comments, f"{key}: {word}")))
    return set_field(skill, key, word)


def written_name(name: str) -> str:
    is_plain = re.fullmatch(r"[\w-]+", name) and name[0].isalpha() and isinstance(Scalar(name, "").typed, str)
    return name if is_plain else scalar_for(name)


def can_edit(skill: SkillText) -> bool:
    """Whether each field is where it was meant to be."""
    return skill.frontmatter.placement is Placement.TOP and not skill.repair.has(SlipKind.BLOCK, SlipKind.LAYOUT)


def portable(name: str) -> str:
    """A name that the specification and every agent accept. Empty if nothing of it is left."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", "-", name)
    letters = unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:MAX_NAME].rstrip("-")


def cut_at_sentence(text: str, limit: int) -> str:
    """Or at a word, if that would leave too little."""
    if len(text) <= limit:
        return text
    ends = [found.end() for found in re.finditer(r"[.!?](?=\s)|[。！？]", text[: limit + 1]) if found.end() <= limit]
    if ends and ends[-1] >= min(20, limit // 2):
        return text[: ends[-1]]
    return text[: limit + 1].rpartition(" ")[0].rstrip(",;: ") or text[:limit]


def drafted_description(skill: SkillText, name: str, noun: str = "skill") -> str:
    """The body's first paragraph, else its first heading, else the name."""
    text = skill.source.parsed_text
    blocks = [
        block for block in skill.source.parsed(outline_of).blocks[:20] if block.start >= skill.frontmatter.span.end
    ]
    for kind in (BlockKind.PARAGRAPH, BlockKind.HEADING):
        for block in blocks:
            written = text[block.start : min(block.end, block.start + 4 * _MAX_DRAFT)]
            words = without_controls(re.sub(r"\*\*|-{3,}|^#+|\n=+\s*$", " ", written))
            if block.kind is kind and words and not find_secrets(words):
                return cut_at_sentence(words, _MAX_DRAFT)
    return f"The {name} {noun}."


def without_controls(text: str) -> str:
    return collapse(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))


def name_after(path: str) -> str:
    return portable(name_of(path).removesuffix(".md").removesuffix(".agent")) or "subagent"


def is_valid_name(name: str) -> bool:
    """Whether every agent takes it for a skill's name."""
    return bool(re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_NAME}}}", name))
