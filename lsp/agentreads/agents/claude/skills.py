"""Where Claude Code looks for skills and commands, and what it lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from agentreads.agents.claude.activation import activation
from agentreads.agents.claude.frontmatter import read_header
from agentreads.agents.claude.globs import in_scope
from agentreads.agents.claude.settings import OWN_FOLDER, Settings, home_folder
from agentreads.agents.claude.skill_file import description, read
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import chain, child, is_inside, name_of, parent, relative
from agentreads.files.repository import git_sees, main_checkout, repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.skills import as_found, existing_roots, first_name_wins, skill_files
from agentreads.model.launch import Host, Launch
from agentreads.model.plugin import Plugin
from agentreads.model.skill import Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.records import NamedTuple
from agentreads.text.units import Unit, cut, measure

PROJECT_ROOTS = (".claude/skills",)
BUDGET_VARIABLE = "SLASH_COMMAND_TOOL_CHAR_BUDGET"
BUILT_IN = (
    *("dataviz", "update-config", "keybindings-help", "code-review", "simplify", "fewer-permission-prompts", "loop"),
    *("claude-api", "workflow-authoring", "run", "plugin-authoring", "init", "security-review"),
)

_ROOTS = (*PROJECT_ROOTS, ".claude/commands")
_DEFAULT_BUDGET = 30_000  # With the default model. Smaller ones have 8,000.
_BUILT_IN_LENGTH, _BUILT_IN_KEPT = 6450, 6300  # What the built-in skills take, and keep on overflow.
_MAX_COMMAND_DEPTH = 20
_NAMELESS = (SkillStatus.ON_DEMAND, SkillStatus.SKIPPED)  # These take no name from a nested skill.
_IN_LISTING = (SkillStatus.LISTED, SkillStatus.NAME_ONLY)


def discover(fs: Snapshot, launch: Launch, settings: Settings, plugins: tuple[Plugin, ...]) -> SkillSet:
    cwd, host = launch.cwd, launch.host
    roots = _project_roots(fs, host, repository_root(fs, cwd), cwd)
    nested = tuple(dict.fromkeys(_nested_roots(fs, launch))) if launch.touches else ()
    touched = tuple([touch.file for touch in launch.touches if touch.file])
    return _skills(fs, host, settings, roots, (cwd, nested, touched) if nested or touched else None, plugins)


@cached
def _project_roots(fs: Snapshot, host: Host, top: str | None, folder: str) -> tuple[SkillRoot, ...]:
    if folder == host.home:
        return ()
    roots = existing_roots(fs, folder, _ROOTS)
    if folder != top:
        above = host.above(folder)
        return roots + _project_roots(fs, host, top, above) if above else roots
    main = None if host.ceiling else main_checkout(fs, folder)
    lacking = tuple(name for name in _ROOTS if SkillRoot(child(folder, name)) not in roots)
    return roots + existing_roots(fs, main, lacking) if main else roots


def _nested_roots(fs: Snapshot, launch: Launch) -> Iterator[SkillRoot]:
    cwd = launch.cwd
    for touched, _ in launch.touches:
        for folder in chain(cwd, touched)[1:] if is_inside(touched, cwd) else ():
            if fs.present(folder, OWN_FOLDER):
                top = repository_root(fs, cwd)
                if not top or not _git_works_in(fs, top) or git_sees(fs, top, folder, "/"):
                    yield from existing_roots(fs, folder, PROJECT_ROOTS)


def _git_works_in(fs: Snapshot, top: str) -> bool:
    """Claude Code asks git what is ignored, and git wants more than a folder named `.git`."""
    return fs.entry(child(top, ".git")).is_file or fs.entry(child(top, ".git/objects")).is_folder


_Touched = tuple[str, tuple[SkillRoot, ...], tuple[str, ...]]  # The cwd, the roots found below it, the files.


@cached
def _skills(
    fs: Snapshot,
    host: Host,
    settings: Settings,
    project: tuple[SkillRoot, ...],
    touched: _Touched | None,
    plugins: tuple[Plugin, ...],
) -> SkillSet:
    own = home_folder(host)
    roots = [SkillRoot(child(own, name), is_users=True) for name in ("skills", "commands")] if own else []
    roots += project
    cwd, nested, files = touched or ("", (), ())
    skills: list[Skill] = []
    scoped: list[Skill] = []
    seen: frozenset[Source] = frozenset()
    name_only: dict[int, Skill] = {}
    for root in sorted(roots, key=lambda root: name_of(root.path) == "commands"):
        found = _root_skills(fs, settings, root, frozenset())
        if not seen.isdisjoint(found.sources):
            found = _root_skills(fs, settings, root, seen & found.sources)
        skills += found.unscoped
        scoped += found.scoped
        seen |= found.sources
        name_only |= found.name_only
    more: list[Skill] = []
    if plugins:
        from agentreads.agents.claude.plugins.skills import plugin_skills

        more += plugin_skills(fs, plugins)
    more += [Skill(name, "", SkillStatus.LISTED) for name in BUILT_IN]
    if scoped:
        more += _scoped(fs, scoped, skills + more, cwd, files)
    if nested:
        taken = {skill.name for skill in skills + more if skill.status not in _NAMELESS}
        more += _nested_skills(fs, cwd, nested, taken)
    skills += _with_settings(more, settings)
    named = host.variable(BUDGET_VARIABLE) or ""
    budget = int(named) if named.isdecimal() else round(_DEFAULT_BUDGET * min(1, settings.budget_fraction) / 0.01)
    settled = first_name_wins(skills, (SkillStatus.LISTED,))
    return SkillSet(tuple(_within(budget, settled, name_only)), f"{budget:,} characters")


class _RootSkills(NamedTuple):
    unscoped: list[Skill]  # As the settings list them.
    scoped: list[Skill]
    sources: frozenset[Source]
    name_only: dict[int, Skill]  # What becomes of each unscoped one on overflow, by its `id`.


@cached
def _root_skills(fs: Snapshot, settings: Settings, root: SkillRoot, seen: frozenset[Source]) -> _RootSkills:
    """Each file counts once, and not at all if it was `seen` in another root."""
    sources = set(seen)
    unscoped: list[Skill] = []
    scoped: list[Skill] = []
    for skill in _commands(fs, root) if name_of(root.path) == "commands" else _in_root(fs, root):
        source = skill.reading and skill.reading.source
        if source not in sources:
            (scoped if _scope(skill) else unscoped).append(skill)
            sources.update([source] if source else ())
    listed = _with_settings(unscoped, settings)
    return _RootSkills(listed, scoped, frozenset(sources), {id(skill): _name_only(skill) for skill in listed})


@cached
def _in_root(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    paths = skill_files(fs, root.path, range(1, 2), enters=lambda folder: name_of(folder) != "synced")
    return tuple([as_found(read(fs, path), root) for path in paths])


@cached
def _commands(fs: Snapshot, root: SkillRoot) -> tuple[Skill, ...]:
    commands = []
    for name, path in _command_files(fs, root.path, ()):
        reading = read(fs, path)
        if reading.source:
            text = description(reading.source.text, reading.source.parsed(read_header), "Custom command")
            commands.append(as_found(reading, root)._replace(name=name, description=text, is_command=True))
    return tuple(commands)


def _command_files(fs: Snapshot, folder: str, parts: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    names = fs.names(folder)
    skill_file = next((name for name in names if name.lower() == "skill.md"), None) if parts else None
    if skill_file:
        yield ":".join(parts), child(folder, skill_file)
    for name in sorted(names):
        path = child(folder, name)
        entry = fs.entry(path)
        if entry.is_folder:
            is_loop = names[name] is Kind.LINK and is_inside(fs.identity(folder), entry.real)
            if not is_loop and len(parts) < _MAX_COMMAND_DEPTH:
                yield from _command_files(fs, path, (*parts, name))
        elif name.endswith(".md") and not skill_file:
            yield ":".join((*parts, name.removesuffix(".md"))), path


def _scope(skill: Skill) -> tuple[str, ...]:
    source = skill.reading and skill.reading.source
    return source.parsed(read_header).scope if source and not skill.is_command else ()


def _scoped(
    fs: Snapshot, scoped: list[Skill], others: list[Skill], cwd: str, touched: tuple[str, ...]
) -> Iterator[Skill]:
    """Skills with `paths` wait for a touch. Each loses its name to any skill without, and to a later one with."""
    owners = {skill.name: skill for skill in (*scoped, *reversed(others)) if skill.status is not SkillStatus.SKIPPED}
    for skill in scoped:
        if not skill.is_listed:
            yield skill
        elif owners[skill.name] is not skill:
            yield skill._replace(status=SkillStatus.SHADOWED, winner=owners[skill.name])
        elif any(in_scope(fs, _scope(skill), path, cwd) for path in touched):
            yield _with_scope(fs, skill, cwd)
        else:
            yield _with_scope(fs, skill, cwd)._replace(status=SkillStatus.ON_DEMAND)


def _with_scope(fs: Snapshot, skill: Skill, cwd: str) -> Skill:
    """The globs start at the working folder. Launches share one record until a touch, so it names the skill's own."""
    source = skill.reading and skill.reading.source
    base = cwd or (parent(parent(skill.root.path)) if skill.root else "")
    return skill._replace(scope=activation(fs, source, base).scope) if source else skill


