"""Plugins, marketplaces and extensions in a repository, through `check`, `show` and `diff`."""

import json
import shutil
from pathlib import Path

import pytest

from agentreads.cli.main import main
from tests.support.git import committed
from tests.support.schemas import validate_output
from tests.support.trees import Link, skill, write

MANIFEST, MARKETPLACE = "p/.claude-plugin/plugin.json", ".claude-plugin/marketplace.json"
INVALID, UNFOUND, UNLISTED = "plugin-invalid", "skill-not-discovered", "skill-not-listed"
COMMAND = "---\ndescription: Does c.\n---\nBody.\n"


def plugin(**fields):
    return {MANIFEST: json.dumps({"name": "p"} | fields, indent=2), "p/skills/a/SKILL.md": skill("a")}


def marketplace(*entries, **fields):
    top = {"name": "m", "owner": {"name": "Owner"}, "plugins": entries} | fields
    return {MARKETPLACE: json.dumps(top, indent=2), "p/skills/a/SKILL.md": skill("a")}


def entry(**fields):
    return {"name": "p", "source": "./p"} | fields


@pytest.fixture
def run(repo, capsys, monkeypatch):
    def run(files, *arguments):
        monkeypatch.chdir(write(repo, files))
        status = main(arguments)
        out, err = capsys.readouterr()
        assert (status < 2, err) == (True, "")
        return out

    return run


@pytest.fixture
def reported(run):
    def reported(files, *arguments, agent="claude"):
        findings = json.loads(run(files, "check", "--agent", agent, "--format", "json", *arguments))["findings"]
        return [finding for finding in findings if finding["severity"] != "hint"]

    return reported


@pytest.mark.parametrize(
    ("files", "path", "code", "words"),
    [
        (plugin() | {MANIFEST: '{"name": "p",}'}, MANIFEST, INVALID, "not valid JSON"),
        (plugin(name="my plugin"), MANIFEST, INVALID, "holds a space"),
        (plugin(name=None), MANIFEST, INVALID, "needs a `name`"),
        (plugin(version=1), MANIFEST, INVALID, "`version` must be a string"),
        (plugin(skills="skills"), MANIFEST, INVALID, "must start with `./`"),
        (plugin(skills=[{"path": "./skills"}]), MANIFEST, INVALID, "list of paths"),
        (plugin(agents="./agents"), MANIFEST, INVALID, "no folder"),
        (plugin(commands={"c": {}}), MANIFEST, INVALID, "`source` or `content`"),
        (plugin(commands="./gone"), MANIFEST, INVALID, "no such file or folder"),
        (plugin(skills="./skills/*"), MANIFEST, INVALID, "patterns are not expanded"),
        (plugin(skills="./skills/a/SKILL.md"), MANIFEST, INVALID, "takes folders"),
        (plugin(skills="./l") | {"p/l": Link("../o"), "o/x.txt": ""}, MANIFEST, INVALID, "leaves the plugin"),
        (marketplace(entry(), owner="Me"), MARKETPLACE, INVALID, "needs an `owner`"),
        (marketplace(entry(author="Me")), MARKETPLACE, INVALID, "`author` must be an object"),
        (marketplace(entry(source="./gone")), MARKETPLACE, INVALID, "no folder `./gone`"),
        (marketplace(entry(skills=["./gone"])), MARKETPLACE, INVALID, "skips `./gone`"),
        (marketplace(entry(strict=False, skills="./skills")) | plugin(), MARKETPLACE, INVALID, "conflicts"),
        (plugin() | {"p/skills/SKILL.md": skill("skills")}, "p/skills/SKILL.md", UNFOUND, "the skill beside it"),
        (plugin() | {"p/skills/g/b/SKILL.md": skill("b")}, "p/skills/g/b/SKILL.md", UNFOUND, '"./skills/g"'),
        (plugin() | {"p/skills/b.md": skill("b")}, "p/skills/b.md", UNFOUND, "folder of its own"),
        (plugin() | {"p/commands/c.md": Link("../../c.md"), "c.md": COMMAND}, "p/commands/c.md", UNFOUND, "link"),
        (plugin() | {"p/commands/c.md": "Body.\n"}, "p/commands/c.md", UNLISTED, "no `description`"),
        (marketplace(entry()) | {"p/commands/c.md": "Body.\n"}, "p/commands/c.md", UNLISTED, "no `description`"),
        (plugin() | {"p/commands/a.md": COMMAND}, "p/skills/a/SKILL.md", "skill-name-duplicate", '"p:a"'),
        (plugin() | {"p/agents/r.md": "Review.\n"}, "p/agents/r.md", "subagent-invalid", "all tools"),
    ],
)
def test_a_silent_failure_is_one_warning(reported, repo, files, path, code, words):
    (finding,) = reported(files)
    assert (Path(finding["path"]), finding["code"], finding["severity"]) == (repo / path, code, "warning")
    assert words in finding["message"]
    for named in (path, Path(path).parent.as_posix()):
        assert reported({}, named) == [finding]


