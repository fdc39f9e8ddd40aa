"""Instructions that one agent in use gets, and another does not."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.authoring.file_names import COMMON_NAME, own_name, with_article
from agentreads.files.disk import Kind
from agentreads.files.paths import child, is_inside, name_of, parent
from agentreads.files.repository import git_sees
from agentreads.files.source import Source
from agentreads.loading.what_if import if_installed, if_started_in
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix, Place, Severity
from agentreads.model.load import ContextFile, Load
from agentreads.rules.files.bridges import added_import, bridges, new_link
from agentreads.rules.files.drift import are_copies
from agentreads.rules.files.names import shared_names
from agentreads.rules.rule import Context, Problem, Rule
from agentreads.rules.subjects import Peers
from agentreads.syntax.data import locate_json
from agentreads.text.agreement import WHO, S
from agentreads.text.blanks import is_blank
from agentreads.text.wording import listed

NOT_READ = Rule(
    "file-not-read",
    Severity.INFO,
    """An agent in use does not get instructions or skills that the project has for another.

    Gemini CLI does not read `AGENTS.md` unless `context.fileName` names it, and Codex does not read `CLAUDE.md`. Claude
    Code looks for skills in `.claude/skills`, and the others in `.agents/skills`. Reported are:

    - an agent in use that finds no instructions, or no folder of skills, at the root;
    - a folder's instructions, or a skill, that one agent in use gets and another does not;
    - a file that only `context.fileName` brings to Gemini CLI. Started in a subfolder, it does not read the root's
      settings. That is a hint, unless a subfolder has such a file too.

    Each kind is one finding, with the other places related to it. Nothing is reported where git ignores the file, or
    the place where the agent would look: a tool may generate that.

    Fix: create a file that imports this one, or a symbolic link; move the text to `AGENTS.md`; or add a setting
    (unsafe: the agent gets more text). No file is overwritten, and no link is offered for over 500 skills. An editor
    cannot make a link; `check --fix --unsafe-fixes` can.
    """,
    needs_use=True,
)


@NOT_READ.on(Peers)
def _instructions(context: Context, peers: Peers) -> Iterator[Problem]:
    fs, site, agent, folder = context.fs, context.site, context.agent, peers.folder
    own = _files_in(peers, agent)
    gets_nothing = folder == site.root and not any(is_inside(file.path, folder) for file in peers.files(agent))
    for name in shared_names(fs, site, folder):
        path = child(folder, name)
        # Beside a file of the agent's own, only the one that addresses every agent is a gap.
        if (own and name != COMMON_NAME) or not name.endswith(".md") or not (gets_nothing or len(peers.loads) > 1):
            continue
        source = fs.source(path)
        if source is None or is_blank(source.text) or _has_met(peers, agent, source):
            continue
        readers = [other.title for other in peers.loads if any(f.path == path for f in _files_in(peers, other))]
        is_theirs_alone = name[0] == "." and folder == site.root  # And this agent has rules of its own.
        if not gets_nothing and (is_theirs_alone or not readers):
            continue
        if _is_provided_for(context, peers, path, own):
            return
        yield _gap(context, peers, name, source, own, [] if gets_nothing else readers)
        return


def _files_in(peers: Peers, agent: Agent) -> list[ContextFile]:
    """The folder's own context files that reach the agent."""
    names = (*agent.context_names, *(name for load in peers.loads[agent] for name in load.extra_names))
    paths = {child(peers.folder, name) for name in names}
    return [file for file in peers.files(agent) if file.path in paths and file.is_loaded]


def _has_met(peers: Peers, agent: Agent, source: Source) -> bool:
    """A file that it finds and passes over has a finding of its own."""
    if any(source.path in run.sources for load in peers.loads[agent] for run in load.runs.values()):
        return True
    return any(
        file.real == source.path or (file.document and any(each.source is source for each, _ in file.document.tree()))
        for file in peers.files(agent)
    )


