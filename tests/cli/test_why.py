import json
import re
from pathlib import Path

import pytest

from agentreads.agents import BY_NAME
from agentreads.cli.main import main
from tests.support.command import agentreads
from tests.support.schemas import validate_output
from tests.support.system import need_exact_case
from tests.support.trees import Link, skill, write

EVERY_AGENT = [word for name in BY_NAME for word in ("--agent", name)]
PLUGIN = {"kit/.claude-plugin/plugin.json": '{"name": "kit"}', "kit/skills/a/SKILL.md": skill("a")}
LONG = "123456789\n" * 7000


def rule(globs, key="paths"):
    return f"---\n{key}: {globs}\n---\nA rule.\n"


SHOP = {
    "CLAUDE.md": "Top\n@docs/style.md\n",
    "docs/style.md": "Style\n",
    "db/CLAUDE.md": "Db\n@notes.md\n",
    "db/notes.md": "Notes\n",
    "db/query.sql": "",
    ".claude/rules/sql.md": rule("['*.ddl', '**/*.sql']"),
    ".claude/rules/web.md": rule("web/**"),
}


@pytest.fixture
def why(repo, capsys, monkeypatch):
    """Writes the files, and gives what the command prints at the root."""

    def run(files, *arguments):
        monkeypatch.chdir(write(repo, files))
        assert main(["why", *arguments]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def asked(why):
    def run(files, path, agent):
        output = json.loads(why(files, path, "--agent", agent, "--format", "json"))
        validate_output("why", output)
        (answer,) = output["agents"]
        return answer

    return run


# fmt: off
CASES = {
    "a root file": ("claude", SHOP, "CLAUDE.md", "always", "at the start"),
    "an import": ("claude", SHOP, "docs/style.md", "always", "imported at CLAUDE.md:2"),
    "a nested file": ("claude", SHOP, "db/CLAUDE.md", "on-touch", "once a file in db/ is read"),
    "its import": ("claude", SHOP, "db/notes.md", "on-touch", "imported at db/CLAUDE.md:2"),
    "an import from another folder": (
        "claude", {"api/CLAUDE.md": "@../docs/a.md", "docs/a.md": "A"}, "docs/a.md", "on-touch", "a file in api/"),
    "a rule": ("claude", SHOP, ".claude/rules/sql.md", "on-touch", "such as db/query.sql. Globs: `*.ddl`, `**/*.sql`"),
    "a rule that matches nothing": ("claude", SHOP, ".claude/rules/web.md", "never", "No file matches its globs"),
    "a rule for generated files": (
        "claude", {".claude/rules/a.md": rule("dist/**")}, ".claude/rules/a.md", "on-touch", "only an ignored one"),
    "a glob that cannot match": (
        "claude", {".claude/rules/a.md": rule("./db/**"), "db/a": ""}, ".claude/rules/a.md", "never", "with `./`"),
    "a scope that is not read": (
        "claude", {".claude/rules/a.md": rule("db/**", "globs")}, ".claude/rules/a.md", "always", "Only `paths`"),
    "a nested rule": (
        "claude", {"api/.claude/rules/a.md": rule("src/**"), "api/src/a.py": "", "src/b.py": ""},
        "api/.claude/rules/a.md", "on-touch", "such as api/src/a.py"),
    "a rule whose files are denied": (
        "claude", SHOP | {".claude/settings.json": '{"permissions": {"deny": ["Read(db/**)"]}}'},
        ".claude/rules/sql.md", "never", "Reading db/query.sql, which matches, does not bring it in"),
    "another agent's rule": ("codex", SHOP, ".claude/rules/sql.md", "never", "does not read .claude/rules"),
    "another agent's name": ("gemini", {"AGENTS.md": "A"}, "AGENTS.md", "never", "write `@AGENTS.md` in GEMINI.md"),
    "nested, for an agent that never looks": (
        "codex", {"api/AGENTS.md": "A"}, "api/AGENTS.md", "never", "Start Codex in api/"),
    "nested, and found only by a touch": (
        "opencode", {"AGENTS.md": "A", "api/CLAUDE.md": "C"}, "api/CLAUDE.md", "on-touch", "a file in api/"),
    "in a folder that is not the agent's": (
        "cast", {".claude/CLAUDE.md": "C"}, ".claude/CLAUDE.md", "on-touch", "a file in .claude/"),
    "a link that is refused": ("radian", {"a.md": "A", "AGENTS.md": Link("a.md")}, "a.md", "never", "[file-symlink]"),
    "shadowed": ("claude", {"AGENTS.md": "A", "CLAUDE.md": "C"}, "AGENTS.md", "never", "CLAUDE.md is read instead"),
    "shadowed, and imported": (
        "claude", {"AGENTS.md": "A", "CLAUDE.md": "@AGENTS.md"}, "AGENTS.md", "always", "imported at CLAUDE.md:1"),
    "cut": ("codex", {"AGENTS.md": LONG}, "AGENTS.md", "always", "cut at line 3,277"),
    "past a cut": (
        "radian", {"AGENTS.md": LONG + "@a.md\n", "a.md": "A"}, "a.md", "never", "it lies past the size limit"),
    "empty": ("claude", {"CLAUDE.md": ""}, "CLAUDE.md", "never", "it has no text"),
    "no imports": ("codex", {"AGENTS.md": "@a.md\n", "a.md": "A"}, "a.md", "never", "Codex has no imports"),
    "a spoiled import": ("radian", {"AGENTS.md": "See @a.md.\n", "a.md": "A"}, "a.md", "never", "[import-punctuation]"),
    "a link in prose": ("claude", {"CLAUDE.md": "\n[A](a.md)", "a.md": "A"}, "a.md", "never", "CLAUDE.md:2 mentions"),
    "a link": ("codex", {"AGENTS.md": "A", "CLAUDE.md": Link("AGENTS.md")}, "CLAUDE.md", "always", "as AGENTS.md"),
    "a link's target": ("claude", {"a.md": "A", "CLAUDE.md": Link("a.md")}, "a.md", "always", "found as CLAUDE.md"),
    "a broken link": ("claude", {"CLAUDE.md": Link("gone.md")}, "CLAUDE.md", "never", "link"),
    "by description": (
        "cursor", {".cursor/rules/a.mdc": rule("Use it", "description")}, ".cursor/rules/a.mdc", "on-request", "ask"),
    "by hand": (
        "cursor", {".cursor/rules/a.mdc": rule("false", "alwaysApply")}, ".cursor/rules/a.mdc", "on-request", "user"),
    "a wrong suffix": (
        "cursor", {".cursor/rules/a.md": rule("**", "globs")}, ".cursor/rules/a.md", "never", "name must be a.mdc"),
    "applyTo": (
        "copilot", {".github/instructions/a.instructions.md": rule("db/**", "applyTo"), "db/a": ""},
        ".github/instructions/a.instructions.md", "on-touch", "such as db/a"),
    "a setting's entry": (
        "opencode", {"opencode.json": '{"instructions": ["docs/*.md"]}', "docs/a.md": "A"}, "docs/a.md", "always", ""),
    "a skill": ("claude", {".claude/skills/a/SKILL.md": skill("a")}, ".claude/skills/a/SKILL.md", "on-request", "`a`"),
    "its folder": ("claude", {".claude/skills/a/SKILL.md": skill("a")}, ".claude/skills/a", "on-request", "`a`"),
    "a part of it": (
        "claude", {".claude/skills/a/SKILL.md": skill("a"), ".claude/skills/a/b.md": "B"}, ".claude/skills/a/b.md",
        "never", "a part of the skill"),
    "a hidden skill": (
        "claude", {".claude/skills/a/SKILL.md": skill("a", more="disable-model-invocation: true\n")},
        ".claude/skills/a", "on-request", "take out `disable-model-invocation`"),
    "a scoped skill": (
        "claude", {".claude/skills/a/SKILL.md": skill("a", more="paths: db/**\n"), "db/a": ""}, ".claude/skills/a",
        "on-touch", "such as db/a"),
    "a skipped skill": ("codex", {".agents/skills/a/SKILL.md": "A"}, ".agents/skills/a", "never", "no frontmatter"),
    "a namesake": (
        "radian", {".agents/skills/a/SKILL.md": skill("a"), ".agents/skills/b/SKILL.md": skill("a")},
        ".agents/skills/b", "never", ".agents/skills/a/SKILL.md has its name"),
    "a skill too deep": (
        "claude", {".claude/skills/group/a/SKILL.md": skill("a")}, ".claude/skills/group/a/SKILL.md", "never",
        "one folder below a root. For Claude Code, it must be .claude/skills/a/SKILL.md"),
    "another agent's skill": (
        "claude", {".agents/skills/a/SKILL.md": skill("a")}, ".agents/skills/a", "never", "be .claude/skills/a/"),
    "a plugin's skill": ("claude", PLUGIN, "kit/skills/a", "never", "enable it. Then: It is listed as `kit:a`"),
    "a command": ("claude", {".claude/commands/go.md": "Go"}, ".claude/commands/go.md", "on-request", "`go`"),
    "a subagent": ("claude", {".claude/agents/a.md": skill("a")}, ".claude/agents/a.md", "on-request", "subagent"),
    "a broken subagent": (
        "claude", {".claude/agents/a.md": "---\nname: a\n---\nA"}, ".claude/agents/a.md", "never", "no `description`"),
    "behind an import that fails": (
        "claude", {"CLAUDE.md": "@1.md", **{f"{n}.md": f"@{n + 1}.md" for n in range(1, 8)}}, "7.md", "never",
        "by way of 5.md, which does not load"),
    "a rule in no agent's folder": (
        "cursor", {".agents/rules/a.md": rule("**")}, ".agents/rules/a.md", "never",
        "does not look for rules in .agents/rules/. Cursor takes rules from .cursor/rules/**/*.mdc"),
    "a rule by its suffix": ("codex", {"docs/a.mdc": "A"}, "docs/a.mdc", "never", "put the text in AGENTS.md"),
    "a misspelt name": ("codex", {"api/AGENT.md": "A"}, "api/AGENT.md", "never", "Move it to api/AGENTS.md"),
    "a name that is taken": ("codex", {"AGENT.md": "A", "AGENTS.md": "B"}, "AGENT.md", "never", "Merge it into AGENTS"),
    "prose with a like name": ("codex", {"docs/agent.md": "A"}, "docs/agent.md", "never", "nothing that it reads"),
    "a misnamed skill's folder": (
        "claude", {".claude/skills/b/skill.md": skill("b")}, ".claude/skills/b", "never", "name must be SKILL.md"),
    "another agent's flat skill": (
        "codex", {".claude/skills/b.md": skill("b")}, ".claude/skills/b.md", "never", "be .agents/skills/b/SKILL.md"),
    "a skill that has its copy": (
        "codex", {f"{top}/skills/b/SKILL.md": skill("b") for top in (".claude", ".agents")}, ".claude/skills/b",
        "never", "Codex finds .agents/skills/b/SKILL.md instead"),
    "a source file": ("claude", SHOP, "db/query.sql", "never", "nothing that it reads imports it"),
}
# fmt: on


@pytest.mark.parametrize(("agent", "files", "path", "reads", "words"), CASES.values(), ids=CASES)
def test_each_kind_of_file_gets_its_reason(asked, agent, files, path, reads, words):
    if ".claude/skills/b/skill.md" in files:
        need_exact_case()
    answer = asked(files, path, agent)
    assert answer["reads"] == reads
    assert words in answer["reason"]


@pytest.mark.parametrize(
    ("path", "brings"),
    [
        ("db/query.sql", ["db/CLAUDE.md", "db/notes.md", ".claude/rules/sql.md"]),
        ("db/new/later.sql", ["db/CLAUDE.md", "db/notes.md", ".claude/rules/sql.md"]),
        ("db", ["db/CLAUDE.md", "db/notes.md"]),
        ("docs/style.md", []),
    ],
)
def test_opening_a_path_brings_only_what_is_new(asked, repo, path, brings):
    assert asked(SHOP, path, "claude")["brings"] == [str(repo / each) for each in brings]


def test_what_a_file_brings_is_what_show_adds_for_a_touch(repo):
    names = ("AGENTS.md", "GEMINI.md", "db/AGENTS.md", "db/GEMINI.md")
    files = {name: f"In {name}" for name in names} | SHOP | {"db/CLAUDE.md": "Db"}
    files |= {".cursor/rules/a.mdc": rule("db/**", "globs"), "db/.claude/skills/a/SKILL.md": skill("a")}
    write(repo, files)

    def output(*arguments):
        return json.loads(agentreads(*arguments, *EVERY_AGENT, "--format", "json", cwd=repo).stdout)

    def paths(load):
        return [each["path"] for each in (*load["blocks"], *load["skills"]) if each.get("listed", True)]

    pairs = zip(output("show")["loads"], output("show", "--touch", "db/query.sql")["loads"], strict=True)
    added = {after["agent"]: [p for p in paths(after) if p not in paths(before)] for before, after in pairs}
    assert {each["agent"]: each["brings"] for each in output("why", "db/query.sql")["agents"]} == added
    assert [name for name in added if not added[name]] == ["radian", "codex"]


def test_the_text_leads_with_the_agents_in_use_and_folds_the_rest(why):
    assert why(SHOP, ".claude/rules/sql.md").splitlines() == [
        ".claude/rules/sql.md, for an agent that starts at the root",
        "",
        "Claude Code: on touch. It loads once a matching file is read, such as db/query.sql.",
        "  Globs: `*.ddl` (0 files), `**/*.sql` (1 file)",
        "",
        "Not in use here:",
        "Radian, cast, Codex and Gemini CLI: never. The agent does not read .claude/rules.",
    ]


def test_a_source_file_shows_all_that_was_told_in_order(why):
    rows = [line.split() for line in why(SHOP, "db/query.sql").splitlines() if line.startswith(" ")]
    assert [" ".join(word for word in row if word[0] != "~") for row in rows if "skills" not in row] == [
        "CLAUDE.md at the start",
        "docs/style.md imported at CLAUDE.md:2",
        "db/CLAUDE.md on entering db/",
        "db/notes.md imported at db/CLAUDE.md:2",
        ".claude/rules/sql.md matches **/*.sql",
        ".claude/rules/web.md not told waits for web/**",
    ]


def test_a_nested_file_that_an_agent_never_looks_for_is_named(why):
    text = why({"api/AGENTS.md": "A", "api/a.py": ""}, "api/a.py", "--agent", "codex")
    assert "api/AGENTS.md not told read only if the agent is started there" in " ".join(text.split())


def test_no_cycle_is_advised_for_a_file_that_only_leads_to_the_winner(asked):
    apart = asked({"AGENTS.md": "A", "CLAUDE.md": "C"}, "CLAUDE.md", "radian")
    assert apart["reason"].endswith("write `@CLAUDE.md` in AGENTS.md.")
    assert asked({"CLAUDE.md": "@AGENTS.md"}, "CLAUDE.md", "radian")["reason"].endswith("is read instead.")


def test_a_file_that_is_yet_to_come_is_said_to_be(why):
    assert "does not exist yet" in why(SHOP, "db/later.sql")


def test_the_answer_is_the_same_from_any_folder(repo, tmp_path):
    write(repo, SHOP)
    places = ((repo, "db/query.sql"), (repo / "db", "query.sql"), (tmp_path, repo / "db/query.sql"))
    (text,) = {agentreads("why", path, cwd=folder).stdout for folder, path in places}
    assert "matches **/*.sql" in text


def test_a_rule_in_the_home_is_judged_for_the_project_at_hand(asked, home):
    path = write(home, {".claude/rules/a.md": rule("db/**")}) / ".claude/rules/a.md"
    assert "such as db/query.sql" in asked(SHOP, str(path), "claude")["reason"]


def test_outside_a_repository_the_home_does_not_stand_in_for_the_root(home):
    write(home, {f"shop/{name}": text for name, text in SHOP.items()})
    assert "Claude Code: always." in agentreads("why", "shop/CLAUDE.md", cwd=home).stdout


def test_line_ends_a_bom_and_accents_change_nothing(asked, repo):
    files = {"CLAUDE.md": "Top\n@ré.md\n", "ré.md": "E\n", "é b/a.sql": "", ".claude/rules/a.md": rule("é b/**")}
    files = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in files.items()}
    assert "imported at CLAUDE.md:2" in asked(files, "ré.md", "claude")["reason"]
    assert asked({}, "é b/a.sql", "claude")["brings"] == [str(repo / ".claude/rules/a.md")]


