import json
import re
from pathlib import Path

import jsonschema
import pytest

from agentreads.agents import BY_NAME
from agentreads.cli.main import main
from agentreads.model.skill import SkillStatus
from tests.support.system import need_exact_case
from tests.support.trees import Link, skill, write

SCHEMA = json.loads((Path(__file__).parents[2] / "schemas/show.schema.json").read_text())
SKILL = "---\nname: ship\ndescription: Ship it.\n---\nGo.\n"


def test_text_is_a_tree_with_sizes_tokens_and_a_budget(show):
    files = {"AGENTS.md": "@docs/a.md\n@gone.md\n", "docs/a.md": "x" * 40_000, "CLAUDE.md": "y"}
    assert show(files, "--agent", "radian").splitlines() == [
        "Radian            ~10,021 tokens            ███░░░░░░░ 39.1/128 KiB",
        "├─ AGENTS.md      39.1 KiB, ~10,003 tokens  ██████░░░░ 39.1/64 KiB",
        "│  ├─ @docs/a.md  39.1 KiB, ~10,000 tokens",
        "│  └─ @gone.md    missing: it does not exist",
        "├─ CLAUDE.md      shadowed: AGENTS.md is read instead",
        "└─ Skills         70 B, ~18 tokens          3 listed, within 1,000 tokens",
        "   └─ 3 built in",
    ]


def test_several_agents_open_with_a_table(show):
    files = {"AGENTS.md": "@a.md " + "x" * 40_000, "a.md": "a", "CLAUDE.md": "y", ".agents/skills/s/SKILL.md": SKILL}
    files["agentreads.toml"] = 'agents = ["radian", "cast", "claude", "codex", "gemini"]'
    assert show(files).partition("\n\n")[0].splitlines() == [
        "                           Radian    cast        Claude Code  Codex       Gemini CLI",
        "AGENTS.md                  loaded    loaded      shadowed     cut         never seen",
        "a.md                       loaded    never seen  never seen   never seen  never seen",
        "CLAUDE.md                  shadowed  shadowed    loaded       never seen  never seen",
        ".agents/skills/s/SKILL.md  listed    never seen  never seen   listed      listed",
    ]


def titles(output):
    return [agent.title for agent in BY_NAME.values() if re.search(rf"(?m)^{agent.title}(  |$)", output)]


def skills(folder, names, **options):
    return {f"{folder}/skills/{name}/SKILL.md": skill(name, **options) for name in names}


def test_text_shows_the_agents_in_use_and_names_the_rest(show):
    output = show({"CLAUDE.md": "Hi", ".cursorrules": "Hi"})
    assert titles(output) == ["Claude Code", "Cursor"]
    assert output.splitlines()[-1] == (
        "Not shown (no traces found): Radian, cast, Codex, Gemini CLI, Copilot CLI and OpenCode. See one with --agent."
    )
    loads = json.loads(show({}, "--format=json"))["loads"]
    assert [load["agent"] for load in loads] == ["radian", "cast", "claude", "codex", "gemini", "cursor"]
    assert "==> Radian <==" in show({}, "--format=prompt")


@pytest.mark.parametrize(
    ("files", "shown", "rest"),
    [
        ({"AGENTS.md": "Hi"}, ["Radian", "cast", "Claude Code", "Codex", "Gemini CLI"], "found): Copilot CLI, Cursor"),
        ({"AGENTS.md": "Hi", "CLAUDE.md": "Hi"}, ["Claude Code", "Codex"], "found): Radian, cast, Gemini CLI"),
        ({"agentreads.toml": 'agents = ["cast"]', "CLAUDE.md": "Hi"}, ["cast"], "in the settings): Radian, Claude"),
    ],
    ids=["none in use", "one is likely", "named"],
)
def test_who_is_shown(show, files, shown, rest):
    output = show(files)
    assert titles(output) == shown
    assert rest in output.splitlines()[-1]


def test_a_named_plugin_shows_its_agent_though_another_is_in_use(show, repo):
    files = {".codex/": "", "p/.claude-plugin/plugin.json": '{"name": "p"}', **skills("p", "a")}
    assert titles(show(files)) == ["Codex"]
    assert titles(show({}, f"--plugin={repo / 'p'}")) == ["Claude Code", "Codex"]


