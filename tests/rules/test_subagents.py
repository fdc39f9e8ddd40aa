"""subagent-invalid and subagent-tools-ignored, with their fixes."""

import pytest

from tests.support.trees import Link

PATH = ".claude/agents/r.md"
INVALID, TOOLS = "subagent-invalid", "subagent-tools-ignored"
HEAD = "name: r\ndescription: Reviews code.\n"


def agent(fields=HEAD):
    return f"---\n{fields}---\nReview it.\n"


# The text, the code, a part of the message, the text after the fix, and whether that is safe.
FIXED = [
    ("Review it.\n", INVALID, "no frontmatter", '---\nname: r\ndescription: "Review it."\n---\n\nReview it.\n', False),
    ("\n" + agent(), INVALID, "first line", agent(), True),
    (agent("description: Reviews code.\n"), INVALID, "no `name`", agent(), True),
    (agent("Name: r\ndescription: Reviews code.\n"), INVALID, "no `name`", agent(), True),
    (agent("name: 12\ndescription: D\n"), INVALID, "not text", agent('name: "12"\ndescription: D\n'), True),
    (agent("name: a:b\ndescription: D\n"), INVALID, "colon", agent("name: a-b\ndescription: D\n"), False),
    (agent("name: r\n"), INVALID, "no `description`", agent('name: r\ndescription: "Review it."\n'), False),
    (agent("name: r\nwhen_to_use: Reviews code.\n"), INVALID, "no `description`", agent(), False),
    (agent(HEAD + "hooks: [] # none\n"), INVALID, "`hooks`", agent(HEAD + "hooks: {} # none\n"), True),
    (
        agent("name: r\ndescription: Use when: x\n  and more\ntools: Read\n"),
        *(INVALID, "mistake", agent('name: r\ndescription: "Use when: x and more"\ntools: Read\n'), True),
    ),
    (
        agent('name: r\ndescription: Use it.\n\nExamples:\n- <example>\n  user: "hi"\n</example>\nmodel: opus\n'),
        *(INVALID, "does not parse"),
        agent(
            'name: r\ndescription: |-\n  Use it.\n\n  Examples:\n  - <example>\n    user: "hi"\n  </example>\n'
            "model: opus\n"
        ),
        False,
    ),
    (
        agent("name: r\ndescription: Fix issue #12\n"),
        *(INVALID, "starts a comment", agent('name: r\ndescription: "Fix issue #12"\n'), True),
    ),
    (agent(HEAD + "allowed-tools: Read\n"), TOOLS, "all tools", agent(HEAD + "tools: Read\n"), True),
    (agent(HEAD + "Tools: Read\n"), TOOLS, "all tools", agent(HEAD + "tools: Read\n"), True),
    (agent(HEAD + "disallowed-tools: Bash\n"), TOOLS, "these tools", agent(HEAD + "disallowedTools: Bash\n"), True),
    (agent(HEAD + "tools: read, grep\n"), TOOLS, "refuses to start", agent(HEAD + "tools: Read, Grep\n"), True),
    (agent(HEAD + "tools: Read, bash(read)\n"), TOOLS, "goes without", agent(HEAD + "tools: Read, Bash(read)\n"), True),
    (agent(HEAD + "tools:\n  read: true\n  write: false\n"), TOOLS, "a map", agent(HEAD + "tools: Read\n"), False),
    (agent(HEAD + "tools: [edit, search]\n"), TOOLS, "refuses", agent(HEAD + "tools: [Edit, search]\n"), False),
    (agent(HEAD + "tools: All tools\n"), TOOLS, "leave the key out", agent(), False),
    (agent(HEAD + "tools: inherit\n"), TOOLS, "leave the key out", agent(), False),
    (agent(HEAD + "tools:\n"), TOOLS, "gives it none", agent(), False),
    (agent(HEAD + "tools Read\n"), INVALID, "mistake", agent(HEAD + "tools: Read\n"), True),
]


@pytest.mark.parametrize("end", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("text", "code", "words", "after", "is_safe"), FIXED)
def test_a_fault_is_reported_and_fixed(check, text, code, words, after, is_safe, end):
    (finding,) = check.loud({PATH: text.replace("\n", end).encode()})
    assert (finding.code, finding.severity.label, finding.agents) == (code, "warning", ("claude",))
    assert words in finding.message
    assert finding.fixes[0].is_safe == is_safe, finding.fixes[0].title
    assert check.fix(finding) == after.replace("\n", end)
    assert check.loud() == []


@pytest.mark.parametrize(
    ("content", "code", "words"),
    [
        (agent(HEAD + "hooks:\n  PreToolUse:\n    - command: x\n"), INVALID, "`PreToolUse` is not a list"),
        (agent(HEAD + "tools: Read-only\n"), TOOLS, "refuses to start"),
        (agent("name: r\ndescription: a --- b\n"), INVALID, "ends the frontmatter"),
        (agent("description: a --- b\nname: r\n"), INVALID, "ends at this `---`"),
        (agent(HEAD + "color: a --- b\ntools: Read\n"), TOOLS, "ends the frontmatter"),
        (agent(HEAD + "tools: [codebase, search]\n"), TOOLS, "refuses to start"),
        (agent().encode("utf-16"), INVALID, "UTF-16"),
        (Link("gone.md"), INVALID, "leads nowhere"),
    ],
)
def test_a_fault_without_a_fix(check, content, code, words):
    (finding,) = check.loud({PATH: content})
    assert (finding.code, finding.fixes) == (code, ())
    assert words in finding.message