def test_users_text_stays_text(why):
    text = why({".claude/rules/a.md": rule('"\\x1b[31m\\x01/**"')}, ".claude/rules/a.md", "--agent", "claude")
    assert "\\x1b[31m\\x01/**" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["CLAUD.md"], "CLAUD.md: no such file or folder. Did you mean CLAUDE.md?"),
        (["CLAUDE.md/a.py"], "CLAUDE.md/a.py: no such file or folder"),
        ([""], "PATH is empty"),
        (["CLAUDE.md", "--agent", "claud"], "There is no agent `claud`. Did you mean `claude`?"),
    ],
)
def test_bad_input_gets_one_line(repo, arguments, message):
    result = agentreads("why", *arguments, cwd=write(repo, SHOP))
    assert (result.returncode, result.stdout, result.stderr) == (2, "", f"agentreads: {message}\n")


def test_the_path_in_json_is_absolute(why, repo):
    assert Path(json.loads(why(SHOP, "./db/../CLAUDE.md", "--format", "json"))["path"]) == repo / "CLAUDE.md"


# fmt: off
ADVICE = {
    "a nested file stays nested": (
        "claude", {"CLAUDE.md": "C", "api/AGENTS.md": "Wanted"}, "api/AGENTS.md",
        "write `@AGENTS.md` in api/CLAUDE.md."),
    "no new file shadows an old one": (
        "claude", {"AGENTS.md": "A", "GEMINI.md": "Wanted"}, "GEMINI.md", "write `@GEMINI.md` in AGENTS.md."),
    "an override is the file to write in": (
        "codex", {"AGENTS.override.md": "A", "CLAUDE.md": "Wanted"}, "CLAUDE.md",
        "put the text in AGENTS.override.md."),
    "a nested file needs a start there": (
        "codex", {"api/CLAUDE.md": "Wanted"}, "api/CLAUDE.md", "put the text in api/AGENTS.md, and start in api/."),
    "no rename to a name that is shadowed": (
        "claude", {"CLAUDE.md": "C", "AGENT.md": "Wanted"}, "AGENT.md", "write `@AGENT.md` in CLAUDE.md."),
    "a name that no import can spell": (
        "gemini", {".claude/rules/a b.md": "Wanted"}, ".claude/rules/a b.md", "put the text in GEMINI.md."),
}
# fmt: on


