"""What a move rewrites, and what it names instead."""

import pytest

from agentreads.analysis.workspace import Workspace
from agentreads.features.renaming.move_warning import move_warning
from agentreads.features.renaming.moves import plan_moves, tried
from agentreads.model.finding import Move
from agentreads.text.spans import apply_edits
from tests.support.trees import Link, skill, write

OLD, NEW = ".claude/skills/old", ".claude/skills/new"
SKILL = f"{OLD}/SKILL.md"
TREE = {SKILL: skill("old"), f"{OLD}/run.sh": "", "docs/a.md": "A\n", "CLAUDE.md": "Rules.\n"}


@pytest.fixture
def move(repo, home):
    """The texts that change, and the message."""

    def planned(files, old, new):
        workspace = Workspace()
        workspace.folders = [str(write(repo, {**TREE, **files}))]
        plan = plan_moves(workspace, [Move(str(repo / old), str(repo / new))])
        plan = tried(workspace, plan)
        edits = {name: [edit for edit in plan.edits if edit.path == str(repo / name)] for name in files}
        texts = {name: apply_edits(files[name], own) for name, own in edits.items() if own}
        return texts, move_warning(workspace, plan)

    return planned


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (SKILL, skill("old", body=f"```sh\nbash {OLD}/run.sh > {OLD}/log.txt\n```\nOr `./{OLD}/run.sh -v`.\n")),
        (SKILL, f"---\nname: old\ndescription: Runs.\nallowed-tools: Bash(bash {OLD}/run.sh:*), Read({OLD}/**)\n---\n"),
        (SKILL, skill("old", body=f'!`"$CLAUDE_PROJECT_DIR"/{OLD}/run.sh`, `${{CLAUDE_SKILL_DIR}}/run.sh`\r\n')),
        (f"{OLD}/references/more.md", f"Run {OLD}/run.sh. See [it](/{OLD}/run.sh) and [it](../run.sh).\n"),
        (".claude/commands/go.md", f"@{SKILL} [it]({OLD}/run.sh) [it](../skills/old/run.sh)\n"),
        (".claude/agents/helper.md", f"Run `{OLD}/run.sh`.\n"),
        ("web/AGENTS.md", f"Run `{OLD}/run.sh` or `../{OLD}/run.sh`.\n"),
    ],
)
def test_paths_into_a_renamed_skill_follow(move, name, text):
    assert move({name: text}, OLD, NEW) == ({name: text.replace("old", "new")}, "")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".claude/commands/go.md", "Read @docs/a.md and @../../docs/a.md, then [it](/docs/a.md).\n"),
        (f"{OLD}/reference.md", "[it](../../../docs/a.md) @../../../docs/a.md\n"),
        (".claude/rules/r.md", '---\npaths:\n  - "docs/**/*.md"\n  - docs/a.md\n---\nSee `docs/a.md`.\n'),
    ],
)
def test_paths_to_a_moved_file_follow(move, name, text):
    assert move({name: text}, "docs/a.md", "docs/b.md") == ({name: text.replace("a.md", "b.md")}, "")


@pytest.mark.parametrize(
    "text",
    [
        f"`~/{OLD}/run.sh`",
        f"`{OLD}er/run.sh`",
        f"https://a.test/{OLD}/run.sh",
        f"`x/{OLD}/run.sh`",
        "the old way, a/old",
    ],
)
def test_what_only_looks_alike_is_neither_rewritten_nor_named(move, text):
    assert move({"CLAUDE.md": text, "README.md": text}, OLD, NEW) == ({}, "")


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({".claude/settings.json": f'{{\n"permissions": {{"allow": ["Bash({OLD}/run.sh)"]}}}}'}, "settings.json:2"),
        ({".claude/settings.json": '{"permissions": {"allow": ["Skill(old)"]}}'}, "settings.json:1"),
        ({".claude-plugin/plugin.json": f'{{"skills": ["./{OLD}"]}}'}, ".claude-plugin/plugin.json:1"),
        ({f"{OLD}/run.sh": f"cat {SKILL}\n"}, f"{NEW}/run.sh:1"),
        ({"README.md": f"\n[it]({SKILL})\n"}, "README.md:2"),
        ({"CLAUDE.md": "Type /old first.\n"}, "CLAUDE.md:1"),
        ({"CLAUDE.md": f"`$TOP/{OLD}/run.sh`\n"}, "CLAUDE.md:1"),
        ({"CLAUDE.md": f"caf\xe9 @{SKILL}\n".encode("latin-1")}, "CLAUDE.md:1"),
        ({"bin/go": Link(f"../{OLD}/run.sh"), "go": Link("bin/go"), "a": Link("docs")}, "links bin/go and go,"),
    ],
)
def test_what_is_left_is_named(move, files, named):
    texts, message = move(files, OLD, NEW)
    assert not texts
    assert named in message


def test_a_path_that_two_folders_have_is_named_and_not_rewritten(move):
    texts, message = move({"web/AGENTS.md": "`docs/a.md`\n", "web/docs/a.md": ""}, "docs/a.md", "docs/b.md")
    assert not texts
    assert "web/AGENTS.md:1" in message


def test_a_name_that_a_shell_would_split_is_named_and_not_written(move):
    texts, message = move({"CLAUDE.md": "`cat docs/a.md`\n"}, "docs/a.md", "docs/a b.md")
    assert not texts
    assert "CLAUDE.md:1" in message


def test_a_relative_link_breaks_when_it_moves_itself(move):
    files = {f"{OLD}/near": Link("run.sh"), f"{OLD}/far": Link("../../../docs/a.md")}
    assert "link .claude/old/far," in move(files, OLD, ".claude/old")[1]


def test_a_move_among_ordinary_files_is_silent(move):
    assert move({"README.md": "[a](docs/a.md)\n"}, "docs/a.md", "docs/b.md") == ({}, "")


@pytest.mark.parametrize(
    ("files", "old", "new", "said"),
    [
        ({}, "CLAUDE.md", "notes.md", "Claude Code would lose"),
        ({}, OLD, "parked/old", "Claude Code would lose"),
        ({"AGENTS.md": "Ours.\n"}, "docs/a.md", "AGENTS.override.md", "would lose AGENTS.md"),
        ({".claude/skills/b/SKILL.md": skill("new")}, OLD, NEW, 'two skills the name "new"'),
        ({".gitignore": "mine.md\n", "mine.md": "M", "CLAUDE.md": "@mine.md\n"}, "mine.md", "ours.md", "show git"),
    ],
)
def test_what_the_agents_lose_is_told(move, files, old, new, said):
    assert said in move(files, old, new)[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [("docs", "ai/docs"), ("docs/a.md", "b.md"), ("web", "apps/site")],
)
def test_a_move_that_loses_nothing_is_silent(move, old, new):
    files = {
        "CLAUDE.md": "@docs/a.md\n",
        "web/AGENTS.md": "Web. @../docs/a.md\n",
        "web/.claude/skills/w/SKILL.md": skill("w"),
    }
    assert move(files, old, new)[1] == ""
