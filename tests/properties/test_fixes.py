"""What a fix promises, over generated trees."""

import os
import re
import tempfile
from collections import Counter
from contextlib import contextmanager

from hypothesis import assume, example, given
from hypothesis import strategies as st

from agentreads.agents import AGENTS, BY_NAME
from agentreads.analysis.check import Target, check, project_at
from agentreads.analysis.fix_rounds import JUST_VACATED, FixOptions, applied, fix
from agentreads.analysis.projects.hosts import repository_alone
from agentreads.cli.check.writing import write as write_fixed
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft, source_of
from agentreads.files.paths import relative
from agentreads.files.snapshot import Snapshot
from agentreads.files.splice import spliced
from agentreads.model.launch import Launch
from agentreads.model.load import FileOutcome
from agentreads.model.skill import SkillStatus
from agentreads.syntax.frontmatter import Frontmatter
from agentreads.text.spans import BOM, Edit, Span, apply_edits
from tests.properties.effort import tried
from tests.support.in_process import nothing_logged
from tests.support.trees import REPOSITORY, Link, contents, write

PATHS = ("a.md", "docs/b.md", "b.md", "../a.md", "/docs/b.md", "docs/bb.md", "gone.md", "docs", "link.md", "_c.md")
PATHS += ("AGENTS.md", "CLAUDE.md", "../../out.md", "~/a.md", "docs/é.md", "alice", "types/node")
FORMS = ("@{}", "@{}", "See @{} first", "See @{}.", "- @{}, é", "(@{})", "**@{}**", "`@{}`", "@{}。日本", "> @{}:")
PROSE = ("", "", "# Café 😀", "Plain words.", "```", "~~~", "A `stray", "Run `make`.", "---", "<!-- x -->", "    code")
LINES = st.one_of(st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(PATHS)), st.sampled_from(PROSE))
BODIES = st.one_of(st.lists(LINES, max_size=5).map("\n".join), st.sampled_from(("a.md", "[Rules](AGENTS.md)")))

NAMES = ("name: one", "name: two", "name: My Skill", "name:", "Name: one", "name: Two # é", 'name: "one"', "")
DESCRIPTIONS = ("Does é.", "Use it: often", "Fix issue #12", "", "\n  Next line.", ">\n  One.\n\n  Two.", '"a\\"b"')
DESCRIPTIONS += ('Say "it\'s": so', "[a, b]", "A\x07bell", "Long one. " * 110, "One\ntwo", "a --- b", "Done.  # why")
OTHER_FIELDS = ("allowed-tools: Read", "allowed_tools: Read", "disable-model-invocation: yes", "# A comment")
OTHER_FIELDS += ("tags:\n- a\n- b", "metadata:\n\tkey: value", "argument-hint: [a] [b]", "descripton: Typo.")
LAYOUTS = ("---\n{}\n---\n{}",) * 5 + ("\n---\n{}\n---\n{}", "# Top\n---\n{}\n---\n{}", "---\n{}\n\n{}", "{1}")
SKILL_BODIES = ("Do é.", "# Title\n\nFirst words.", "[x](docs/b.md)", "[x](SKIL.md)", "[x](../../a.md)", "")


@st.composite
def skills(draw):
    description = draw(st.one_of(st.none(), *[st.sampled_from(DESCRIPTIONS)] * 4))
    fields = [draw(st.sampled_from(NAMES)), description is not None and f"description: {description}"]
    fields += draw(st.lists(st.sampled_from(OTHER_FIELDS), max_size=2, unique=True))
    return draw(st.sampled_from(LAYOUTS)).format("\n".join(filter(None, fields)), draw(st.sampled_from(SKILL_BODIES)))


SCOPES = ("globs: src/**", "paths: ./src/**", "paths:\n  - **/*.ts", "paths: src/**", "Prose é.")
RULE_FILES = st.builds("{}---\n{}\n---\n{}".format, st.sampled_from(("", "", "\n")), st.sampled_from(SCOPES), BODIES)


def saved(texts):
    """As editors save them: with either line end, a BOM or none, and a last line end or none."""

    def encoded(text, line_end, bom, last):
        return (bom + (text + last).replace("\n", line_end)).encode()

    choices = (("\n", "\r\n"), ("", "", "", BOM), ("\n", "\n", ""))
    return st.builds(encoded, texts, *map(st.sampled_from, choices))


def some(names, texts, most):
    return st.dictionaries(st.sampled_from(names), saved(texts), max_size=most)