def test_rows_that_say_the_same_fold_and_the_odd_one_stays(show):
    files = skills(".agents", [f"skill-{number:02}" for number in range(30)])
    files[".agents/skills/broken/SKILL.md"] = "No frontmatter."
    table, _, codex = show(files, "--agent=claude", "--agent=codex").split("\n\n")
    assert sorted(table.splitlines()[1:]) == [
        ".agents/skills/*/SKILL.md (30)  never seen   listed",
        ".agents/skills/broken/SKILL.md  never seen   skipped",
    ]
    assert re.search(r"\.agents/skills/\*/SKILL\.md \(30\) +listed\n.* skill-00, skill-01, ", codex)
    assert re.search("broken +skipped: it has no frontmatter", codex)
    assert len(set(re.findall(r"skill-\d\d", codex))) == 30
    assert len(codex.splitlines()) < 13


def test_a_folded_row_counts_the_names_that_it_has_no_room_for(show):
    assert "s139, and 60 more\n" in show(skills(".agents", [f"s{n}" for n in range(100, 200)]), "--agent=codex")


def test_skills_that_lose_to_namesakes_fold(show, home):
    write(home, skills(".claude", "abc"))
    output = show(skills(".claude", "abc"), "--agent=claude")
    assert re.search(r" \.claude/skills/\*/SKILL\.md \(3\) +shadowed: ~/\.claude/skills/\*/SKILL\.md ", output)


def test_files_that_arrive_keep_their_rows_and_those_that_are_left_out_fold(show):
    files = {f".claude/rules/{name}.md": "Text" for name in "abc"} | {f".claude/rules/{name}.md": "" for name in "xyz"}
    output = show(files, "--agent=claude")
    assert all(f".claude/rules/{name}.md" in output for name in "abc")
    assert re.search(r"\.claude/rules/\*\.md \(3\) .*empty.*\n.* x\.md, y\.md, z\.md\n", output)


def test_a_skill_that_agents_reach_through_different_links_is_one_row(show):
    files = {**skills(".agents", "a"), ".claude/skills": Link("../.agents/skills")}
    assert show(files).partition("\n\n")[0].splitlines()[1:] == [".agents/skills/a/SKILL.md  listed       listed"]


@pytest.mark.parametrize(
    ("agent", "rule", "scope"),
    [
        ("claude", ".claude/rules/a.md", 'paths: ["src/**"]'),
        ("copilot", ".github/instructions/a.instructions.md", 'applyTo: "src/**"'),
        ("cursor", ".cursor/rules/a.mdc", "globs: src/**"),
    ],
)
def test_a_touched_rule_appears_once(show, agent, rule, scope):
    files = {rule: f"---\n{scope}\n---\nText\n", "src/a.py": "", "src/b.py": ""}
    output = show(files, f"--agent={agent}", "--touch=src/a.py", "--touch=src/b.py")
    (line,) = [line for line in output.splitlines() if rule in line]
    assert "after a touch" in line


def test_codex_is_said_to_list_no_descriptions_only_where_that_is_so(show, home):
    note = "lists no descriptions by default"
    assert note not in show({"AGENTS.md": "Hi"})
    output = show(skills(".agents", "a"))
    assert (output.count(note), f"\nCodex {note}" in output) == (1, True)
    write(home, {".codex/config.toml": "[features]\nomit_skill_descriptions = false\n"})
    assert note not in show({})


def test_colour_is_for_a_terminal_that_wants_it(show, monkeypatch):
    plain = show({"AGENTS.md": "@gone.md"})
    coloured = show({}, is_terminal=True)
    assert "\x1b[31mmissing" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert show({}, is_terminal=True) == plain


def test_text_escapes_what_users_wrote(show):
    output = show({"AGENTS.md": "@a\x1bc.md", ".agents/skills/s/SKILL.md": SKILL.replace("ship", "a\u202eb")})
    assert r"@a\x1bc.md" in output
    assert r"a\u202eb" in output
    assert not {"\x1b", "\u202e"} & set(output)


def test_prompt_is_exact_in_a_pipe_and_harmless_on_a_terminal(show, repo):
    token = "ghp_" + "q7Lm2Xv9Rt4Bw8Kc" * 2 + "Zp3N"
    text = f"a\x1b[2J\tb\r\n{token}"
    arguments = ("--agent", "cast", "--format", "prompt")
    wrapped = f'<project_context>\n<project_instructions path="{repo / "AGENTS.md"}">\n%s\n'
    wrapped += "</project_instructions>\n</project_context>\n"
    assert show({"AGENTS.md": text}, *arguments) == wrapped % text
    assert show({}, *arguments, is_terminal=True) == wrapped % ("a\\x1b[2J\tb\n" + "•" * 40)


def test_prompt_names_each_of_several_agents_and_ends_with_the_listing(show):
    output = show({".claude/skills/ship/SKILL.md": SKILL}, "--format=prompt", "--agent=cast", "--agent=claude")
    assert output.startswith("==> cast <==\n\n==> Claude Code <==\n- ship: Ship it.\n")


