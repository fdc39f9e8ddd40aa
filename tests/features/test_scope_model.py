"""The parts of the model that the agents which choose files by pattern share."""

import pytest

from agentreads.agents.claude.activation import activation
from agentreads.analysis.check import Target, check
from agentreads.analysis.projects.project import agents_in_use
from agentreads.config.settings import Settings
from agentreads.features.fixes.suppressing import suppressing
from agentreads.files.snapshot import Snapshot
from agentreads.loading.scopes import matching_files
from agentreads.syntax.data import DataError, read_jsonc
from agentreads.text.spans import apply_edits
from tests.support.trees import write


def checked(repo, files):
    fs = Snapshot()
    return fs, check(fs, [Target(str(write(repo, files)))], Settings())


def scope_of(fs, repo):
    return activation(fs, fs.source(str(repo / "rule.md")), str(repo)).scope


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ('"*.{js,TS}"', ["b.js", "src/a.ts", ".github/c.js"]),
        ("src", ["src/a.ts", "src/é/d.py"]),
        ('["*.js", "!b.js"]', [".github/c.js"]),
        ('"src/[a-c].ts"', ["src/a.ts"]),
        ("src/É/**", ["src/é/d.py"]),
        ("dist/**", []),
    ],
)
def test_the_files_that_a_scope_matches(repo, paths, expected):
    names = ("src/a.ts", "b.js", ".github/c.js", "src/é/d.py", "dist/e.js", "src/f.gen.ts", "node_modules/g.js")
    write(repo, dict.fromkeys(names, "") | {".gitignore": "dist\n*.gen.ts\n", "rule.md": f"---\npaths: {paths}\n---\n"})
    fs = Snapshot()
    assert matching_files(fs, str(repo), scope_of(fs, repo)) == tuple(str(repo / name) for name in expected)


def test_each_glob_has_its_own_place(repo):
    text = "---\npaths:\n  - lib/src # and src\n  - src\n---\n"
    write(repo, {"rule.md": text})
    assert [glob.span.start for glob in scope_of(Snapshot(), repo).globs] == [text.index("lib"), text.rindex("src")]


@pytest.mark.parametrize(
    ("names", "is_in_use"), [(["config.yaml", "styleguide.md"], False), (["config.yaml", "settings.json"], True)]
)
def test_a_review_bot_is_not_gemini_cli(repo, names, is_in_use):
    fs, report = checked(repo, {f".gemini/{name}": "" for name in names})
    assert ("gemini" in agents_in_use(fs, report.projects[0])) == is_in_use


@pytest.mark.parametrize(
    ("text", "expected"), [('{"a": [1, /* b */ ], "c": ",]//",\r\n}', {"a": [1], "c": ",]//"}), ("// a", {})]
)
def test_jsonc(text, expected):
    assert read_jsonc(text) == expected
    assert isinstance(read_jsonc('{"a": [,]}'), DataError)


def test_ignore_here_writes_a_comment_that_the_format_allows(repo):
    path, text = ".gemini/settings.json", '{\n  "contextFileName": "A.md"\n}\n'
    fs, report = checked(repo, {path: text, ".claude/settings.json": "{,}"})
    in_json, in_jsonc = (suppressing(fs, report.projects[0], finding) for finding in report.findings)
    assert in_json is None
    assert in_jsonc.title == "Ignore agent-config-invalid here"
    silenced = apply_edits(text, in_jsonc.edits)
    assert silenced.splitlines()[1] == "  // agentreads-ignore agent-config-invalid"
    assert checked(repo, {path: silenced, ".claude/settings.json": "{}"})[1].findings == []