CONTEXT_FILES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".claude/CLAUDE.md", "docs/AGENTS.md", "claude.md")
SKILL_FILES = [
    f"{root}/skills/{name}/SKILL.md" for root in (".agents", ".claude", ".gemini") for name in ("one", "two")
]
SKILL_FILES += ["skills/one/SKILL.md", ".agents/skills/My_3/SKILL.md", ".claude/skills/four/skill.md"]
ALWAYS = {**REPOSITORY, "a.md": "A\n", "docs/b.md": "B\n", "_c.md": "C\n", "docs/é.md": "É\n"}
ALWAYS["link.md"] = Link("docs/b.md")
LINKS = ({}, {}, {"CLAUDE.md": Link("AGENTS.md")}, {"docs/GEMINI.md": Link("../AGENTS.md")})
LINKS += ({".codex/skills/one": Link("../../.agents/skills/one")},)
TREES = st.tuples(
    some(CONTEXT_FILES, BODIES, 3),
    some(("a.md", "docs/b.md"), BODIES, 2),
    some(SKILL_FILES, skills(), 3),
    some((".claude/rules/r.md",), RULE_FILES, 1),
    st.sampled_from(LINKS),
).map(lambda parts: {name: content for part in (ALWAYS, *parts) for name, content in part.items()})
# With all of them named, no finding is lowered, and each keeps its fixes.
FLAGS = st.sampled_from((Settings(), Settings(agents=tuple(BY_NAME))))


RENAMING = ("skill-name-invalid", "skill-name-duplicate", "skill-not-portable")
ARRIVING = (FileOutcome.LOADED, FileOutcome.ON_DEMAND, FileOutcome.ALREADY_LOADED)
OFFERED = (SkillStatus.LISTED, SkillStatus.NAME_ONLY, SkillStatus.HIDDEN)


@contextmanager
def project(files):
    with tempfile.TemporaryDirectory() as folder, nothing_logged():
        yield str(write(folder, files))


def received(fs, root, offered=OFFERED):
    """Each file that an agent gets, or gets on demand, and each skill that it lists or lets the user run."""
    found = set()
    docs = os.path.join(root, "docs")
    for cwd in (root, docs) if fs.present(docs, ("AGENTS.md", "GEMINI.md")) else (root,):  # The launches of `check`.
        for agent in AGENTS:
            load = agent.load(fs, Launch(cwd, repository_alone(root)))
            files = [file for file in load.files if file.outcome in ARRIVING]
            paths = [file.real for file in files]
            paths += [below.source.path for file in files if file.document for below, _ in file.document.tree()]
            paths += [s.reading.source.path for s in load.skills.skills if s.reading and s.status in offered]
            found |= {(agent.name, relative(cwd, root), path) for path in paths}
    return found


def promised(root, flags):
    """What the agents that are checked for get now. Some are left out where they have left no trace."""
    names = {agent.name for agent in project_at(Snapshot(), root, flags).agents}
    return {each for each in received(Snapshot(), root) if each[0] in names}


def may_shadow(finding, each):
    """A fixed skill may turn out to have another's name, which makes the fix unsafe. A name that we choose must not."""
    return not each.is_safe and (each.is_certain or finding.code not in RENAMING)


def lost(before, draft, root, *, may_shadow):
    """A file that is left with no text, or with only a scope, has nothing to lose."""
    after = received(draft, root, (*OFFERED, SkillStatus.SHADOWED) if may_shadow else OFFERED)
    wanted = {(agent, cwd, draft.destination(path)) for agent, cwd, path in before}
    gone = {(agent, cwd, path) for agent, cwd, path in wanted - after if has_body(draft.text(path), agent)}
    # Of two copies, a later fix may change only one.
    for text_of in (draft.text, lambda path: Snapshot().text(draft.origin(path) or path)):
        kept = {(agent, cwd, line) for agent, cwd, path in after for line in own_lines(text_of(path))}
        gone = {each for each in gone if any((*each[:2], line) not in kept for line in own_lines(text_of(each[2])))}
    return gone


def own_lines(text):
    """A line that arrives from another file is as good. What an import brings is a file of its own."""
    return [line for line in text.removeprefix(BOM).splitlines() if re.search(r"\w", re.sub(r"@\S+", "", line))]


def has_body(text, agent):
    """Claude Code strips comments, so a body of nothing else never reached it."""
    body = text[Frontmatter(text).body_start :]
    body = re.sub(r"(?m)^<!--.*-->", "", body) if agent == "claude" else body
    return bool(body.strip() or Frontmatter(text).field("description"))


def each_fix(root, flags):
    start = Draft({})
    for finding in check(start, [Target(root)], flags).findings:
        for each in finding.fixes:
            yield finding, each, applied(start, [each])