@pytest.mark.parametrize(("agent", "files", "path", "advice"), ADVICE.values(), ids=ADVICE)
def test_advice_works_when_it_is_followed(asked, repo, agent, files, path, advice):
    assert asked(files, path, agent)["reason"].endswith(advice)
    token, own, start = re.fullmatch(
        r"(?:write `(.*)`|put the text) in (\S+?)(?:, and start in (.*))?\.", advice
    ).groups()
    write(repo, {own: f"{files.get(own, '')}\n{token or files[path]}\n"})
    shown = agentreads("show", start or ".", "--agent", agent, "--touch=api/a.py", "--format=prompt", cwd=repo)
    assert "Wanted" in shown.stdout


def test_private_text_is_not_advised_into_a_shared_file(asked):
    files = {"CLAUDE.local.md": "Mine", "CLAUDE.md": "Mine too", ".gitignore": "CLAUDE.md\n"}
    assert asked(files, "CLAUDE.local.md", "codex")["reason"] == "The agent does not look for CLAUDE.local.md."
    assert asked(files, "CLAUDE.md", "gemini")["reason"] == "The agent does not look for CLAUDE.md."


def test_advice_for_a_file_in_the_home_names_the_agents_own_home(asked, home):
    write(home, {".claude/rules/a.md": "A", ".claude/skills/s/SKILL.md": skill("s")})
    assert asked({}, str(home / ".claude/rules/a.md"), "codex")["reason"].endswith("in ~/.codex/AGENTS.md.")
    assert asked({}, str(home / ".claude/skills/s"), "codex")["reason"].endswith("~/.agents/skills/s/SKILL.md.")