def test_json_holds_to_its_schema(show, repo):
    files = {"AGENTS.md": "Hello", "GEMINI.md": "Hi", ".agents/skills/s/SKILL.md": SKILL}
    output = json.loads(show(files, "--format", "json"))
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    jsonschema.validate(output, SCHEMA)
    radian, shapes = output["loads"][0], SCHEMA["$defs"]
    for name, value in (("load", radian), ("block", radian["blocks"][0]), ("skill", radian["skills"][0])):
        always = [key for key in shapes[name]["properties"] if key not in ("run", "refusal")]
        assert list(value) == shapes[name]["required"] == always
    known = shapes["load"]["properties"]["agent"]["enum"]
    assert [load["agent"] for load in output["loads"]] == [name for name in known if not BY_NAME[name].needs_use]
    assert [status.value for status in SkillStatus] == shapes["skill"]["properties"]["status"]["enum"]
    assert (radian["cwd"], radian["summary"]) == (str(repo), "AGENTS.md (5 B)")
    assert radian["blocks"] == [{"path": str(repo / "AGENTS.md"), "tokens": 2, "text": "Hello"}]
    paths = [(skill["path"], skill["builtin"]) for skill in radian["skills"][:2]]
    assert paths == [(str(repo / ".agents/skills/s/SKILL.md"), False), (None, True)]


def test_touch_and_untrusted_change_the_launch(show):
    files = {"AGENTS.md": "top", "sub/AGENTS.md": "nested", "sub/x.py": ""}
    assert "sub/AGENTS.md" not in show(files, "--agent=cast")
    assert re.search("sub/AGENTS.md .* after a touch", show({}, "--agent=cast", "--touch=sub/x.py"))
    assert "untrusted: the project is not trusted" in show({}, "--agent=cast", "--untrusted")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["nowhere"], "nowhere"), (["file"], "file"), (["--home", "nohome"], "nohome"), (["--agent", "radion"], "radion")],
)
def test_bad_usage_gets_one_line(arguments, named, repo, capsys, monkeypatch):
    monkeypatch.chdir(repo)
    (repo / "file").touch()
    assert main(["show", *arguments]) == 2
    output, errors = capsys.readouterr()
    assert output == ""
    assert errors.count("\n") == 1
    assert named in errors


def test_the_settings_file_names_the_agents_unless_a_flag_does(show):
    assert show({"agentreads.toml": 'agents = ["codex"]'}).startswith("Codex ")
    assert show({}, "--agent=cast").startswith("cast\n")


def test_a_mistake_in_the_settings_file_is_bad_usage(repo, capsys):
    write(repo, {"agentreads.toml": 'agents = ["codecs"]'})
    assert main(["show", str(repo)]) == 2
    assert "agentreads.toml:1:" in capsys.readouterr().err


def test_the_home_is_the_real_one_unless_a_flag_names_another(show, home, tmp_path):
    write(home, {".codex/AGENTS.md": "mine"})
    other = write(tmp_path / "other", {".codex/AGENTS.md": "theirs"})
    assert "├─ ~/.codex/AGENTS.md  4 B" in show({}, "--agent=codex")
    assert "├─ ~/.codex/AGENTS.md  6 B" in show({}, "--agent=codex", f"--home={other}")


def test_a_misplaced_skill_has_a_row_with_the_reason(show):
    need_exact_case()
    files = {".claude/skills/group/a/SKILL.md": skill("a"), ".claude/skills/b/skill.md": skill("b")}
    text = " ".join(show(files, "--agent=claude").split())
    assert ".claude/skills/b/skill.md misnamed: the name must be SKILL.md" in text
    assert ".claude/skills/group/a/SKILL.md misplaced: the search goes exactly one folder below a root" in text


def test_codex_note_names_the_setting_that_lists_descriptions(show):
    assert "set `omit_skill_descriptions = false`" in show({".agents/skills/s/SKILL.md": SKILL}, "--agent=codex")


def test_two_folded_rows_of_one_folder_name_their_files(show):
    files = skills(".agents", "abc") | {f".agents/skills/{name}/SKILL.md": "No frontmatter." for name in "xyz"}
    table = show(files, "--agent=claude", "--agent=codex").partition("\n\n")[0]
    assert re.search(r"\(3\) +never seen +listed\n  a, b, c$", table, re.MULTILINE)
    assert re.search(r"\(3\) +never seen +skipped\n  x, y, z$", table, re.MULTILINE)
