"""The main files and the rules of one folder."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.agents.copilot import CLAUDE_RULES, INSTRUCTIONS, vscode
from agentreads.agents.copilot.frontmatter import read_header
from agentreads.agents.copilot.globs import APPLY_TO
from agentreads.agents.copilot.imports import expanded, literal
from agentreads.agents.copilot.issues import RuleFile, rule_issues
from agentreads.files.disk import Kind
from agentreads.files.memo import cached
from agentreads.files.paths import child, name_of
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.candidates import unreadable
from agentreads.loading.scopes import placed_globs
from agentreads.model.activation import ALWAYS, Activation, Scope, Trigger
from agentreads.model.load import ContextFile, FileOutcome
from agentreads.syntax.frontmatter import Frontmatter

OWN_SUFFIX = ".instructions.md"
IN_A_RULE = "a rule"

_MAX_RULE_DEPTH = 100


@cached
def find(fs: Snapshot, folder: str, relative: str) -> str | None:
    """The file's name matches in any case, the exact spelling first."""
    above, _, name = relative.rpartition("/")
    if above and not fs.present(folder, (above,)):
        return None
    folder = child(folder, above) if above else folder
    if not fs.present(folder, (name,)):
        wanted = name.lower()
        name = min((other for other in fs.names(folder) if other.lower() == wanted), default="")
    return child(folder, name) if name else None


@cached
def main_file(fs: Snapshot, path: str, boundary: str, is_on_touch: bool) -> ContextFile:
    source = fs.source(path)
    if source is None:
        return unreadable(fs, path)
    if name_of(path).lower() == "gemini.md":
        document = literal(path, source, name_of(path))
    else:
        document = expanded(fs, source.path if is_on_touch else path, source, boundary)
    remark = vscode.on_main_file(path, document, is_nested=is_on_touch)
    return ContextFile(path, source.path, FileOutcome.LOADED, document, is_on_touch=is_on_touch, remark=remark)


@cached
def project_rules(fs: Snapshot, folder: str, root: str) -> tuple[ContextFile, ...]:
    present = fs.present(folder, (".github", ".claude"))
    kinds = [
        kind for kind in ((INSTRUCTIONS, OWN_SUFFIX), (CLAUDE_RULES, ".md")) if kind[0].partition("/")[0] in present
    ]
    return tuple([rule for name, suffix in kinds for rule in rules(fs, child(folder, name), suffix, folder, root)])


@cached
def rules(fs: Snapshot, top: str, suffix: str, holder: str, root: str) -> tuple[ContextFile, ...]:
    """Those with globs wait."""
    files = []
    for path in _rule_paths(fs, top, suffix, 0):
        source = fs.source(path)
        files.append(
            _rule(fs, path, RuleFile(source, suffix == OWN_SUFFIX, holder, root)) if source else unreadable(fs, path)
        )
    return tuple(files)


def _rule_paths(fs: Snapshot, folder: str, suffix: str, depth: int) -> Iterator[str]:
    for name, kind in sorted(fs.names(folder).items()):
        if name.startswith("."):
            continue
        if kind is Kind.FOLDER and depth < _MAX_RULE_DEPTH:
            yield from _rule_paths(fs, child(folder, name), suffix, depth + 1)
        elif name.lower().endswith(suffix):
            yield child(folder, name)


def _rule(fs: Snapshot, path: str, rule: RuleFile) -> ContextFile:
    source = rule.source
    header = source.parsed(read_header)
    activation = _activation(source, rule.root)
    issues, remark = rule_issues(fs, rule, activation.scope), vscode.on_rule(rule)
    if header.excluded_as:
        reason = f"`excludeAgent` names {header.excluded_as}"
        return ContextFile(path, source.path, FileOutcome.EXCLUDED, reason=reason, issues=issues, remark=remark)
    outcome = FileOutcome.ON_DEMAND if activation.scope else FileOutcome.LOADED
    document = literal(path, source, IN_A_RULE)
    return ContextFile(path, source.path, outcome, document, issues=issues, activation=activation, remark=remark)


def _activation(source: Source, root: str) -> Activation:
    header = source.parsed(read_header)
    if header.inner is None or not header.is_scoped:
        return ALWAYS
    field = next((field for field in source.parsed(Frontmatter).fields if field.key == header.key), None)
    places = (field.value_span, field.key_span) if field else (header.inner, header.inner)
    scope = Scope(source.path, placed_globs(source.text, header.globs, *places), APPLY_TO, (root,))
    return Activation(Trigger.GLOBS, scope, header.description)