def test_what_works_or_is_no_subagent_is_silent(check):
    fields = [
        "description: Use when: x\\n\\nuser: y\ncolor: nonsense\n",
        "description: D\ntools: Read, mcp__a__b, SomethingNew, Bash(git add:*)\n",
        "description: D\ntools: *\n",
        "description: D\ntools: Read\nallowed-tools: Read\ndisallowed-tools: Write\n",
        "description: D # TODO more\nskills: other-plugin:x, simplify\n",
    ]
    files = {f"a{number}.md": agent(f"name: a{number}\n{each}") for number, each in enumerate(fields)}
    files |= dict.fromkeys(("README.md", "README.zh-CN.md", "_base.md", "shared/a.md", "style.md"), "# About\n")
    files |= {"r.md": agent() + "Follow .claude/agents/style.md\n", "new.md": ""}
    assert check.run({f".claude/agents/{name}": text for name, text in files.items()}) == []


def test_skills_and_namesakes(check):
    check("""
        --- .claude/agents/a.md
        ---
        name: r
              ^ subagent-invalid
        description: First.
        ---
        --- .claude/agents/b/r.md
        ---
        name: r
        description: Second.
        skills: deploy, hidden, deplyo
                        ^^^^^^ subagent-invalid
                                ^^^^^^ subagent-invalid
        tools: []
        ^^^^^ subagent-tools-ignored info
        ---
        --- sub/.claude/agents/r.md
        ---
        name: r
        description: Overrides the root's on purpose.
        allowedTools: Read
        ^^^^^^^^^^^^ subagent-tools-ignored
        ---
        --- .claude/skills/deploy/SKILL.md
        ---
        name: deploy
        description: Deploys.
        ---
        Go.
        --- .claude/skills/hidden/SKILL.md
        ---
        name: hidden
        description: Hides.
        disable-model-invocation: true
        ---
        Go.
    """)


def test_a_fix_may_not_take_another_subagents_name(check):
    (finding,) = check.loud({PATH: agent("description: D\n"), ".claude/agents/a.md": agent()})
    assert not finding.fixes[0].is_safe
    assert 'give two subagents the name "r"' in finding.fixes[0].title


def test_a_plugins_subagents_are_judged_as_installed(check):
    broken = agent("name: r\ndescription: Use when: x\n  and more\n")
    files = {
        "p/.claude-plugin/plugin.json": '{"name": "p"}',
        "p/agents/a.md": agent("description: Needs no name.\nhooks: []\nallowed-tools: Read\n"),
        "p/agents/b.md": broken,
    }
    tools, invalid = check.loud(files)
    assert "no description of yours, and with all tools" in invalid.message
    assert (tools.fixes[0].is_safe, invalid.fixes[0].is_safe) == (True, True)

    _, invalid = check.loud({"p/agents/r.md": agent()})
    assert 'give two subagents the name "p:r"' in invalid.fixes[0].title


def test_a_plugins_readme_becomes_a_subagent(check):
    files = {"p/.claude-plugin/plugin.json": '{"name": "p"}', "p/agents/README.md": "# About\n", "p/agents/new.md": ""}
    (finding,) = check.loud(files)
    assert (finding.code, finding.severity.label) == (INVALID, "info")
    assert "`p:README`, with all tools" in finding.message


TOKEN = "ghp_" + "a8Kd92LmQx7Zp3Vb6Nc1Rt5Yw0Hs4Fg8Jk2E"


@pytest.mark.parametrize(
    ("path", "text", "codes"),
    [
        (PATH, agent() + TOKEN, ["file-secret"]),
        (PATH, agent(f"name: r\ndescription: Uses {TOKEN}\n"), ["file-secret"]),
        (PATH, agent(HEAD + f"mcpServers:\n  - github:\n      env:\n        TOKEN: {TOKEN}\n"), []),
        (PATH, agent("name: r\n") + TOKEN, [INVALID]),
        (".claude/commands/c.md", f"Use {TOKEN}\n", ["file-secret"]),
    ],
    ids=["body", "description", "server", "dropped", "command"],
)
def test_a_secret_is_reported_where_it_is_sent(check, path, text, codes):
    assert [finding.code for finding in check.loud({path: text})] == codes


@pytest.mark.parametrize("path", [".claude/agent/r.md", ".claude/subagents/r.md", ".claude/agents/r.MD"])
def test_one_in_a_place_that_is_nearly_right(check, path):
    (finding,) = check.loud({path: agent(), path.replace("r.", "notes."): "# Notes\n"})
    assert (finding.code, "Linux" in finding.message) == ("file-misnamed", False)
    assert finding.fixes[0].moves[0][1].replace("\\", "/").endswith(PATH)
