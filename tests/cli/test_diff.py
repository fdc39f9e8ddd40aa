import json
import os
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tests.support.command import agentreads
from tests.support.git import committed, git
from tests.support.schemas import validate_output
from tests.support.system import need_git
from tests.support.trees import Link, contents, skill, write

NO_CHANGE = "No change for Radian, cast, Claude Code, Codex or Gemini CLI.\n"
LINE = "x" * 63 + "\n"  # 16 tokens, and 512 of them fill Codex's budget.


@pytest.fixture
def root(tmp_path):
    return write(tmp_path / "my répo", {"./": ""})


def diff(cwd, *arguments):
    result = agentreads("diff", "HEAD", *arguments, cwd=cwd)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.partition("Checked for ")[0]


def changes(root, agent):
    output = json.loads(diff(root, "--agent", agent, "--format", "json"))
    validate_output("diff", output)
    return output["agents"][0]["changes"]


def brief(root, agent):
    return [(c["change"], c["kind"], c["name"] or Path(c["path"]).name) for c in changes(root, agent)]


def test_text_tells_what_each_agent_gains_and_loses(root):
    committed(root, {"AGENTS.md": "@old.md\n", "old.md": LINE})
    write(root, {"AGENTS.md": "@old.md\n@new.md\n", "new.md": LINE * 3, "pkg/GEMINI.md": LINE})
    (root / "old.md").unlink()
    assert diff(root / "pkg", "--agent=radian", "--agent=cast", "--agent=gemini").splitlines()[1:] == [
        "  lost    import old.md     -16 tokens  it does not exist",
        "  gained  import new.md     +48 tokens",
        "  changed file   AGENTS.md   +2 tokens",
        "",
        "cast: 2 tokens more at the root, about 4 in all",
        "  changed file   AGENTS.md  +2 tokens",
        "",
        "Gemini CLI: as many tokens as before at the root",
        "  gained  file   pkg/GEMINI.md  +16 tokens  when started in pkg",
    ]


def test_agents_that_fare_alike_share_a_heading(root):
    write(committed(root, {}), {"pkg/AGENTS.md": LINE})
    assert diff(root, "--agent=radian", "--agent=cast", "--agent=gemini").splitlines() == [
        "Radian and cast: as many tokens as before at the root",
        "  gained  file   pkg/AGENTS.md  +16 tokens  when started in pkg",
        "",
        "No change for Gemini CLI.",
    ]


def test_an_unchanged_tree_has_no_difference(root):
    files = {"AGENTS.md": "\ufeff@é/a.md\r\n", "CLAUDE.md": Link("AGENTS.md"), "é/a.md": b"\xff", "x\ty/GEMINI.md": "G"}
    files |= {f".agents/skills/{name}/SKILL.md": skill("twin", name) for name in "zamqb"}
    committed(root, {**files, ".claude/skills": Link("../.agents/skills"), "broken/AGENTS.md": Link("gone")})
    assert diff(root) == NO_CHANGE


def test_a_file_that_takes_anothers_place(root):
    write(committed(root, {"AGENTS.md": "Shared.\n"}), {"CLAUDE.md": "Ours.\n"})
    assert brief(root, "claude") == [("lost", "file", "AGENTS.md"), ("gained", "file", "CLAUDE.md")]
    assert changes(root, "claude")[0]["reason"] == "CLAUDE.md is read instead"
    assert brief(root, "codex") == []


def test_an_edit_of_the_same_length_is_a_change(root):
    write(committed(root, {"AGENTS.md": "Use npm.\n"}), {"AGENTS.md": "Use bun.\n"})
    assert brief(root, "cast") == [("changed", "file", "AGENTS.md")]


def test_a_rule_that_waits_for_a_touch_counts_too(root):
    write(committed(root, {}), {".claude/rules/a.md": "---\npaths: src/**\n---\n" + LINE})
    [change] = changes(root, "claude")
    assert (change["change"], change["reason"]) == ("gained", "it waits until a matching file is touched")


