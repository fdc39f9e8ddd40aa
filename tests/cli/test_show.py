import json
import re
from pathlib import Path

import jsonschema
import pytest

from agentreads.agents import BY_NAME
from agentreads.cli.main import main
from agentreads.model.skill import SkillStatus
from tests.support.trees import write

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
    assert show(files).partition("\n\n")[0].splitlines() == [
        "                           Radian    cast        Claude Code  Codex       Gemini CLI",
        "AGENTS.md                  loaded    loaded      shadowed     cut         never seen",
        "a.md                       loaded    never seen  never seen   never seen  never seen",
        "CLAUDE.md                  shadowed  shadowed    loaded       never seen  never seen",
        ".agents/skills/s/SKILL.md  listed    never seen  never seen   listed      listed",
    ]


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