def _nested_skills(fs: Snapshot, cwd: str, roots: tuple[SkillRoot, ...], taken: set[str]) -> list[Skill]:
    found = [(relative(parent(parent(root.path)), cwd), skill) for root in roots for skill in _in_root(fs, root)]
    uses = Counter(skill.name for _, skill in found)
    skills = []
    for place, skill in found:
        name, source = skill.name, skill.reading and skill.reading.source
        if name in taken:
            suffix = (
                f' (scoped to {place}/ — use this instead of the unscoped "{name}" skill '
                f"when the files being changed are under {place}/)"
            )
        else:
            suffix = f" (from {place}/.claude/skills — applies when working on files under {place}/)"
        text = description(source.text, source.parsed(read_header), "Skill", suffix) if source else ""
        skills.append(
            skill._replace(name=f"{place}:{name}" if name in taken or uses[name] > 1 else name, description=text)
        )
    return skills


def _with_settings(skills: list[Skill], settings: Settings) -> list[Skill]:
    overrides = dict(settings.overrides)
    return [_as_listed(skill, _override(overrides, skill), settings) for skill in skills]


def _override(overrides: dict[str, str], skill: Skill) -> str | None:
    """A nested skill that is listed as `FOLDER:NAME` still answers to its plain name."""
    plain = skill.reading.name if skill.reading and not skill.is_command else skill.name
    return None if skill.plugin else overrides.get(skill.name) or overrides.get(plain)


