"""Globs that are well written, and match nothing."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agentreads.files.memo import cached
from agentreads.files.paths import is_inside, resolve
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import holds_code, matching_files
from agentreads.model.activation import Scope
from agentreads.model.finding import Fix, Severity
from agentreads.model.load import FileOutcome, Load, LoaderIssue, LoaderIssueKind
from agentreads.model.skill import SkillStatus
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit
from agentreads.text.wording import excerpt

SCOPE_EMPTY = Rule(
    "rule-scope-empty",
    Severity.WARNING,
    """No pattern of a rule or a skill matches any file, or an `instructions` entry matches none.

    The agent says nothing, and the text never arrives. Most often a folder has moved. One pattern that matches is
    enough. Patterns for ignored or generated files are left alone, and so are the rules in a home, a template or a
    catalogue. In a kit of rules for many languages, those for a language that the project lacks are hints.

    Fix: name the folder's new place (safe if only one folder has that name and a match, and it shares a parent's
    name with the old one). Folders of tests and examples do not count.
    """,
    gives_way=True,
)

_RULE = f"so {WHO} never load{S} this rule"
_SKILL = f"so {WHO} never list{S} this skill"
_ENTRY = f"so {WHO} load{S} nothing for this entry"
_KIT = 3  # So many rules for absent kinds of file were not written for this project.
_MAX_GUESSES = 20


@SCOPE_EMPTY.on(Load)
def _empty_scopes(context: Context, load: Load) -> Iterator[Problem]:
    fs, root, cwd = context.fs, context.site.root, load.launch.cwd
    if load.launch.touches or not context.site.matches_scopes:
        return
    # A scope from further out is judged where it belongs: its globs may start at the working folder.
    own = [(scope, cost) for scope, cost in _waiting(load) if is_inside(scope.path, cwd) and is_inside(cwd, root)]
    if not own:
        return
    empty = [(scope, cost) for scope, cost in own if not (scope.found or matching_files(fs, root, scope, 1))]
    rules = sum(cost != _ENTRY for _, cost in own)
    empty = [(scope, cost) for scope, cost in empty if not _is_excused(context, cwd, scope, rules)]
    is_kit = sum(_names_no_place(scope) for scope, cost in empty if cost != _ENTRY) >= _KIT
    for scope, cost in empty:
        problem = _problem(fs, root, scope, cost)
        yield problem._replace(severity=Severity.HINT) if is_kit and _names_no_place(scope) else problem


def _waiting(load: Load) -> Iterator[tuple[Scope, str]]:
    for file in load.files:
        scope = file.activation.scope
        if scope and file.outcome is FileOutcome.ON_DEMAND and not any(map(_is_about_scope, file.issues)):
            yield scope, _RULE
    for skill in load.skills.skills:
        if skill.scope and skill.status is SkillStatus.ON_DEMAND:
            yield skill.scope, _SKILL
    for scope in load.extra_globs:
        yield scope, _ENTRY


def _is_about_scope(issue: LoaderIssue) -> bool:
    """A mere remark must not hide that the rule never loads."""
    is_remark = issue.severity in (Severity.INFO, Severity.HINT)
    return issue.kind in (LoaderIssueKind.ALWAYS_ON, LoaderIssueKind.NEVER_ON) and not is_remark


def _names_no_place(scope: Scope) -> bool:
    return any(re.fullmatch(r"(?:\*\*/)?\*[^/]+", text) for text in scope.texts)


def _is_excused(context: Context, cwd: str, scope: Scope, rules: int) -> bool:
    from agentreads.loading.unseen import is_for_other_files

    fs, site = context.fs, context.site
    base = max((cwd, *scope.bases), key=len)
    is_catalogue = (base != site.root or rules >= _KIT) and not holds_code(fs, site.root, base)
    return is_catalogue or is_for_other_files(fs, site.root, site.host.home, base, scope)


@cached
def _problem(fs: Snapshot, root: str, scope: Scope, cost: str) -> Problem:
    from agentreads.rules.files.new_place import new_places

    first, text = scope.globs[0], fs.text(scope.path)
    others = len(scope.globs) - 1
    nor = "" if not others else " or the other pattern" if others == 1 else f" or the {others:,} other patterns"
    sentence = f"No file matches `{excerpt(first.text)}`{nor}, {cost}."
    written = [glob for glob in scope.globs[:_MAX_GUESSES] if glob.span.of(text) == glob.text]
    found = [new_places(fs, root, scope, glob) for glob in written]
    alone = [places[0] for places in found if len(places) == 1]
    together = [place for place in alone if place.is_certain] or alone
    choices = [together] if together else [[place] for place in next(filter(None, found), ())]
    fixes = []
    for places in choices:
        _, old, new, is_certain = places[0]
        more = ", and the others too" if any(place.old != old for place in places) else ""
        edits = tuple(Edit(scope.path, place.glob.span, place.text) for place in places)
        fixes.append(Fix(f"Change {excerpt(old)} to {excerpt(new)}{more}", is_certain, edits))
    if fixes:
        names = " or ".join(f"`{excerpt(places[0].new)}`" for places in choices)
        advice = f"`{excerpt(choices[0][0].old)}` is now {names}." if fixes[0].is_certain else f"Did you mean {names}?"
    elif cost == _ENTRY and fs.entry(resolve(scope.bases[0], first.text)).is_folder:
        advice = f"Name the files in the folder, as in `{excerpt(first.text.rstrip('/'))}/*.md`."
    else:
        advice = "Correct the pattern, or remove what is no longer needed."
    return Problem(scope.path, first.span, (sentence, advice), tuple(fixes))