@pytest.mark.parametrize(
    "files",
    [
        plugin(author="Me", category=1, defaultEnabled=False, dependencies=["elsewhere"]),
        plugin() | {MANIFEST: '\ufeff{\r\n"name": "p"\r\n}'},
        plugin() | {MANIFEST: ""},
        plugin(skills=["./skills/g/b"]) | {"p/skills/g/b/SKILL.md": skill("b"), "p/skills/g/c/SKILL.md": skill("c")},
        plugin() | marketplace(entry(skills="./skills/g")) | {"p/skills/g/b/SKILL.md": skill("b")},
        plugin() | {"p/skills/a/assets/t/SKILL.md": skill("t"), "p/skills/README.md": "Skills.\n"},
        plugin() | {"p/skills/b": Link("../../b"), "b/SKILL.md": skill("b")},
        plugin() | {"p/commands/c.md": "---\ndisable-model-invocation: true\n---\n", "p/commands/README.md": "A.\n"},
        plugin(commands={"c": {"content": "Run `rm \"$1\"` on @gone.md in ${CLAUDE_SKILL_DIR}/gone: awk '{f($1)}'"}}),
        marketplace(entry(), entry(name="far", source={"source": "github", "repo": "a/b"})),
        plugin() | {"p/commands/c.md": ""},
        plugin() | {".gitignore": "out/\n", "p/skills/out/b/SKILL.md": skill("b")},
        plugin() | {"p/skills/a/SKILL.md": skill("a", body="See [it](../../a.md).\n"), "p/a.md": "A.\n"},
        {f"tests/fixtures/{MANIFEST}": "{"},
    ],
)
def test_what_works_or_is_meant_is_left_alone(reported, files):
    assert reported(files) == []


def test_a_plugins_skill_without_a_description_is_not_said_to_be_listed(reported):
    (finding,) = reported(plugin() | {"p/skills/a/SKILL.md": "---\nname: a\n---\nBody.\n"})
    assert "never tells the model" in finding["message"]


def test_links_out_of_a_plugin_are_one_finding_a_skill(reported):
    body = "See [this](../../../a.md) and [that](../../../b.md).\n"
    (finding,) = reported(plugin() | {"p/skills/a/SKILL.md": skill("a", body=body), "a.md": "A.\n", "b.md": "B.\n"})
    assert (finding["code"], finding["severity"], len(finding["related"])) == ("skill-link-missing", "info", 1)
    assert "../../../a.md leaves the plugin" in finding["message"]


def test_links_out_of_plugins_are_one_point_for_the_project(reported):
    skills = {f"p/skills/{name}/SKILL.md": skill(name, body="See [this](../../../a.md).\n") for name in "ab"}
    (finding,) = reported(plugin() | skills | {"a.md": "A.\n"})
    assert finding["message"].endswith("The same goes for 1 other file.")


@pytest.mark.parametrize(
    "odd", [None, 1.5, "", "./\0", "./\ud800", "./" + "x" * 5000, "/", "./..", [[]], [None], {"a": None}, {"a": {}}]
)
def test_no_value_in_a_manifest_stops_the_check(reported, odd):
    files = {"gemini-extension.json": json.dumps({"contextFileName": odd})}
    keys = ("name", "source", "skills", "commands", "agents", "hooks", "dependencies")
    for key in keys:
        files[f"{key}/.claude-plugin/plugin.json"] = json.dumps({"name": key} | {key: odd})
    files |= marketplace(odd, *(entry(**{key: odd}) for key in keys), metadata={"pluginRoot": odd})
    assert INVALID in {finding["code"] for finding in reported(files, "--agent", "gemini")}


def test_fix_adds_the_dot_only_where_the_path_then_leads_somewhere(run, repo):
    entries = [entry(name="q", source="./p"), entry(source="p"), entry(name="r", source="gone")]
    files = marketplace(*entries) | plugin(skills=["./skills/a", "skills/a"])
    run(files, "check", "--fix")
    assert (repo / MARKETPLACE).read_text() == files[MARKETPLACE].replace('"source": "p"', '"source": "./p"')
    assert (repo / MANIFEST).read_text() == files[MANIFEST].replace('"skills/a"', '"./skills/a"')


