"""What a hostile checkout can get into a report or a hover: nothing from outside, no secret, and nothing that acts."""

import json
import re

import pytest
from markdown_it import MarkdownIt

from tests.reliability.capped import linux_only
from tests.support.client import uri
from tests.support.command import agentreads
from tests.support.trees import Link, skill, write

pytestmark = linux_only

SKILL = ".agents/skills/s/SKILL.md"
TOKEN = "ghp_" + "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hJ2kL4"
REPORTS = [("check", "--hints", "--format", form) for form in ("text", "json", "sarif", "github")] + [("show",)]


def reports(repo, *more):
    results = [agentreads(*arguments, *more, cwd=repo) for arguments in REPORTS]
    assert [result.stderr for result in results] == [""] * len(results)
    return [result.stdout for result in results]


def hovers(client, *paths):
    """At the start of each line, and on each `@`."""
    shown = []
    for path in paths:
        client.open(path)
        for found in re.finditer(r"(?m)^.|@", client.text(path)):
            params = {"textDocument": {"uri": uri(path)}, "position": client.position(path, found.start())}
            if hover := client.request("textDocument/hover", params):
                shown.append(hover["contents"]["value"])
    assert shown
    return shown


def everything_shown(repo, editor, names, agents=()):
    client = editor(repo, options={"agents": list(agents)})
    shown = hovers(client, *(repo / name for name in names))
    flags = [word for agent in agents for word in ("--agent", agent)]
    return "\n".join([*shown, json.dumps(client.received, ensure_ascii=False), *reports(repo, *flags)])


@pytest.mark.parametrize("agent", ["radian", "gemini", "claude"])
def test_nothing_is_told_of_a_file_outside_the_boundary(repo, editor, agent):
    outside = {"private/notes.md": "CLASSIFIED\n".ljust(777), "private/salaries.md": "CLASSIFIED\n"}
    write(repo.parent, outside)
    tokens = ("@../private/notes.md", "@out/notes.md", "@note.md", "@out/salarie.md", "@../private/salarie.md")
    text = "".join(f"{token}\n\nSee {token}, or ({token}).\n\n" for token in tokens) + "```\n@out/notes.md\n"
    names = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
    links = {"out": Link("../private"), "note.md": Link("../private/notes.md")}
    body = "[a](../../../out/salarie.md) [b](../../../../private/salarie.md)\n"
    write(
        repo, {**dict.fromkeys(names, text), **links, SKILL: skill("s", body=body), "app/AGENTS.md": "@/out/notes.md"}
    )
    if agent == "radian":  # The others do read a linked context file.
        write(repo, {"linked/AGENTS.md": Link("../../private/notes.md")})

    shown = everything_shown(repo, editor, (*names, SKILL), [agent])

    assert "import-" in shown
    assert re.findall(r"CLASSIFIED|salaries|777 B", shown) == []


def test_a_secret_is_never_printed(repo, editor):
    files = {
        "AGENTS.md": f"{TOKEN} @a.md\n@.env\n@{TOKEN}\n@docs/{'a' * 45}/{TOKEN}.md\n@a.md,{TOKEN}\n",
        "GEMINI.md": f"Ask @{TOKEN} or @a.md\n",
        "a.md": f"Use {TOKEN}\n",
        ".env": "PASSWORD=hunter2\nCERTIFICATE='\nhunter2==\n'\n",
        SKILL: skill(TOKEN, f"Use when: {TOKEN} #1", f"{TOKEN}: a\n", f"[a]({TOKEN}.md)\n"),
        ".agents/skills/t/SKILL.md": skill("t", f"Use {TOKEN}", f"disable-model-invocation: {TOKEN}\n"),
        ".claude/rules/r.md": f"---\npaths: ./{TOKEN}\n---\nRule.\n",
        ".claude/skills/u/SKILL.md": f"Use {TOKEN}\n",
    }
    write(repo, files)

    shown = everything_shown(repo, editor, [name for name in files if name.endswith(".md")])

    assert "file-secret" in shown
    assert re.findall(rf".{{0,150}}(?:{TOKEN[4:12]}|hunter2)", shown, re.I) == []


ACTIVE = "[a](b)![a](b)<img>www.a.b**c**`|\x1b[2J\x9b\u202e##[error]"


@pytest.fixture
def hostile(repo):
    folder = f"::error::\n::warning::{ACTIVE}"
    lines = f"{ACTIVE}\n::error::x @gone.md\n@{ACTIVE}.md\n@a{ACTIVE}.md\n@./x{ACTIVE.replace('`', '')}.md\n@a.md\n"
    files = {
        **{f"{place}{name}": lines for place in ("", f"{folder}/") for name in ("AGENTS.md", "CLAUDE.md", "GEMINI.md")},
        f"x{ACTIVE.replace('`', '')}.md": "Text.\n",
        f"{folder}/a.md": "@gone.md\n",
        "a.md": f"```\n````\n{ACTIVE}\n~~~\n",
        f".agents/skills/{folder}/SKILL.md": skill(ACTIVE, ACTIVE, f"x{ACTIVE}: a\n", f"[a](<{ACTIVE}.md>)\n"),
        f".claude/skills/{folder}/SKILL.md": skill("[a](b)", '"```\\e[2J\\n![a](b)"', "x![a](b): a\n"),
        ".radian/config.toml": '[skills]\ndisabled = ["\\u001b[2J\\n::error::"]\nextra_paths = ["\\u001b[2J"]\n',
    }
    write(repo, files)
    return [repo / name for name in files if name.endswith(".md")]


def test_no_report_holds_an_escape_or_a_workflow_command(repo, hostile):
    text, as_json, sarif, github, show = reports(repo)

    for report in (text, as_json, sarif, github, show):
        assert all(line.isprintable() for line in report.split("\n"))
    assert "##[" not in text + show
    assert re.findall(r"(?m)^\s*::.*", text + show) == []
    assert all(re.match(r"::\w+ file=[^:]*,title=agentreads \([\w-]+\)::", line) for line in github.splitlines())
    assert len(github.splitlines()) == len(json.loads(as_json)["findings"])


def test_no_hover_holds_a_link_an_image_or_html(repo, editor, hostile):
    client = editor(repo)
    renderer = MarkdownIt("commonmark").enable("table")

    for hover in hovers(client, *hostile):
        html = renderer.render(hover)
        assert re.findall(r"<(?:a|img)\b|www\.", re.sub(r"(?s)<code.*?</code>", "", html)) == [], hover
        assert re.sub(r"[\n\t]", "", hover).isprintable()
    for params in client.published.values():
        for each in params["diagnostics"]:
            assert all(item["message"].isprintable() for item in (each, *each.get("relatedInformation", ())))