def test_a_skipped_skill_is_not_also_said_to_be_tolerated(asked):
    files = {".claude/skills/a/SKILL.md": "---\nname: a\ndescription: [a: b\n---\nA"}
    reason = asked(files, ".claude/skills/a", "copilot")["reason"]
    assert (reason.count("[skill-frontmatter-invalid]"), "skips the skill" in reason) == (1, True)


def test_wide_letters_keep_the_columns_and_a_listed_skill_has_its_tokens(why):
    files = {".claude/rules/規則.md": "A", ".claude/rules/abcd.md": "A", "db/.claude/skills/s/SKILL.md": skill("s")}
    text = why(files, "db/a.py", "--agent", "claude")
    assert len({re.search(rf"/{name}.md( +)", text)[1] for name in ("規則", "abcd")}) == 1
    assert re.search(r"SKILL.md +~(\d+)  listed", text)[1] == re.search(r"~(\d+) of them", text)[1]


TOML_COMMANDS = {
    ".gemini/commands/git/commit.toml": ("on-request", "only when the user calls it"),
    "web/.gemini/commands/go.toml": ("never", "Start Gemini CLI in web/"),
    "kit/commands/go.toml": ("never", "command of an extension"),
}


@pytest.mark.parametrize("path", TOML_COMMANDS)
def test_a_toml_command_is_no_source_file(why, asked, path):
    files = {path: 'prompt = "Go."\n', "kit/gemini-extension.json": '{"name": "kit", "version": "1"}'}
    reads, reason = TOML_COMMANDS[path]

    answer = asked(files, path, "gemini")

    assert answer["reads"] == reads
    assert reason in answer["reason"]
    text = why({}, path, "--agent", "gemini", "--agent", "claude")
    assert "Claude Code: never. It is another agent's command." in text
    assert "has been told" not in text


