"""Every word of a skill's frontmatter stays in the field where it was meant, and the body stays the body."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.words import words_of
from agentreads.analysis.layout import is_skill_name
from agentreads.files.paths import name_of
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.wording import excerpt


def changed_fields(trial: Trial) -> Iterator[Harm]:
    for file in trial.edited:
        if is_skill_name(name_of(file.before.path)):
            before, after = (source.parsed(Frontmatter) for source in (file.before, file.after))
            old, new = before.field("description"), after.field("description")
            had, kept = before.meant(old) if old else "", after.meant(new) if new else ""
            if lost := Counter(words_of(had)) - Counter(words_of(kept)):
                yield Harm(HarmKind.WORDS, f'drop "{excerpt(" ".join(lost), 40)}" from the description')