def _as_listed(skill: Skill, override: str | None, settings: Settings) -> Skill:
    if override in ("off", "user-invocable-only") and skill.is_listed:
        return skill._replace(status=SkillStatus.DISABLED if override == "off" else SkillStatus.HIDDEN)
    if override == "name-only":
        return skill._replace(description="")
    if measure(skill.description, Unit.UTF16) > settings.max_description:
        return skill._replace(description=cut(skill.description, settings.max_description - 1, Unit.UTF16) + "…")
    return skill


def entry(skill: Skill, host: Host) -> str:
    text = skill.description if skill.reading else "(built in)"
    return f"- {skill.name}: {text}\n" if text else f"- {skill.name}\n"


def _name_only(skill: Skill) -> Skill:
    return skill._replace(status=SkillStatus.NAME_ONLY, description="")


def _within(budget: int, skills: list[Skill], name_only: dict[int, Skill]) -> list[Skill]:
    """On overflow every name stays, and each description in turn is kept if it still fits."""
    own = {index: skill for index, skill in enumerate(skills) if skill.status in _IN_LISTING and skill.reading}
    names = sum([len(skill.name) + 3 for skill in own.values()])
    texts = [skill.description for skill in own.values()]
    if _BUILT_IN_LENGTH + names + measure("".join(texts), Unit.UTF16) + 2 * len(texts) <= budget:
        return skills
    room = budget - _BUILT_IN_KEPT - names
    kept = list(skills)
    for index, text in zip(own, texts, strict=True):
        if text:
            length = (len(text) if text.isascii() else measure(text, Unit.UTF16)) + 2
            if length <= room:
                room -= length
            else:
                kept[index] = name_only.get(id(own[index])) or _name_only(own[index])
    return kept