@pytest.mark.parametrize("path", ["shared/go.toml", ".gemini/commands/linked/go.toml"])
def test_a_toml_command_is_found_through_links(repo, asked, path):
    links = {".gemini/commands/linked": Link("../../shared"), "shared/loop": Link("../.gemini/commands")}
    assert asked({"shared/go.toml": "", **links}, path, "gemini")["reads"] == "on-request"


def test_a_toml_command_that_is_not_there_has_no_answer(repo, asked):
    write(repo, {".gemini/commands/broken.toml": Link("gone.toml")})
    assert "leads nowhere" in asked({}, ".gemini/commands/broken.toml", "gemini")["reason"]
    assert main(["why", ".gemini/commands/gone.toml"]) == 2


@pytest.mark.parametrize("path", ["commands/go.toml", "extensions/kit/commands/go.toml"])
def test_toml_commands_in_the_home_follow_its_variable(tmp_path, asked, monkeypatch, path):
    own = write(tmp_path / "elsewhere/.gemini", {path: "", "extensions/kit/gemini-extension.json": "{}"})
    monkeypatch.setenv("GEMINI_CLI_HOME", str(own.parent))
    assert asked({}, str(own / path), "gemini")["reads"] == "on-request"


def test_outside_a_repository_a_toml_command_belongs_to_the_folder_that_holds_it(tmp_path, asked):
    loose = write(tmp_path / "loose", {".gemini/commands/git/go.toml": ""})
    assert asked({}, str(loose / ".gemini/commands/git/go.toml"), "gemini")["reads"] == "on-request"


@pytest.mark.parametrize("path", ["src/commands/go.toml", ".gemini/policies/go.toml"])
def test_other_toml_is_a_source_file(why, path):
    assert why({path: ""}, path).startswith("What an agent that starts at the root has been told")
