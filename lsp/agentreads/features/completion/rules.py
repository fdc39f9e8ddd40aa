"""A rule's frontmatter: its keys and their values. In globs, a skill's too, the project's folders."""

from __future__ import annotations

import re
from itertools import islice

from agentreads.analysis.per_file.file_scopes import scopes_written_in
from agentreads.analysis.per_file.readers import FileView
from agentreads.analysis.projects.layout import launch_folder_of
from agentreads.features.completion.folders import entries
from agentreads.features.completion.offer import MAX_PATHS, Offer, OfferKind, Offers
from agentreads.features.completion.typed import key_being_typed, line_in_frontmatter, value_being_typed
from agentreads.features.keys.rule_keys import meanings, rule_keys
from agentreads.files.paths import is_inside, resolve
from agentreads.loading.glob_text import is_plain
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import Span
from agentreads.text.wording import listed

_TYPED_GLOB = (
    r"(?:^[\w-]+:[ \t]+|^[ \t]*-[ \t]+|^[ \t]+|[\[,][ \t]*)"  # Where an item starts.
    r"""["']?!?(?:\.?/)?((?:[\w.@+][\w.@+ -]*/)*)([\w.@+-]*)\Z"""
)
_MAX_LINE = 2000


def in_rule(view: FileView, offset: int) -> Offers | None:
    line = line_in_frontmatter(view, offset)
    keys = rule_keys(view) if line and not view.skills else {}
    if not line or line.end - line.start > _MAX_LINE:
        return None
    if keys and (typed := key_being_typed(view, line, offset)):
        offers = []
        for name, users in keys.items():
            if name not in typed.others:
                text, detail = name if typed.has_colon else f"{name}: ", listed([agent.title for agent in users])
                leads_on = not typed.has_colon and any(key.values for key in users.values())
                offers.append(Offer(name, OfferKind.KEY, text, detail, meanings(keys, name), name, leads_on=leads_on))
        return Offers(typed.span, offers)
    above = [field for field in view.source.parsed(Frontmatter).fields if field.key_span.start <= line.start]
    name = above[-1].key if above else ""
    own = list(keys.get(name, {}).values())
    if any(key.holds_globs for key in own) or (view.skills and name == "paths"):
        return _folders(view, line, offset)
    if own and (value := value_being_typed(view, line, offset)):
        return value.offers(dict(each for key in own for each in key.values).items())
    return None


def _folders(view: FileView, line: Span, offset: int) -> Offers | None:
    text, root = view.source.text, view.project.root
    typed = re.search(_TYPED_GLOB, text[line.start : offset])
    if not typed or re.search(r"(?:^|\s)#|\{[^}]*\Z", text[line.start : offset]):
        return None
    folder, start = typed[1], offset - len(typed[2])
    found = entries(view.fs.aside({}), resolve(_base(view), folder), root)
    names = list(islice((name for name, entry in found if entry.is_folder and is_plain(folder + name)), MAX_PATHS))
    offers = [Offer(f"{name}/", OfferKind.FOLDER, f"{name}/", leads_on=True) for name in names]
    rest = re.match(r"[\w.@+*-]*/?", text[offset : line.end])
    if folder and not (rest and rest[0]):  # At the start of a value, `*` is no YAML.
        offers.insert(0, Offer("**", OfferKind.VALUE, "**", f"All files in {folder}"))
    return Offers(Span(start, offset + (rest.end() if rest and "*" not in rest[0] else 0)), offers)


def _base(view: FileView) -> str:
    """Until the file has a scope, the folder that it belongs to."""
    root = view.project.root
    bases = [base for _, scope in scopes_written_in(view.fs, view.project, view.source.path) for base in scope.bases]
    return max(
        (base for base in bases or [launch_folder_of(view.source.path)] if is_inside(base, root)), key=len, default=root
    )
