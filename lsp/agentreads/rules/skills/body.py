"""A skill's body: the text that the model gets when the skill runs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from agentreads.authoring.nearby import MAX_GUESSES, as_listed, nearest_path, works_only_where
from agentreads.authoring.skill_text import SkillText
from agentreads.files.paths import SEP, is_inside, join, parent, relative, resolve
from agentreads.model.finding import Fix, Severity
from agentreads.model.skill import SkillDefectKind
from agentreads.rules.paths.sense import is_placeholder, sentence_around
from agentreads.rules.rule import MAX_ALIKE, Context, Problem, Rule
from agentreads.rules.subjects import DefectiveSkill, SharedContext, SkillFile
from agentreads.syntax.links import Link, links, local_path, possible_paths
from agentreads.syntax.mentions import outline_of
from agentreads.text.agreement import WHO, S
from agentreads.text.spans import Edit
from agentreads.text.wording import excerpt

TOO_LARGE = Rule(
    "skill-body-too-large",
    Severity.ERROR,
    """The body is too large to run.

    Radian lists the skill, and fails each call if the body is over 64 KiB. Claude Code skips a file over 1,000,000
    bytes. Move the detail into files beside the `SKILL.md`, and link to them.
    """,
)
_ADVICE = "Move the detail into files beside it."


@TOO_LARGE.on(SkillFile)
def _body_too_large(context: Context, file: SkillFile) -> Iterator[Problem]:
    usage, path = file.reading.size_limit, file.text.path
    if usage and usage.is_over:
        sizes = "the body is {}, and the limit is {}".format(*usage.against_limit())
        yield Problem(path, context.top(path), (f"Every call of this skill fails in {WHO}: {sizes}.", _ADVICE))


@TOO_LARGE.on(SkillDefectKind.TOO_LARGE)
def _file_too_large(context: Context, defective: DefectiveSkill) -> Iterator[Problem]:
    usage, path = defective.defect.usage, defective.text.path
    if usage:
        sentence = f"{WHO} skip{S} this skill: the file is over the limit of {usage.limit:,} bytes."
        yield Problem(path, context.top(path), (sentence, _ADVICE))


LINK_MISSING = Rule(
    "skill-link-missing",
    Severity.WARNING,
    """A relative link in a skill leads to no file.

    Paths in a body start from the skill's own folder, and the model finds nothing when it follows this one. A Markdown
    link outside code is a warning, and a backticked `./name.md` is info. Other backticked paths, and placeholders such
    as `[text](url)`, are not reported. A path in another case than the file's is reported on every system, since it
    fails on Linux.

    For Claude Code, a `${CLAUDE_SKILL_DIR}/name` that does not exist is reported too, unless the skill writes it or git
    ignores it. So is an `@name.md` that is found only beside the skill: it starts at the working folder, and the fix
    puts `${CLAUDE_SKILL_DIR}/` before it.

    In a plugin, a link to a file outside it is info, once a skill: installing from a remote marketplace copies only the
    plugin's folder.

    Fixes: the spelling on disk (safe); the path from the skill, if it was written from the repository root (safe,
    unless the skill is to be installed elsewhere); the nearest name (unsafe).
    """,
    is_for_everyone=True,
)


@LINK_MISSING.on(SkillText)
def _link_missing(context: SharedContext, skill: SkillText) -> Iterator[Problem]:
    folders = {parent(skill.path), parent(skill.found_as)}

    def is_missing(path: str) -> bool:
        return not (any(context.fs.entry(join(folder, path)).exists for folder in folders) or is_placeholder(path))

    # Reading the Markdown costs more than all other checks together, and is needed only if something looks wrong.
    if any(map(is_missing, possible_paths(skill.source))):
        outline = skill.source.parsed(outline_of)
        broken = (link for link in links(outline) if is_missing(link.path))
        for rank, link in enumerate(islice(broken, MAX_ALIKE)):
            if not sentence_around(outline, link.span).is_quoted:
                yield from _broken(context, skill, link, rank)


def _broken(context: SharedContext, skill: SkillText, link: Link, rank: int) -> Iterator[Problem]:
    fs, site, base = context.fs, context.site, parent(skill.path)
    from_root = resolve(site.root, link.path)
    is_from_root = is_inside(from_root, site.root) and fs.entry(from_root).exists
    if link.is_code and (is_from_root or not (link.path.startswith("./") and link.path.endswith(".md"))):
        return
    listed = if_ours(context, base, as_listed(fs, base, link.path))
    if listed:
        guess: str | None = listed
        advice = "Elsewhere the model finds nothing when it follows this path."
    elif is_from_root:
        guess = relative(from_root, base) + ("/" if link.path.endswith("/") else "")
        advice = "Paths start from the skill's folder, not from the repository root."
    else:
        guess = _guess(context, base, link.path) if rank < MAX_GUESSES else None
        advice = f"Did you mean {excerpt(guess)}?" if guess else ""
    fixes: tuple[Fix, ...] = ()
    if guess and local_path(written := guess.replace(" ", "%20")) == guess:
        is_installed = f"{SEP}." in skill.found_as[len(site.root) :]  # A published skill will leave the root behind.
        is_certain = not is_from_root if listed else is_from_root and is_installed
        fixes = (Fix(f"Link to {excerpt(guess)}", is_certain, (Edit(skill.path, link.span, written),)),)
    missing = "does not exist, so the model finds nothing when it follows this path"
    sentence = f"{excerpt(link.path)} {works_only_where(link.path, listed) if listed else missing}."
    yield Problem(skill.path, link.span, (sentence, advice), fixes, Severity.INFO if link.is_code else None)


def _guess(context: SharedContext, base: str, path: str) -> str | None:
    return if_ours(context, base, nearest_path(context.fs, base, path) or _other_depth(context, base, path))


def if_ours(context: SharedContext | Context, base: str, guess: str | None) -> str | None:
    """Only in the project or beside the skill: a slip must not reveal the names in other folders."""
    real = context.fs.entry(join(base, guess)).real if guess else ""
    folder = base if is_inside(base, context.site.root) else parent(base)
    return guess if real and (is_inside(real, context.site.root) or is_inside(real, folder)) else None


def _other_depth(context: SharedContext, base: str, path: str) -> str | None:
    """The path with one `../` more, or one fewer."""
    guesses = (f"../{path}", path[3:]) if path.startswith("../") else ()
    for guess in guesses:
        target = resolve(base, guess)
        if guess.strip("./") and is_inside(target, context.site.root) and context.fs.entry(target).exists:
            return guess
    return None