def shifted(offset, edits):
    return offset + sum(len(e.text) - (e.span.end - e.span.start) for e in edits if e.span.end < offset)


@tried(40)
@given(TREES, FLAGS)
def test_a_fix_removes_its_finding(files, flags):
    with project(files) as root:
        for finding, each, draft in each_fix(root, flags):
            start = shifted(finding.span.start, [edit for edit in each.edits if edit.path == finding.path])
            same = (draft.destination(finding.path), finding.code, finding.message)
            again = [f for f in check(draft, [Target(root)], flags).findings if (f.path, f.code, f.message) == same]
            if again:  # It may have a twin, which now stands in its place.
                twins = Counter((f.path, f.code, f.message) for f in check(Snapshot(), [Target(root)], flags).findings)
                assert len(again) < twins[same] or all(abs(f.span.start - start) > 1 for f in again), (finding, each)


# Gemini CLI tells these apart only because the tab makes it read the first one's comment as a part of the name.
NAMESAKES = {
    ".agents/skills/one/SKILL.md": "---\nname: Two # é\ndescription: One.\nmetadata:\n\tkey: value\n---\nDo.\n",
    ".agents/skills/two/SKILL.md": "---\nname: Two # é\ndescription: Two.\n---\nDo.\n",
}


@tried(40)
@given(TREES, FLAGS)
@example(ALWAYS | NAMESAKES, Settings())
def test_a_fix_takes_nothing_from_any_agent(files, flags):
    with project(files) as root:
        before = promised(root, flags)
        for finding, each, draft in each_fix(root, flags):
            assert not lost(before, draft, root, may_shadow=may_shadow(finding, each)), (finding, each)


@tried(40)
@given(TREES, FLAGS, st.booleans())
def test_all_fixes_together_leave_nothing_to_fix_and_every_other_byte_alone(files, flags, unsafe):
    with project(files) as root:
        targets, wishes = [Target(root)], FixOptions(unsafe, hints=True)
        old, before = contents(root), promised(root, flags)
        fixed = fix(Draft({}), targets, flags, wishes)
        assert set(fixed.refused.values()) <= {JUST_VACATED}
        assert not lost(before, fixed.draft, root, may_shadow=unsafe)
        assert not any(written.failure for written in write_fixed(fixed))
        assume(not fixed.refused)  # That takes a second run, as test_fix_choices.py shows.

        again = fix(Draft({}), targets, flags, wishes)
        assert (again.originals, again.created, again.draft.links, again.draft.moves) == ({}, {}, {}, ())
        assert not [each for finding in again.before.findings for each in finding.fixes if each.is_safe or unsafe]

        new = contents(root)
        assert len(new) == len(old) + len(fixed.created) + len(fixed.draft.links)
        for name, was in old.items():
            path = os.path.join(root, *name.split("/"))
            now = new[relative(fixed.draft.destination(path), root)]
            if path in fixed.originals:
                assert_same_form(name, was, now)
                assert unsafe or not letters(was) - letters(now)
            else:
                assert now == was


def assert_same_form(name, was, now):
    assert now.count(BOM.encode()) == now.startswith(BOM.encode()) <= was.startswith(BOM.encode())
    assert name.lower().endswith("skill.md") or now.startswith(BOM.encode()) == was.startswith(BOM.encode())
    assert set(re.findall(rb"\r\n|[\r\n]", now)) <= (set(re.findall(rb"\r\n|[\r\n]", was)) or {b"\n"})


def letters(data):
    """Those past ASCII. No safe fix has a reason to drop one."""
    return Counter(character for character in data.decode().removeprefix(BOM) if not character.isascii())


PIECES = (
    b"a",
    b"\r\n",
    b"\xef\xbb\xbf",
    b"\xef\xbf\xbd",
    "é😀".encode(),
    b"\xe9",
    b"\xf0\x9f",
    b"\xed\xa0\x80",
    b"\x80",
)
BYTES = st.one_of(st.lists(st.sampled_from(PIECES)).map(b"".join), st.binary())


@tried(200)
@given(BYTES, st.data())
def test_edits_change_only_their_own_bytes_in_any_file(data, choose):
    source = source_of("a.md", data)
    start, end = sorted(choose.draw(st.integers(0, len(source.text))) for _ in range(2))
    wrap = Edit("a.md", Span(start, end), f"«[{source.text[start:end]}]»")
    result = spliced(source, [wrap])
    assert result.decode("utf-8", "replace") == apply_edits(source.text, [wrap])
    assert result.replace("«[".encode(), b"").replace("]»".encode(), b"") == data
