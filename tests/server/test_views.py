import pytest

from tests.support.client import ResponseError, path_of, uri
from tests.support.system import need_exact_case
from tests.support.trees import Link, skill, write

HAS_VIEWS = {"experimental": {"agentreadsViews": True}}
SHOWS_DOCUMENTS = {"window": {"showDocument": {"support": True}}}
FILES = {"AGENTS.md": "Top\n@docs/a.md\n@gone.md\n", "docs/a.md": "Inner\n", "api/AGENTS.md": "Api\n", "README.md": "x"}


@pytest.fixture
def start(editor, repo):
    """A client with views, once the server has scanned these files."""

    def started(files=FILES, agents=("radian",)):
        client = editor(write(repo, files), capabilities=HAS_VIEWS, options={"agents": list(agents)})
        client.wait(lambda: client.heard("agentreads/didChange"))
        return client

    return started


def ask(client, method, path=None, **params):
    return client.request(f"agentreads/{method}", {**({"uri": uri(path)} if path else {}), **params})


def test_the_preview_has_the_text_its_marks_and_its_sources(start, repo):
    preview = ask(start(), "preview", repo / "docs/a.md")
    assert preview["agent"] == {"name": "radian", "title": "Radian", "inUse": True}
    assert (preview["folder"], preview["arguments"]) == ({"uri": uri(repo), "name": repo.name}, None)
    assert preview["text"].split("\n")[1:3] == ["Top", "Inner"]
    inner = {"uri": uri(repo / "docs/a.md"), "line": 0}
    assert {"line": 2, "kind": "import", "label": "docs/a.md, 6 B", "target": inner} in preview["marks"]
    assert {"line": 2, "length": 1, "depth": 1, "target": inner} in preview["runs"]


def test_an_unsaved_edit_is_announced_and_shown(start, repo):
    client = start()
    client.open(repo / "docs/a.md")
    client.edit(repo / "docs/a.md", "Unsaved")
    heard = len(client.heard("agentreads/didChange"))
    client.edit(repo / "docs/a.md", "Unsaved again")
    client.wait(lambda: len(client.heard("agentreads/didChange")) > heard)
    assert "Top\nUnsaved again\n" in ask(client, "preview", repo / "AGENTS.md")["text"]


def test_any_agent_and_folder_can_be_previewed(start, repo):
    client = start()
    preview = ask(client, "preview", repo / "AGENTS.md", agent="codex", folder=uri(repo / "api"))
    assert "Top\n@docs/a.md\n@gone.md\n\n\nApi\n" in preview["text"]
    assert (preview["agent"]["inUse"], preview["folder"]["name"]) == (False, f"{repo.name}/api")
    assert [folder["uri"] for folder in ask(client, "folders")] == [uri(repo), uri(repo / "api")]


def test_the_default_agent_is_one_that_gets_the_text(start, repo):
    client = start(FILES | {"CLAUDE.md": "Mine"}, agents=("radian", "claude"))
    assert ask(client, "preview", repo / "CLAUDE.md")["agent"]["name"] == "claude"


@pytest.mark.parametrize("folder", [".agents/skills", "published"])
@pytest.mark.parametrize("agent", ["radian", "gemini"])
def test_a_skill_is_previewed_in_a_root_and_outside_any(start, repo, folder, agent):
    client = start({f"{folder}/ship/SKILL.md": skill("ship", body="Ship $ARGUMENTS.\n")})
    preview = ask(client, "preview", repo / folder / "ship/SKILL.md", agent=agent, arguments="v2")
    assert preview["arguments"] == "v2"
    assert "Does one thing." in preview["text"]
    assert {"radian": "Ship v2.", "gemini": "Ship $ARGUMENTS."}[agent] in preview["text"]


def test_the_tree_is_for_the_folder_of_the_file(start, repo):
    tree = ask(start(), "tree", repo / "api/AGENTS.md")
    (load,) = tree["loads"]
    outer, own, skills = load["root"]["children"]
    assert (tree["folder"]["uri"], tree["file"]) == (uri(repo / "api"), None)
    assert (outer["label"], own["label"], skills["kind"]) == ("../AGENTS.md", "AGENTS.md", "skills")
    assert outer["children"][1] == {
        "kind": "import",
        "label": "@gone.md",
        "state": "failed",
        "description": "missing: it does not exist",
        "tooltip": "@gone.md\nmissing: it does not exist",
        "target": {"uri": uri(repo / "AGENTS.md"), "line": 2},
        "children": [],
    }


def rows(node):
    return [row for child in node["children"] for row in [(child["label"], child["description"]), *rows(child)]]