@pytest.mark.parametrize(("is_on", "codes"), [(True, []), (False, ["file-not-read"])])
def test_skills_reach_claude_code_through_an_enabled_plugin(reported, is_on, codes):
    known = {"m": {"source": {"source": "directory", "path": ".agents"}}}
    files = {
        ".claude/settings.json": json.dumps({"extraKnownMarketplaces": known, "enabledPlugins": {"p@m": is_on}}),
        f".agents/{MARKETPLACE}": marketplace(entry(source="./"))[MARKETPLACE],
        ".agents/skills/a/SKILL.md": skill("a"),
    }
    assert [finding["code"] for finding in reported(files)] == codes


@pytest.mark.parametrize(
    ("name", "files", "codes"),
    [
        ("gemini.md", {"gemini.md": "Text.\n"}, []),
        (["AGENTS.md"], {"AGENTS.md": "Text.\n"}, []),
        ("docs/a.md", {"docs/a.md": "@./gone.md\n"}, ["import-missing"]),
        ("gone.md", {}, [INVALID]),
    ],
)
def test_a_file_that_an_extension_names_is_read(reported, name, files, codes):
    manifest = json.dumps({"name": "e", "version": "1", "contextFileName": name})
    assert [each["code"] for each in reported(files | {"gemini-extension.json": manifest}, agent="gemini")] == codes


def test_show_says_why_a_named_plugin_gives_nothing(run):
    assert "p:a" in run(plugin(), "show", "--agent", "claude", "--plugin", "p")
    shown = run(plugin(version=1), "show", "--agent", "claude", "--plugin", "p")
    assert "p:a" not in shown
    assert f"{MANIFEST}: Claude Code drops the whole plugin" in shown


def test_show_refuses_a_plugin_that_is_not_there(repo, capsys):
    assert main(["show", str(repo), "--plugin", str(repo / "gone")]) == 2
    assert "gone: no such folder" in capsys.readouterr().err


def test_diff_tells_of_published_skills(tmp_path, capsys, monkeypatch):
    def changes():
        assert main(["diff", "HEAD", "--agent=claude", "--agent=codex", "--format=json"]) == 0
        validate_output("diff", output := json.loads(capsys.readouterr().out))
        assert all(change["published"] for each in output["agents"] for change in each["changes"])
        return [[f"{change['change']} {change['name']}" for change in each["changes"]] for each in output["agents"]]

    root = write(tmp_path / "published", {"./": ""})
    committed(root, plugin() | {"skills/old/SKILL.md": skill("old")})
    monkeypatch.chdir(root)
    assert changes() == [[], []]
    write(root, plugin(version=1))
    assert changes() == [["lost p:a"], []]
    write(root, plugin() | {"p/skills/b/SKILL.md": skill("b"), "tests/x/SKILL.md": skill("x")})
    shutil.rmtree(root / "skills")
    assert changes() == [["lost old", "gained p:b"], ["lost old", "gained b"]]


ENABLING = {
    "extraKnownMarketplaces": {"m": {"source": {"source": "directory", "path": "."}}},
    "enabledPlugins": {"p@m": True},
}


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        (plugin(defaultEnabled=False), ("--plugin", "p"), "`defaultEnabled` is false"),
        (plugin(dependencies=["base"]), ("--plugin", "p"), "it depends on `base`"),
        (
            plugin() | {".claude/settings.json": '{"enabledPlugins": {"p@inline": false}}'},
            *(("--plugin", "p"), "`enabledPlugins` turns it off"),
        ),
        (marketplace(entry()), ("--plugin", "."), "It is a marketplace"),
        (marketplace(entry()) | {".claude/settings.json": json.dumps(ENABLING)}, (), "once the project is trusted"),
    ],
)
def test_show_says_why_a_sound_plugin_gives_nothing(run, reported, files, arguments, words):
    shown = run(files, "show", "--agent", "claude", *arguments)
    assert words in shown
    assert "p:a" not in shown
    assert reported({}) == []


@pytest.mark.parametrize("key", ["commands", "agents"])
def test_a_part_inside_the_manifests_folder_is_found_only_if_listed(reported, key):
    path = f".claude-plugin/{key}/c.md"
    (finding,) = reported(plugin() | {f"p/{path}": COMMAND})
    assert (finding["code"], f"`{key}` folder belongs beside" in finding["message"]) == (UNFOUND, True)
    assert reported(plugin(**{key: [f"./{path}"]})) == []