def test_skills_gained_lost_and_described_anew(root):
    committed(root, {f".agents/skills/{name}/SKILL.md": skill(name) for name in "abc"})
    edits = {"a": skill("a", ""), "b": skill("b", "Does another thing."), "c": skill("c", body="New."), "d": skill("d")}
    write(root, {f".agents/skills/{name}/SKILL.md": text for name, text in edits.items()})
    assert brief(root, "radian") == [("lost", "skill", "a"), ("gained", "skill", "d"), ("changed", "skill", "b")]
    assert changes(root, "radian")[0]["reason"] == "it has no description"


def test_text_newly_cut_and_no_longer_cut(root):
    write(committed(root, {"AGENTS.md": LINE * 500}), {"AGENTS.md": LINE * 528})
    [change] = changes(root, "codex")
    assert (change["change"], change["cut"]) == ("cut", {"before": 0, "after": 1024, "line": 513})
    assert change["tokens"] == {"before": 8000, "after": 8192}
    assert "1 KiB cut from line 513" in diff(root)
    write(committed(root, {}), {"AGENTS.md": LINE})
    assert "no longer cut" in diff(root)


def test_a_cut_falls_on_the_imports_that_did_not_change(root):
    committed(root, {"AGENTS.md": "@a.md @b.md @c.md", "a.md": LINE, "b.md": LINE * 100, "c.md": LINE})
    write(root, {"a.md": LINE * 1000})
    found = brief(root, "radian")
    assert found[0] == ("lost", "import", "c.md")
    assert {("cut", "import", "b.md"), ("changed", "import", "a.md")} < set(found)


def test_imports_that_multiply_are_summed_and_not_built(root):
    files = {f"{name}.md": f"@{below}.md " * 200 for name, below in zip(("GEMINI", *"abc"), "abcd", strict=True)}
    write(committed(root, {**files, "d.md": LINE}), {"d.md": LINE * 2})
    [change] = changes(root, "gemini")
    assert change["tokens"]["after"] - change["tokens"]["before"] == 16 * 200**4


def test_a_root_change_is_told_once_and_a_long_list_is_cut(root):
    packages = [f"p{number}/AGENTS.md" for number in range(60)]
    write(committed(root, {"AGENTS.md": LINE, **dict.fromkeys(packages, LINE)}), {"AGENTS.md": LINE * 2})
    [change] = changes(root, "codex")
    assert (change["cwd"], change["launches"]) == (str(root), 61)
    write(root, {"AGENTS.md": LINE * 512})
    lines = diff(root, "--agent", "codex").splitlines()
    assert (len(lines), lines[-1]) == (27, "  and 36 more: 35 lost and 1 changed")
    assert len(changes(root, "codex")) == 61


def test_a_folder_that_comes_or_goes_changes_only_its_own_files(root):
    files = {"CLAUDE.md": "@a.md\n", "AGENTS.md": "@a.md\n", "GEMINI.md": "@a.md\n", "a.md": LINE}
    committed(root, {**files, ".agents/skills/a/SKILL.md": skill("a"), "old/deep/AGENTS.md": LINE})
    (root / "old").rename(root / "new")
    for agent in json.loads(diff(root, "--format", "json"))["agents"]:
        expected = [] if agent["agent"] in ("claude", "gemini") else [("lost", "old"), ("gained", "new")]
        assert [(c["change"], Path(c["path"]).parts[-3]) for c in agent["changes"]] == expected


def test_what_no_commit_holds_is_no_difference(root, tmp_path):
    library = committed(tmp_path / "library", {"rules.md": LINE})
    git(committed(root, {}), "submodule", "add", library, "library")
    committed(root, {".gitignore": "*.local.md\nbuild/\n", "CLAUDE.md": "@library/rules.md @build/made.md\n"})
    write(root, {"CLAUDE.local.md": LINE, "build/made.md": LINE, "new/CLAUDE.local.md": LINE})
    assert diff(root) == NO_CHANGE
    git(root, "add", "--force", "CLAUDE.local.md")
    assert brief(root, "claude") == [("gained", "file", "CLAUDE.local.md")]


