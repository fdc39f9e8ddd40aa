"""Paths that only a call resolves: `@ref.md`, and those from the folder of the skill or of its plugin."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agentreads.authoring.nearby import MAX_GUESSES, as_listed, nearest_path, works_only_where
from agentreads.files.paths import SEP, chain, is_inside, parent, relative, resolve
from agentreads.files.repository import git_sees
from agentreads.model.call import PLUGIN_FOLDER, SKILL_FOLDER, Slot
from agentreads.model.finding import Fix
from agentreads.model.launch import Launch
from agentreads.rules.paths.sense import is_placeholder
from agentreads.rules.rule import MAX_ALIKE, Context, Problem
from agentreads.rules.skills.body import LINK_MISSING, if_ours
from agentreads.rules.subjects import Body
from agentreads.text.agreement import WHO, S
from agentreads.text.regex import regex
from agentreads.text.spans import Edit, Span
from agentreads.text.wording import excerpt

_VARIABLE = f"${{{SKILL_FOLDER}}}"
_MENTION = regex(r'@(?<![\w`(]@)(?:"|[\w./-]*[./]\w)')
_FOLDERS = (SKILL_FOLDER, PLUGIN_FOLDER)
_FROM_FOLDER = {name: regex(rf"""\$\{{{name}\}}("?)/([^\s"'`|;&(),:#\\\]>]+)""") for name in _FOLDERS}
_TEACHES_PLUGINS = regex(r'(?i)plugin\.json|hooks\.json|"command":|\b(?:your|my)[ -]plugin')
_WRITES = regex(r"""(?:>|\b(?:mkdir|touch|tee|rm|test|cp \S+|mv \S+)(?: -\w+)*|\[ !? ?-\w|-o|--out\w*) *=?["']?\Z""")
_MAY_BE_MADE = regex(r"(?i)\b(?:save|write|store|append|create|cache)s?\b|\bif\b.*\b(?:exists?|present)\b")


def _folder(context: Context, body: Body, variable: str = SKILL_FOLDER) -> str | None:
    return body.templating.values(Launch(context.site.root, context.site.host), body.skill).get(variable)


@LINK_MISSING.on(Body)
def _only_beside(context: Context, body: Body) -> Iterator[Problem]:
    fs, source, root = context.fs, body.source, context.site.root
    if "@" not in source.parsed_text:
        return
    beside = parent(body.skill.path or source.path)
    written = (found.start() for found in _MENTION.finditer(source.parsed_text))
    if not any(_is_near(context, beside, source.text[at + 1 : at + 300]) for at in written):
        return
    # It may be started in any folder from the root down to the one whose skill this is.
    starts = chain(root, beside.partition(f"{SEP}.claude{SEP}")[0])[: None if f"{SEP}.claude{SEP}" in beside else 1]
    for slot in source.parsed(body.templating.attachments)[:MAX_ALIKE]:
        path = slot.value.partition("#")[0]
        if _is_file_in(context, beside, path) and not any(fs.entry(resolve(cwd, path)).exists for cwd in starts):
            yield _not_attached(context, body, slot, path)


def _is_near(context: Context, folder: str, rest: str) -> bool:
    """A cheap look at the text after an `@`. Most skills need no more."""
    first = rest.removeprefix("./").partition("/")[0]
    return first.startswith((".", '"')) or any(first.startswith(name[:200]) for name in context.fs.names(folder))


def _is_file_in(context: Context, folder: str, path: str) -> bool:
    is_relative = not (path.startswith(("~", "$")) or os.path.isabs(path) or "\0" in path)
    return is_relative and bool(if_ours(context, folder, path)) and context.fs.entry(resolve(folder, path)).is_file


def _not_attached(context: Context, body: Body, slot: Slot, path: str) -> Problem:
    source, folder, root = body.source, _folder(context, body), context.site.root
    target = resolve(parent(body.skill.path or source.path), path)
    fragment = slot.value[len(path) :]
    if folder:
        better = f"{_VARIABLE}/{path.removeprefix('./')}"
    elif plugin := body.skill.plugin:
        better = f"${{{PLUGIN_FOLDER}}}/{relative(target, plugin.folder)}" if is_inside(target, plugin.folder) else ""
    else:
        better = relative(target, root) if is_inside(target, root) else ""
    is_quoted = source.text[slot.span.start + 1] == '"' or " " in relative(target, root)
    new = f'@"{better}{fragment}"' if is_quoted else f"@{better}{fragment}"
    sentences = (
        f"{WHO} look{S} for {excerpt(path)} in the working folder, not beside this file, so nothing is attached.",
        f"Write {excerpt(new)}." if better else "",
    )
    fix = Fix(f"Write {excerpt(new)}", True, (Edit(source.path, slot.span, new),))
    return Problem(source.path, slot.span, sentences, (fix,) if better else ())


@LINK_MISSING.on(Body)
def _missing_in_folder(context: Context, body: Body) -> Iterator[Problem]:
    text = body.source.parsed_text
    for variable in _FOLDERS if "$" in text else ():
        folder = _folder(context, body, variable) if variable in text else None
        # A skill about writing plugins names the files of the reader's.
        if folder and not (variable == PLUGIN_FOLDER and _TEACHES_PLUGINS.search(text)):
            yield from _missing_below(context, body, variable, folder)


def _missing_below(context: Context, body: Body, variable: str, folder: str) -> Iterator[Problem]:
    fs, source, text = context.fs, body.source, body.source.parsed_text
    start = body.skill.reading.body_start if body.skill.reading else 0
    matches = list(_FROM_FOLDER[variable].finditer(text, start))[:MAX_ALIKE]
    made = [found[2].rstrip("./") for found in matches if _is_made(text, found.start(), found.end())]
    plugin = body.skill.plugin if variable == PLUGIN_FOLDER else None  # Through links, several may share a skill.
    place = f"the plugin `{excerpt(plugin.name)}`" if plugin else "the skill's folder"
    rank = 0
    for found in matches:
        path = _whole(text, found.start(), found.start(2)) or found[2].rstrip(".!?*_")
        targets = [resolve(base, path) for base in (folder, fs.identity(folder))]
        if not path or "\0" in path or any(fs.entry(target).exists for target in targets):
            continue
        is_output = any(f"{path}/".startswith(f"{each}/") for each in made)
        is_glob = found[2].endswith("*") != _is_bold(text, found.start())
        is_example = is_glob or is_placeholder(f"./{found[2].rstrip('*')}")
        if not (is_output or is_example) and git_sees(fs, context.site.root, targets[1]):
            span = Span(found.start(2), found.start(2) + len(path))
            yield _missing(context, source.path, folder, place, span, rank)
            rank += 1


def _whole(text: str, start: int, path_start: int) -> str:
    """In quotes, a file's name may hold spaces."""
    quote = text[start - 1 : start]
    path, closer, _ = text[path_start : path_start + 200].partition(quote or "\n")
    return path if quote in ("'", '"') and closer and text[path_start - 2] != '"' and "\n" not in path else ""


def _is_bold(text: str, start: int) -> bool:
    return text.endswith("*", 0, start)


def _is_made(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 80) : start].rpartition("\n")[2], text[end : end + 40].partition("\n")[0]
    return bool(_WRITES.search(before) or _MAY_BE_MADE.search(before) or _MAY_BE_MADE.match(after.lstrip("`( ")))


def _missing(context: Context, file: str, folder: str, place: str, span: Span, rank: int) -> Problem:
    fs, path = context.fs, span.of(context.fs.text(file))
    listed = if_ours(context, folder, as_listed(fs, folder, path))
    guess = listed or (if_ours(context, folder, nearest_path(fs, folder, path)) if rank < MAX_GUESSES else None)
    why = works_only_where(path, listed) if listed else f"is not in {place}, so the model finds nothing"
    sentences = (f"{excerpt(path)} {why}.", f"Did you mean {excerpt(guess)}?" if guess and not listed else "")
    fixes = (Fix(f"Write {excerpt(guess)}", bool(listed), (Edit(file, span, guess),)),) if guess else ()
    return Problem(file, span, sentences, fixes)