def test_the_tree_follows_a_source_file(start, repo):
    files = {
        "CLAUDE.md": "Top\n",
        "db/CLAUDE.md": "Db\n",
        "db/query.sql": "",
        "web/cart.ts": "",
        ".claude/rules/sql.md": "---\npaths: ['*.ddl', '**/*.sql']\n---\nSql\n",
        ".claude/rules/web.md": "---\npaths: web/**\n---\nWeb\n",
        ".claude/skills/tune/SKILL.md": skill("tune", more="paths: db/**\n"),
    }
    tree = ask(start(files, ("claude",)), "tree", repo / "db/query.sql", fromRoot=True)
    assert (tree["folder"]["uri"], tree["file"]) == (
        uri(repo),
        {"uri": uri(repo / "db/query.sql"), "name": "db/query.sql"},
    )
    told = [(label, description.partition(" · ")[0]) for label, description in rows(tree["loads"][0]["root"])]
    assert told[:4] == [
        ("CLAUDE.md", "at the start"),
        ("db/CLAUDE.md", "on entering db/"),
        (".claude/rules/sql.md", "matches **/*.sql"),
        (".claude/rules/web.md", "on demand: it waits for web/**"),
    ]
    assert ("tune", "matches db/**") in told


def test_a_source_files_tree_starts_in_its_own_folder_unless_the_root_is_asked_for(start, repo):
    sql = "---\npaths: '**/*.sql'\n---\nSql\n"
    client = start({"db/CLAUDE.md": "Db\n", "db/a/query.sql": "", ".claude/rules/sql.md": sql}, ("claude",))
    tree = ask(client, "tree", repo / "db/a/query.sql")
    assert (tree["folder"]["uri"], tree["file"]["name"]) == (uri(repo / "db"), "db/a/query.sql")
    told = {label: description.partition(" · ")[0] for label, description in rows(tree["loads"][0]["root"])}
    assert (told["CLAUDE.md"], told["../.claude/rules/sql.md"]) == ("at the start", "matches **/*.sql")
    assert ask(client, "tree", repo / "db/CLAUDE.md", fromRoot=True)["folder"]["uri"] == uri(repo / "db")
    client.may_log = True
    with pytest.raises(ResponseError, match="`fromRoot` must be true or false"):
        ask(client, "tree", repo, fromRoot="yes")


def test_a_file_that_is_no_part_of_the_work_has_no_tree(start, home):
    write(home, {".config/Code/User/settings.json": "{}", ".claude/CLAUDE.md": "Mine"})
    client = start(agents=("claude",))
    client.open(home / ".config/Code/User/settings.json")
    assert ask(client, "tree", home / ".config/Code/User/settings.json") is None
    assert ask(client, "cost", home / ".config/Code/User/settings.json") is None
    assert ask(client, "tree", home / ".claude/CLAUDE.md")["file"] is None


@pytest.mark.parametrize(
    ("agent", "path", "description"),
    [
        ("claude", ".claude/skills/group/a/SKILL.md", "misplaced: the search goes exactly one folder below a root"),
        ("claude", ".claude/skills/b/skill.md", "misnamed: the name must be SKILL.md"),
        ("claude", ".claude/skills/c.md", "misplaced: it must be a file named SKILL.md, in a folder of its own"),
        ("claude", ".claude/rules/a.mdc", "misnamed: the name must be a.md"),
        ("claude", ".claude/agent/a.md", "misplaced: it must be .claude/agents/a.md"),
        ("codex", "agents.md", "misnamed: the name must be AGENTS.md"),
        ("cursor", ".cursor/rules/a.md", "misnamed: the name must be a.mdc"),
        ("copilot", ".github/instructions/a.md", "misnamed: the name must be a.instructions.md"),
    ],
)
def test_a_misplaced_file_has_a_row_with_the_reason(start, repo, agent, path, description):
    client = start({path: skill("a"), ".claude/skills/fine/SKILL.md": skill("fine")}, (agent,))
    if path.endswith(("skill.md", "agents.md")):
        need_exact_case()
    for asked in (None, repo / path):
        found = rows(ask(client, "tree", asked)["loads"][0]["root"])
        assert [row for row in found if row[1].startswith("mis")] == [(path, description)]


def test_a_skill_is_misplaced_also_behind_a_linked_root(start, repo):
    files = {".agents/skills/group/a/SKILL.md": skill("a"), ".claude/skills": Link("../.agents/skills")}
    loads = ask(start(files, ("claude", "codex")), "tree")["loads"]
    strays = {load["agent"]: [label for label, text in rows(load["root"]) if "misplaced" in text] for load in loads}
    assert strays == {"claude": [".claude/skills/group/a/SKILL.md"], "codex": []}