@pytest.mark.parametrize("option", ["--config=core.autocrlf=true", "--config=core.symlinks=false", "--sparse"])
def test_the_way_of_checking_out_is_no_difference(root, tmp_path, option):
    committed(root, {"AGENTS.md": LINE * 9, "CLAUDE.md": Link("AGENTS.md"), "pkg/AGENTS.md": LINE})
    git(tmp_path, "clone", option, root, "clone")
    assert diff(tmp_path / "clone") == NO_CHANGE


def test_a_linked_worktree(root, tmp_path):
    git(committed(root, {"AGENTS.md": LINE}), "worktree", "add", tmp_path / "linked")
    assert brief(write(tmp_path / "linked", {"AGENTS.md": "New.\n"}), "cast") == [("changed", "file", "AGENTS.md")]


def test_it_changes_nothing_and_runs_no_hook_or_filter(root):
    committed(root, {"AGENTS.md": LINE, ".gitattributes": "*.md filter=mark diff=mark\n"})
    mark = write(root, {".git/mark": "#!/bin/sh\ntouch marked\ncat\n", "AGENTS.md": LINE * 2}) / ".git/mark"
    mark.chmod(0o755)
    for key in ("filter.mark.smudge", "filter.mark.clean", "diff.mark.textconv", "core.fsmonitor"):
        git(root, "config", key, ".git/mark")
    write(root, {f".git/hooks/{hook}": Link("../mark") for hook in ("post-checkout", "post-index-change")})
    before = contents(root)
    assert "+16 tokens" in diff(root)
    assert contents(root) == before


def test_users_text_stays_text_in_markdown(root):
    names = ["a|b", "a\\|b", "`c``", "<img src=x>", "[d](e) @team #1", "**f** www.example.com", "g\n# h"]
    write(committed(root, {}), {f"{name}/AGENTS.md": LINE for name in names})
    tokens = MarkdownIt().enable("table").parse(diff(root, "--agent", "cast", "--format", "markdown"))
    assert sum(token.type == "td_open" for token in tokens) == 4 * len(names)
    start = next(index for index, token in enumerate(tokens) if token.type == "tbody_open")
    inline = [child for token in tokens[start:] for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    assert not set("".join(child.content for child in inline if child.type == "text")) & set("@#<[*`|./")
    assert "`c``/AGENTS.md" in [child.content for child in inline]


def refusal(cwd, *arguments, **options):
    result = agentreads("diff", *arguments, cwd=cwd, **options)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line


@pytest.mark.parametrize("revision", ["nowhere", "HEAD~5", "^HEAD", "HEAD:AGENTS.md", "--all", ""])
def test_a_bad_revision(root, revision):
    said = refusal(committed(root, {"AGENTS.md": LINE}), "--", revision)
    assert said == f"agentreads: {revision}: no such commit in this repository"


def test_no_repository_a_broken_one_and_no_git(root):
    assert "needs a git repository" in refusal(root, "HEAD")
    need_git()
    assert "not a git repository" in refusal(write(root, {".git/HEAD": ""}), "HEAD")
    assert "needs git" in refusal(root, "HEAD", env={**os.environ, "PATH": str(root)})


def test_a_clone_that_lacks_the_revision_says_so_and_fetches_nothing(root, tmp_path):
    committed(committed(root, {"AGENTS.md": "Old.\n"}), {"AGENTS.md": "New.\n"})
    git(root, "config", "uploadpack.allowFilter", "true")
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    assert "The clone is shallow" in refusal(tmp_path / "shallow", "HEAD~1")
    git(tmp_path, "clone", "--filter=blob:none", root.as_uri(), "partial")
    assert "lacks AGENTS.md" in refusal(tmp_path / "partial", "HEAD~1")