def _is_provided_for(context: Context, peers: Peers, path: str, own: list[ContextFile]) -> bool:
    fs, site, agent, folder = context.fs, context.site, context.agent, peers.folder
    if any(load.files for load in if_installed(fs, agent, folder, site.host)):
        return True  # What it reads here is written for the users of a plugin.
    if own:
        theirs = (file for other in peers.loads for file in _files_in(peers, other) if file.path == path)
        imported = {each.source.path for file in theirs if file.document for each, _ in file.document.tree()}
        return any(file.real in imported or are_copies(fs, site, folder, file.path, path) for file in own)
    if not all(git_sees(fs, site.root, each) for each in (path, child(folder, own_name(agent)))):
        return True
    # If its own file is empty or refused, that has a finding of its own.
    return any(file.path == child(folder, own_name(agent)) for file in peers.files(agent))


def _gap(
    context: Context, peers: Peers, name: str, source: Source, own: list[ContextFile], readers: list[str]
) -> Problem:
    """With no `readers`, the agent gets nothing at all."""
    fixes: tuple[Fix, ...]
    if own:
        importer = context.fs.source(own[-1].path)
        fixes = added_import(context, importer, source) if importer and importer.path == own[-1].path else ()
        advice = f"{WHO} read{S} only {name_of(own[-1].path)} here."
    else:
        fixes = bridges(context, peers.folder, source)
        advice = f"{WHO} look{S} for {own_name(context.agent)}."
    if not readers:
        sentence = f"{WHO} read{S} no instructions in this project, and never this file."
        return Problem(source.path, context.top(source.path), (sentence, advice), fixes)
    sentence = f"{WHO} never read{S} this file, which {listed(readers)} {'gets' if len(readers) == 1 else 'get'}."
    point = f"{name} {bool(own)}"
    return Problem(source.path, context.top(source.path), (sentence, advice), fixes, point=point)


@NOT_READ.on(Peers)
def _named_at_the_root_only(context: Context, peers: Peers) -> Iterator[Problem]:
    fs, root, agent = context.fs, context.site.root, context.agent
    at_root, naming = peers.loads[agent][0], agent.naming
    if naming is None or not at_root.extra_names or not fs.entry(setting := child(root, naming.file)).is_file:
        return
    named = [file for file in _files_in(peers, agent) if name_of(file.path) in at_root.extra_names]
    below = _started_below(context, peers) if named else None
    if below is None:
        return
    got = {each.source.path for file in below.loaded if file.document for each, _ in file.document.tree()}
    outer = [file for file in at_root.loaded if name_of(file.path) in at_root.extra_names]
    place = Place(fs.identity(setting), locate_json(fs.text(setting), naming.keys), "Read only when started here")
    for file in dict.fromkeys(outer + named):
        if file.real not in got:
            own, key = own_name(agent), ".".join(naming.keys)
            sentences = (
                f"Started in a subfolder, {WHO} never read{S} this file: the root's `{key}` does not apply there.",
                f"{with_article(own, starts_sentence=True)} that links to it works in every folder.",
            )
            fixes = new_link(context, child(parent(file.path), own), file.real, f"Link {own} to {name_of(file.path)}")
            severity = Severity.HINT if peers.folder == root else None
            span = context.top(file.real)
            yield Problem(file.real, span, sentences, fixes, severity, cause=key, related=(place,), point=key)


def _started_below(context: Context, peers: Peers) -> Load | None:
    """In this folder. For the root, any subfolder stands in."""
    fs, root, loads = context.fs, context.site.root, peers.loads[context.agent]
    if peers.folder != root:
        return next((load for load in loads if load.launch.cwd == peers.folder), None)
    folders = (name for name, kind in sorted(fs.names(root).items()) if kind is Kind.FOLDER and name[0] != ".")
    folder = next((path for name in folders if git_sees(fs, root, path := child(root, name))), None)
    is_ours = folder and not fs.present(folder, (".git",))
    return if_started_in(fs, context.agent, folder, context.site.host) if folder and is_ours else None