def test_agents_in_use_come_first_and_decide_the_status(start, repo):
    client = start(FILES | {".cast/": ""}, agents=())
    assert [agent["name"] for agent in ask(client, "agents") if agent["inUse"]] == ["cast"]
    assert [load["agent"] for load in ask(client, "tree")["loads"]][:3] == ["cast", "codex", "radian"]
    assert ask(client, "status", repo / "AGENTS.md")["text"] == "cast 24/65,536 chars"


def test_the_status_follows_the_buffer(start, repo):
    client = start()
    client.open(repo / "docs/a.md", "x" * (60 << 10))
    assert ask(client, "status", repo / "docs/a.md") == {
        "agent": "radian",
        "text": "Radian 60/64 KiB",
        "level": "near",
        "agents": [{"title": "Radian", "detail": "60/64 KiB"}],
    }
    assert ask(client, "status", repo / "README.md") is None


def test_a_client_with_views_is_left_to_ask_for_the_agents(start):
    client = start(agents=())
    assert not any(agent["inUse"] for agent in ask(client, "agents"))
    assert client.heard("window/showMessage") == []


def test_without_a_file_there_is_no_view(editor):
    client = editor()
    assert client.request("agentreads/tree", None) is None
    assert ask(client, "preview", uri="untitled:1") is None
    assert ask(client, "agents") == []


@pytest.mark.parametrize("params", [{"agent": "radion"}, {"arguments": 3}, {"folder": "untitled:1"}, {"uri": []}])
def test_bad_params_get_an_error(start, params):
    client = start()
    client.may_log = True
    with pytest.raises(ResponseError, match="-32602"):
        ask(client, "preview", **params)
    with pytest.raises(ResponseError, match="-32602"):
        client.request("textDocument/hover", params)
    assert ask(client, "agents")
    assert "The params of textDocument/hover cannot be read." in client.log
    assert "Traceback" not in client.log


def test_other_editors_get_the_preview_as_a_file(editor, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    client = editor(write(repo, FILES), capabilities=SHOWS_DOCUMENTS, options={"agents": ["radian"]})
    client.answers["window/showDocument"] = {"success": True}
    client.open(repo / "AGENTS.md", "Unsaved\n@docs/a.md\n")
    (action,) = client.actions(repo / "AGENTS.md", "Unsaved", ["source.agentreads.preview"])
    assert action["title"] == "Show what Radian reads"

    client.request("workspace/executeCommand", action["command"])

    (shown,) = client.wait(lambda: client.heard("window/showDocument"))
    file = path_of(shown["uri"])
    assert "━━ AGENTS.md, 15 B\nUnsaved\n━━ docs/a.md, 6 B\nInner\n" in file.read_text("utf-8")
    assert client.heard("agentreads/didChange") == []
    client.request("shutdown", None)
    client.notify("exit", None)
    assert client.process.wait(10) == 0
    assert not file.exists()


@pytest.mark.parametrize(
    ("capabilities", "name"),
    [({}, "AGENTS.md"), (SHOWS_DOCUMENTS | HAS_VIEWS, "AGENTS.md"), (SHOWS_DOCUMENTS, "README.md")],
)
def test_the_action_is_offered_only_where_it_is_of_use(editor, repo, capabilities, name):
    client = editor(write(repo, FILES), capabilities=capabilities)
    assert client.actions(repo / name, "", ["source.agentreads.preview"]) == []


def test_the_tree_the_status_and_why_agree_on_a_rule_that_nothing_matches(start, repo, home):
    rule = "---\npaths: gone/**\n---\nText\n"
    write(home, {".claude/rules/mine.md": rule})
    client, path = start({".claude/rules/old.md": rule, "a.py": ""}, ("claude",)), repo / ".claude/rules/old.md"
    mine, old = ask(client, "tree", repo / "a.py")["loads"][0]["root"]["children"][:2]
    assert (mine["state"], old["state"]) == ("idle", "failed")
    assert old["description"] == "never loads: no file matches gone/**"
    assert ask(client, "status", path)["text"] == "Claude Code never loads"
    assert ask(client, "why", path)["agents"][0]["reads"] == "never"


def test_a_compact_why_has_no_columns(start, repo):
    client = start({"CLAUDE.md": "@a.md\n", "a.md": "a" * 40, "AGENTS.md": "B", "q.sql": ""}, ("claude",))
    lines = ask(client, "why", repo / "q.sql", compact=True)["text"].splitlines()
    assert lines[5:7] == ["    a.md", "      ~10, imported at CLAUDE.md:1"]
    assert lines[-2:] == ["  AGENTS.md", "    not told, shadowed: CLAUDE.md is read instead"]
