"""Running the checks on a load. Launches share most of their records, and each record is checked once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from agentreads.analysis.internal_errors import report_internal_error
from agentreads.authoring.skill_text import SkillText
from agentreads.files.memo import by_identity, cached
from agentreads.files.paths import name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.calls import CAN_RUN
from agentreads.model.agent import Agent
from agentreads.model.document import Document, ImportOutcome
from agentreads.model.finding import Place
from agentreads.model.launch import Launch
from agentreads.model.load import ContextFile, Load, LoaderIssue, RuleRun
from agentreads.model.plugin import Plugin
from agentreads.model.skill import Reading, Skill, SkillDefectKind, SkillRoot, SkillSet, SkillStatus
from agentreads.model.subagent import Definition, SubagentSet
from agentreads.records import NamedTuple
from agentreads.rules.imports.graph import import_chain, is_reentry
from agentreads.rules.imports.verdicts import verdicts
from agentreads.rules.rule import CHECKS, Context, Problem, Rule, Site
from agentreads.rules.subagents.purpose import is_meant
from agentreads.rules.subjects import (
    Body,
    DefectiveSkill,
    Peers,
    Preloading,
    SharedContext,
    SkillFile,
    Stray,
    SubagentFile,
    Touched,
)
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.syntax.prose import is_prose
from agentreads.text.secrets import is_env_file

_WORKING = (ImportOutcome.LOADED, ImportOutcome.ALREADY_LOADED)


class Violation(NamedTuple):
    rule: Rule
    problem: Problem
    chain: tuple[Place, ...] = ()  # The imports that lead to the problem's file.


@by_identity
class CheckResult(NamedTuple):
    """What the checks found in one record, and which files the agent read for it."""

    agent: str
    violations: tuple[Violation, ...]
    read: tuple[str, ...] = ()
    working: tuple[tuple[str, int], ...] = ()  # The file and offset of each import that loads.
    leads: tuple[tuple[str, str], ...] = ()  # From a file to each that it imports, and from a link to the real file.
    meant: tuple[str, ...] = ()  # The files of prose that are imported only where case is ignored.


def check_load(fs: Snapshot, site: Site, agent: Agent, load: Load) -> list[CheckResult]:
    runs = load.runs
    found = [
        _check_run(fs, site, agent, runs[file]) if file in runs else check_file(fs, site, agent, file)
        for file in load.folded_files
    ]
    if any(result.meant for result in found):
        _add_meant(fs, site, agent, found)
    if load.skills.skills:
        found += _check_listing(fs, site, agent, load.skills)
    if load.subagents.defined:
        found.append(check_subagents(fs, site, agent, load.subagents, load.skills))
    context = Context(fs, site, agent)
    # A plugin alone is no one's whole prompt.
    of_launch = [] if load.launch.plugins else _run(Load, context, load.with_outer_rules_folded())
    if own := of_launch + _issues(context, load.issues):
        found.append(CheckResult(agent.name, tuple(own)))
    return found


def _add_meant(fs: Snapshot, site: Site, agent: Agent, found: list[CheckResult]) -> None:
    seen = {path for result in found for path in result.read}
    for result in found:  # It grows.
        for path in result.meant:
            if path not in seen and (document := agent.read_alone(fs, Launch(site.root, site.host), path)):
                found.append(check_tree(fs, site, agent, document))
                seen.update(found[-1].read)


@cached
def _check_run(fs: Snapshot, site: Site, agent: Agent, run: RuleRun) -> CheckResult:
    _, *columns = zip(*[check_file(fs, site, agent, rule) for rule in run.rules], strict=True)
    return CheckResult(agent.name, *[tuple([item for part in column for item in part]) for column in columns])


@cached
def check_file(fs: Snapshot, site: Site, agent: Agent, file: ContextFile) -> CheckResult:
    context = Context(fs, site, agent)
    violations = _run(file.outcome, context, file) + _issues(context, file.issues)
    if file.document is None:
        return CheckResult(agent.name, tuple(violations))
    below = check_tree(fs, site, agent, file.document)
    return below._replace(violations=(*violations, *below.violations)) if violations else below


@cached
def check_tree(fs: Snapshot, site: Site, agent: Agent, top: Document) -> CheckResult:
    context = Context(fs, site, agent)
    violations: list[Violation] = []
    read, working = [], []
    leads = [(top.path, top.source.path)] if top.path != top.source.path else []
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
        if own := _check_document(context, document):
            if steps and not is_prose(path):  # Backticks or a space would break code.
                own = [violation._replace(problem=violation.problem._replace(fixes=())) for violation in own]
            chain = import_chain(site, steps)
            violations += [violation._replace(chain=chain) for violation in own] if chain else own
    meant = tuple([path for violation in violations if (path := violation.problem.meant) and is_prose(path)])
    return CheckResult(agent.name, tuple(violations), tuple(read), tuple(working), tuple(leads), meant)


def _check_document(context: Context, document: Document) -> list[Violation]:
    about = context.site.about
    is_wanted = about is None or document.source.path in about or context.fs.place(document.path) in about
    violations = _run(Document, context, document) if is_wanted else []
    if "@" in document.source.text and not document.source.is_utf16:
        try:
            for verdict, attempt in verdicts(context, document):
                violations += _run(verdict, context, attempt)
        except Exception as error:
            report_internal_error("the import rules", error)
    return violations


@cached
def check_skills(
    fs: Snapshot, site: Site, agent: Agent, skills: SkillSet, part: frozenset[str] | None = None, as_set: bool = True
) -> CheckResult:
    """With a `part`, only the skills at those paths are checked one by one."""
    own = skills.skills if part is None else [skill for skill in skills.skills if skill.path in part]
    return _check_skills(fs, site, agent, own, _run(SkillSet, Context(fs, site, agent), skills) if as_set else [])


@cached
def _check_listing(fs: Snapshot, site: Site, agent: Agent, skills: SkillSet) -> list[CheckResult]:
    """Launches whose listings differ still share the results for each root of skills."""
    by_root: dict[SkillRoot | None, list[Reading]] = defaultdict(list)
    others = []
    for skill in skills.skills:
        if skill.reading and skill.status in CAN_RUN and not (skill.is_command or skill.plugin):
            by_root[skill.root].append(skill.reading)
        else:
            others.append(skill)
    own = _check_skills(fs, site, agent, others, _run(SkillSet, Context(fs, site, agent), skills))
    return [own, *[_check_root(fs, site, agent, tuple(readings)) for readings in by_root.values()]]


@cached
def _check_root(fs: Snapshot, site: Site, agent: Agent, readings: tuple[Reading, ...]) -> CheckResult:
    return _check_skills(fs, site, agent, [Skill(each.name, "", SkillStatus.LISTED, each) for each in readings], [])


def _check_skills(
    fs: Snapshot, site: Site, agent: Agent, skills: Iterable[Skill], violations: list[Violation]
) -> CheckResult:
    """Each skill by itself, after the `violations` that are there already."""
    read = []
    links = []
    templating = agent.skills and agent.skills.templating
    for skill in skills:
        reading = skill.reading
        text = reading.source.text if reading and reading.source and not reading.is_inline else ""
        if reading and templating and any(map(text.__contains__, templating.signs)) and skill.status in CAN_RUN:
            violations += _check_body(fs, site, agent, reading, skill.is_command, skill.plugin)
        if reading and not skill.is_command and skill.status is not SkillStatus.DISABLED:
            violations += _check_reading(fs, site, agent, reading)
            if reading.source:
                read.append(reading.source.path)
                if reading.path != reading.source.path:
                    links.append((reading.path, reading.source.path))
    return CheckResult(agent.name, tuple(violations), tuple(read), (), tuple(links))


@cached
def _check_body(
    fs: Snapshot, site: Site, agent: Agent, reading: Reading, is_command: bool, plugin: Plugin | None
) -> list[Violation]:
    source, templating = reading.source, agent.skills and agent.skills.templating
    if source is None or templating is None or source.is_utf16:
        return []
    skill = Skill(reading.name, "", SkillStatus.LISTED, reading, is_command=is_command, plugin=plugin)
    return _run(Body, Context(fs, site, agent), Body(skill, source, templating))


@cached
def _check_reading(fs: Snapshot, site: Site, agent: Agent, reading: Reading) -> list[Violation]:
    context, source = Context(fs, site, agent), reading.source
    if source is None:
        return _run(Reading, context, reading)
    text = SkillText.of(reading.path, source)
    violations = _run(SkillFile, context, SkillFile(text, reading))
    if source.is_utf16:
        return violations  # All else follows from that.
    for defect in reading.defects:
        if not source.is_partial or defect.kind is SkillDefectKind.TOO_LARGE:
            violations += _run(defect.kind, context, DefectiveSkill(text, defect))
    return violations + _check_text(fs, site, reading.path, source)


@cached
def _check_text(fs: Snapshot, site: Site, found_as: str, source: Source) -> list[Violation]:
    return _run(SkillText, SharedContext(fs, site), SkillText(found_as, source, source.parsed(Frontmatter)))


@cached
def check_subagents(fs: Snapshot, site: Site, agent: Agent, subagents: SubagentSet, skills: SkillSet) -> CheckResult:
    context = Context(fs, site, agent)
    violations = _run(SubagentSet, context, subagents)
    places = [(each.path, each.source.path) for _, each in subagents.defined if each.source]
    for _, definition in subagents.defined:
        text = definition.source and SkillText.of(definition.path, definition.source)
        if text and (not definition.defects or is_meant(text, subagents)):
            violations += _check_definition(fs, site, agent, definition, text)
            if definition.skills and not definition.is_skipped:
                violations += _run(Preloading, context, Preloading(SubagentFile(text, definition), skills))
    links = tuple([(found, real) for found, real in places if found != real])
    return CheckResult(agent.name, tuple(violations), tuple([real for _, real in places]), (), links)


@cached
def _check_definition(
    fs: Snapshot, site: Site, agent: Agent, definition: Definition, text: SkillText
) -> list[Violation]:
    return _run(SubagentFile, Context(fs, site, agent), SubagentFile(text, definition))


def check_strays(fs: Snapshot, site: Site, agent: Agent, folder: str, paths: Iterable[str]) -> Iterator[CheckResult]:
    context = Context(fs, site, agent)
    if violations := [violation for path in paths for violation in _run(Stray, context, Stray(path, folder))]:
        yield CheckResult(agent.name, tuple(violations))


def check_peers(fs: Snapshot, site: Site, peers: Peers) -> Iterator[CheckResult]:
    for agent in peers.loads:
        if violations := _run(Peers, Context(fs, site, agent), peers):
            yield CheckResult(agent.name, tuple(violations))


def check_touches(fs: Snapshot, site: Site, agent: Agent, touches: Iterable[Touched]) -> CheckResult:
    context = Context(fs, site, agent)
    return CheckResult(
        agent.name, tuple(violation for touched in touches for violation in _run(Touched, context, touched))
    )


def _issues(context: Context, issues: tuple[LoaderIssue, ...]) -> list[Violation]:
    return [violation for issue in issues for violation in _run(issue.kind, context, issue)] if issues else []


def _run(trigger: object, context: Context | SharedContext, subject: object) -> list[Violation]:
    violations = []
    only = context.site.only if isinstance(trigger, type) else None  # A verdict's rule may name more files to check.
    for rule, check in CHECKS.get(trigger, ()):
        if only is not None and rule.code not in only:
            continue
        try:
            for problem in check(context, subject):
                violations.append(Violation(rule, problem))
        except Exception as error:
            report_internal_error(f"the rule {rule.code}", error)
    return violations
