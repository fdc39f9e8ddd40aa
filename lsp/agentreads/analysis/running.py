"""Running the checks on a load. Launches share most of their records, and each record is checked once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from agentreads.analysis.internal_errors import report_internal_error
from agentreads.authoring.skill_text import SkillText, skill_text
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.calls import CAN_RUN
from agentreads.model.agent import Agent
from agentreads.model.document import Document, ImportOutcome
from agentreads.model.finding import Place
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, Flaw, Load, RuleRun
from agentreads.model.plugin import Plugin
from agentreads.model.skill import FaultKind, Reading, Skill, SkillRoot, SkillSet, SkillStatus
from agentreads.model.subagent import Definition, SubagentSet
from agentreads.records import NamedTuple
from agentreads.rules.imports.graph import import_chain, is_reentry
from agentreads.rules.imports.verdicts import verdicts
from agentreads.rules.rule import CHECKS, Context, Problem, Rule, Site
from agentreads.rules.subagents.purpose import is_meant
from agentreads.rules.subjects import Body, Faulty, Peers, Preloading, Reader, SkillFile, Stray, SubagentFile, Touched
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.prose import is_prose
from agentreads.text.secrets import is_env_file

_WORKING = (ImportOutcome.LOADED, ImportOutcome.ALREADY_LOADED)


class Note(NamedTuple):
    rule: Rule
    problem: Problem
    chain: tuple[Place, ...] = ()  # The imports that lead to the problem's file.


@by_identity
class Notes(NamedTuple):
    """What the checks found in one record, and which files the agent read for it."""

    agent: str
    notes: tuple[Note, ...]
    read: tuple[str, ...] = ()
    working: tuple[tuple[str, int], ...] = ()  # The file and offset of each import that loads.
    leads: tuple[tuple[str, str], ...] = ()  # From a file to each that it imports, and from a link to the real file.
    meant: tuple[str, ...] = ()  # The files of prose that are imported only where case is ignored.


def load_notes(fs: Snapshot, site: Site, agent: Agent, load: Load) -> list[Notes]:
    runs = load.runs
    found = [
        _run_notes(fs, site, agent, runs[file]) if file in runs else file_notes(fs, site, agent, file)
        for file in load.folded_files
    ]
    if any(notes.meant for notes in found):
        _add_meant(fs, site, agent, found)
    if load.skills.skills:
        found += _listing_notes(fs, site, agent, load.skills)
    if load.subagents.defined:
        found.append(subagent_notes(fs, site, agent, load.subagents, load.skills))
    context = Context(fs, site, agent)
    # A plugin alone is no one's whole prompt.
    of_launch = [] if load.launch.plugins else _run(Load, context, load.with_outer_rules_folded())
    if own := of_launch + _flaws(context, load.flaws):
        found.append(Notes(agent.name, tuple(own)))
    return found


def _add_meant(fs: Snapshot, site: Site, agent: Agent, found: list[Notes]) -> None:
    seen = {path for notes in found for path in notes.read}
    for notes in found:  # It grows.
        for path in notes.meant:
            if path not in seen and (document := agent.read_alone(fs, Launch(site.root, site.host), path)):
                found.append(tree_notes(fs, site, agent, document))
                seen.update(found[-1].read)


@cached
def _run_notes(fs: Snapshot, site: Site, agent: Agent, run: RuleRun) -> Notes:
    _, *columns = zip(*[file_notes(fs, site, agent, rule) for rule in run.rules], strict=True)
    return Notes(agent.name, *[tuple([item for part in column for item in part]) for column in columns])


@cached
def file_notes(fs: Snapshot, site: Site, agent: Agent, file: ContextFile) -> Notes:
    context = Context(fs, site, agent)
    notes = _run(file.outcome, context, file) + _flaws(context, file.flaws)
    if file.document is None:
        return Notes(agent.name, tuple(notes))
    below = tree_notes(fs, site, agent, file.document)
    return below._replace(notes=(*notes, *below.notes)) if notes else below


@cached
def tree_notes(fs: Snapshot, site: Site, agent: Agent, top: Document) -> Notes:
    context = Context(fs, site, agent)
    notes: list[Note] = []
    read, working, leads = [], [], [(top.path, top.source.path)] * (top.path != top.source.path)
    for document, steps in top.tree():
        if steps and is_reentry(document, steps):
            continue
        read.append(path := document.source.path)
        for item in document.imports:
            if item.outcome in _WORKING:
                working.append((path, item.token.span.start))
                leads.append((path, item.document.source.path if item.document else fs.identity(item.target)))
        if steps and is_env_file(name_of(document.source.path)):
            continue  # The import has its finding. One in here would show a line of the file.
        if own := _document_notes(context, document):
            if steps and not is_prose(path):  # Backticks or a space would break code.
                own = [note._replace(problem=note.problem._replace(fixes=())) for note in own]
            chain = import_chain(site, steps)
            notes += [note._replace(chain=chain) for note in own] if chain else own
    meant = tuple([path for note in notes if (path := note.problem.meant) and is_prose(path)])
    return Notes(agent.name, tuple(notes), tuple(read), tuple(working), tuple(leads), meant)


def _document_notes(context: Context, document: Document) -> list[Note]:
    notes = _run(Document, context, document)
    if "@" in document.source.text and not document.source.is_utf16:
        try:
            for verdict, attempt in verdicts(context, document):
                notes += _run(verdict, context, attempt)
        except Exception as error:
            report_internal_error("the import rules", error)
    return notes


@cached
def skill_notes(fs: Snapshot, site: Site, agent: Agent, skills: SkillSet) -> Notes:
    return _skills_notes(fs, site, agent, skills.skills, _run(SkillSet, Context(fs, site, agent), skills))


@cached
def _listing_notes(fs: Snapshot, site: Site, agent: Agent, skills: SkillSet) -> list[Notes]:
    """The same as `skill_notes`, but launches whose listings differ still share the notes of each root."""
    by_root: dict[SkillRoot | None, list[Reading]] = defaultdict(list)
    others = []
    for skill in skills.skills:
        if skill.reading and skill.status in CAN_RUN and not (skill.is_command or skill.plugin):
            by_root[skill.root].append(skill.reading)
        else:
            others.append(skill)
    own = _skills_notes(fs, site, agent, others, _run(SkillSet, Context(fs, site, agent), skills))
    return [own, *[_root_notes(fs, site, agent, tuple(readings)) for readings in by_root.values()]]


@cached
def _root_notes(fs: Snapshot, site: Site, agent: Agent, readings: tuple[Reading, ...]) -> Notes:
    return _skills_notes(fs, site, agent, [Skill(each.name, "", SkillStatus.LISTED, each) for each in readings], [])


def _skills_notes(fs: Snapshot, site: Site, agent: Agent, skills: Iterable[Skill], notes: list[Note]) -> Notes:
    """Each skill by itself, after the `notes` that are there already."""
    read = []
    links = []
    templating = agent.skills and agent.skills.templating
    for skill in skills:
        reading = skill.reading
        text = reading.source.text if reading and reading.source and not reading.is_inline else ""
        if reading and templating and any(map(text.__contains__, templating.signs)) and skill.status in CAN_RUN:
            notes += _body_notes(fs, site, agent, reading, skill.is_command, skill.plugin)
        if reading and not skill.is_command and skill.status is not SkillStatus.DISABLED:
            notes += _reading_notes(fs, site, agent, reading)
            if reading.source:
                read.append(reading.source.path)
                if reading.path != reading.source.path:
                    links.append((reading.path, reading.source.path))
    return Notes(agent.name, tuple(notes), tuple(read), (), tuple(links))


@cached
def _body_notes(
    fs: Snapshot, site: Site, agent: Agent, reading: Reading, is_command: bool, plugin: Plugin | None
) -> list[Note]:
    source, templating = reading.source, agent.skills and agent.skills.templating
    if source is None or templating is None or source.is_utf16:
        return []
    skill = Skill(reading.name, "", SkillStatus.LISTED, reading, is_command=is_command, plugin=plugin)
    return _run(Body, Context(fs, site, agent), Body(skill, source, templating))


@cached
def _reading_notes(fs: Snapshot, site: Site, agent: Agent, reading: Reading) -> list[Note]:
    context, source = Context(fs, site, agent), reading.source
    if source is None:
        return _run(Reading, context, reading)
    text = skill_text(reading, source)
    notes = _run(SkillFile, context, SkillFile(text, reading))
    if source.is_utf16:
        return notes  # All else follows from that.
    for fault in reading.faults:
        if not source.is_partial or fault.kind is FaultKind.TOO_LARGE:
            notes += _run(fault.kind, context, Faulty(text, fault))
    return notes + _text_notes(fs, site, reading.path, source)


@cached
def _text_notes(fs: Snapshot, site: Site, found_as: str, source: Source) -> list[Note]:
    return _run(SkillText, Reader(fs, site), SkillText(found_as, source, source.parsed(Frontmatter)))


@cached
def subagent_notes(fs: Snapshot, site: Site, agent: Agent, subagents: SubagentSet, skills: SkillSet) -> Notes:
    context = Context(fs, site, agent)
    notes = _run(SubagentSet, context, subagents)
    places = [(each.path, each.source.path) for _, each in subagents.defined if each.source]
    for _, definition in subagents.defined:
        text = definition.source and SkillText.of(definition.path, definition.source)
        if text and (not definition.defects or is_meant(text, subagents)):
            notes += _definition_notes(fs, site, agent, definition, text)
            if definition.skills and not definition.is_skipped:
                notes += _run(Preloading, context, Preloading(SubagentFile(text, definition), skills))
    links = tuple([(found, real) for found, real in places if found != real])
    return Notes(agent.name, tuple(notes), tuple([real for _, real in places]), (), links)


@cached
def _definition_notes(fs: Snapshot, site: Site, agent: Agent, definition: Definition, text: SkillText) -> list[Note]:
    return _run(SubagentFile, Context(fs, site, agent), SubagentFile(text, definition))


def stray_notes(fs: Snapshot, site: Site, agent: Agent, folder: str, paths: Iterable[str]) -> Iterator[Notes]:
    context = Context(fs, site, agent)
    if notes := [note for path in paths for note in _run(Stray, context, Stray(path, folder))]:
        yield Notes(agent.name, tuple(notes))


def peer_notes(fs: Snapshot, site: Site, peers: Peers) -> Iterator[Notes]:
    for agent in peers.loads:
        if notes := _run(Peers, Context(fs, site, agent), peers):
            yield Notes(agent.name, tuple(notes))


def touch_notes(fs: Snapshot, site: Site, agent: Agent, touches: Iterable[Touched]) -> Notes:
    context = Context(fs, site, agent)
    return Notes(agent.name, tuple(note for touched in touches for note in _run(Touched, context, touched)))


def _flaws(context: Context, flaws: tuple[Flaw, ...]) -> list[Note]:
    return [note for flaw in flaws for note in _run(flaw.kind, context, flaw)] if flaws else []


def _run(trigger: object, context: Context | Reader, subject: object) -> list[Note]:
    notes = []
    only = context.site.only if isinstance(trigger, type) else None  # A verdict's rule may name more files to check.
    for rule, check in CHECKS.get(trigger, ()):
        if only is not None and rule.code not in only:
            continue
        try:
            for problem in check(context, subject):
                notes.append(Note(rule, problem))
        except Exception as error:
            report_internal_error(f"the rule {rule.code}", error)
    return notes
