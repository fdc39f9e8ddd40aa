"""Settings from the editor and from the project's file."""

import pytest

from tests.support.client import loud_codes
from tests.support.trees import write

ONLY_RADIAN_MINDS = {"AGENTS.md": "Read @a.md.\n", "a.md": "A.\n"}


def messages(client):
    return [params["message"] for params in client.heard("window/showMessage")]


def test_the_editors_settings_outrank_the_file_and_can_change(repo, editor):
    write(repo, {**ONLY_RADIAN_MINDS, "agentreads.toml": 'agents = ["cast"]\n'})
    client = editor(repo)
    client.wait_for_codes(repo / "AGENTS.md", "import-unsupported")

    client.notify("workspace/didChangeConfiguration", {"settings": {"agentreads": {"agents": ["radian"]}}})
    client.wait_for_codes(repo / "AGENTS.md", "import-punctuation")

    client.notify("workspace/didChangeConfiguration", {"settings": {"agentreads": {}}})
    client.wait_for_codes(repo / "AGENTS.md", "import-unsupported")


def test_a_client_that_only_announces_a_change_is_asked(repo, editor):
    write(repo, ONLY_RADIAN_MINDS)
    client = editor(repo, capabilities={"workspace": {"configuration": True}})
    client.wait_for_codes(repo / "AGENTS.md", "import-punctuation")

    client.answers["workspace/configuration"] = [{"agents": ["claude"]}]
    client.notify("workspace/didChangeConfiguration", {"settings": None})

    client.wait_for_codes(repo / "AGENTS.md")


def test_a_mistake_in_the_file_gets_its_line_and_the_last_good_settings_stay(repo, editor):
    write(repo, {**ONLY_RADIAN_MINDS, "agentreads.toml": 'agents = ["cast"]\n'})
    client, settings = editor(repo), repo / "agentreads.toml"
    client.wait_for_codes(repo / "AGENTS.md", "import-unsupported")

    write(repo, {"agentreads.toml": '\nagents = ["radain"]\n'})
    (found,) = client.wait_for_codes(settings, "settings-invalid")

    assert client.covered(settings, found["range"]) == '"radain"'
    assert "Did you mean `radian`?" in found["message"]
    assert loud_codes(client.open(repo / "AGENTS.md")) == ["import-unsupported"]

    write(repo, {"agentreads.toml": 'agents = ["radian"]\n'})
    client.wait_for_codes(settings)
    client.wait_for_codes(repo / "AGENTS.md", "import-punctuation")


def test_a_mistake_in_the_editors_settings_is_told_and_changes_nothing(repo, editor):
    write(repo, ONLY_RADIAN_MINDS)
    client = editor(repo, options={"agents": ["cast"]})

    client.notify("workspace/didChangeConfiguration", {"settings": {"agentreads": {"agnets": ["radian"]}}})

    assert loud_codes(client.open(repo / "AGENTS.md")) == ["import-unsupported"]
    (message,) = messages(client)
    assert "Did you mean `agents`?" in message


def held(client, repo):
    """Whether each of `SOUND` is in force, and nothing else: `import-missing` is as it was."""
    found = {(each["code"], each["severity"]) for each in client.open(repo / "AGENTS.md")}
    named = [agent["name"] for agent in client.request("agentreads/agents", {}) if agent["inUse"]]
    return (named, found) == (["radian"], {("import-punctuation", 3), ("import-missing", 1)})


TWO_FINDINGS = {"AGENTS.md": "Read @a.md.\n\n@docs/gone.md\n", "a.md": "A.\n"}
SOUND = {"agents": ["radian"], "rules": {"import-punctuation": "info"}}


@pytest.mark.parametrize(
    ("error", "told"),
    [
        ({"rules": {"import-mising": "off", **SOUND["rules"]}}, "Did you mean `import-missing`?"),
        ({"rules": {"import-missing": "of", **SOUND["rules"]}}, "Did you mean `off`?"),
        ({"rules": {"import-missing": ["off"], **SOUND["rules"]}}, "`rules.import-missing` must be"),
        ({"agents": ["radian", "claud"]}, "Did you mean `claude`?"),
        ({"agents": ["radian", 1]}, "`agents` must be a list of strings"),
        ({"exclud": ["AGENTS.md"]}, "Did you mean `exclude`?"),
        ({"exclude": "AGENTS.md"}, "`exclude` must be a list of strings"),
        ({"launch-folders": {"a": 1}}, "`launch-folders` must be a list of strings"),
        ({"ignore": ["import-missing"]}, "`ignore` must be a table"),
        ({"ignore": {"*": ["import-mising"]}}, "Did you mean `import-missing`?"),
        ({"ignore": {"*": "import-missing"}}, "`ignore.*` must be a list of strings"),
        ({"token-budget": "1"}, "`token-budget` must be a whole number"),
        ({"token-budget": -1}, "`token-budget` must be a whole number"),
        ({"home": 1}, "`home` must be a string"),
    ],
)
def test_one_mistake_in_the_editors_settings_at_the_start_costs_no_other(repo, editor, error, told):
    client = editor(write(repo, TWO_FINDINGS), options=SOUND | error)

    assert held(client, repo)
    (message,) = messages(client)
    assert told in message


def test_agents_can_be_chosen_while_a_mistake_stays_and_it_is_told_once(repo, editor):
    wrong = {"rules": {"import-mising": "off"}}
    client = editor(write(repo, ONLY_RADIAN_MINDS), options={"agents": ["radian"], **wrong})
    client.wait_for_codes(repo / "AGENTS.md", "import-punctuation")

    client.notify("workspace/didChangeConfiguration", {"settings": {"agentreads": {"agents": ["cast"], **wrong}}})

    client.wait_for_codes(repo / "AGENTS.md", "import-unsupported")
    assert len(messages(client)) == 1


def test_a_value_that_goes_wrong_keeps_its_last_one(repo, editor):
    client = editor(write(repo, TWO_FINDINGS), options=SOUND)

    wrong = {"agents": ["radain"], "rules": {"import-punctuation": "inf"}}
    client.notify("workspace/didChangeConfiguration", {"settings": {"agentreads": wrong}})

    assert held(client, repo)


@pytest.mark.parametrize(
    ("above", "below", "told"),
    [
        ("", 'import-mising = "off"', "Did you mean `import-missing`?"),
        ("", 'import-missing = "of"', "Did you mean `off`?"),
        ("", "import-missing = false", "`rules.import-missing` must be"),
        ("", "import-missing = off", "This is not TOML"),
        ("", 'import-punctuation = "off"', "This is not TOML"),
        ("", 'exclude = ["AGENTS.md"]', "move it above `[rules]`"),
        ("", '[ignore\nimport-missing = "off"', "This is not TOML"),
        ('exclud = ["AGENTS.md"]', "", "Did you mean `exclude`?"),
        ('exclude = "AGENTS.md"', "", "`exclude` must be a list of strings"),
        ('ignore = {"*" = ["import-mising"]}', "", "Did you mean `import-missing`?"),
        ('launch-folders = ["gone"]', "", "`gone` is not a folder"),
        ("token-budget = 0", "", "`token-budget` must be a whole number"),
        ("token-budget = 8k", "", "This is not TOML"),
        ('home = "."', "", "`home` cannot be set in a project's file"),
    ],
)
def test_one_mistake_in_the_file_at_the_start_costs_no_other_setting(repo, editor, above, below, told):
    text = f'agents = ["radian"]\n{above}\n[rules]\nimport-punctuation = "info"\n{below}\n'
    client = editor(write(repo, {**TWO_FINDINGS, "agentreads.toml": text}))

    (found,) = client.wait_for_codes(repo / "agentreads.toml", "settings-invalid")
    assert told in found["message"]
    assert held(client, repo)


def test_the_file_can_change_while_a_mistake_stays(repo, editor):
    text = '[tool.agentreads]\nagents = ["%s"]\n[tool.agentreads.rules]\nimport-mising = "off"\n'
    client = editor(write(repo, {**ONLY_RADIAN_MINDS, "pyproject.toml": text % "cast"}))
    client.wait_for_codes(repo / "AGENTS.md", "import-unsupported")

    write(repo, {"pyproject.toml": text % "radian"})

    client.wait_for_codes(repo / "AGENTS.md", "import-punctuation")


def test_home_names_the_folder_of_the_global_files(repo, editor, tmp_path):
    other = write(tmp_path / "other", {".radian/AGENTS.md": "@gone.md\n"})

    editor(repo, options={"home": str(other)}).wait_for_codes(other / ".radian/AGENTS.md", "import-missing")


def test_with_no_agent_in_use_the_user_is_told_once(repo, editor):
    write(repo, {"AGENTS.md": "Fine.\n"})
    client = editor(repo)
    client.wait(lambda: messages(client))

    write(repo, {"AGENTS.md": "@gone.md\n"})
    client.wait_for_codes(repo / "AGENTS.md", "import-missing")
    write(repo, {"AGENTS.md": "Fine.\n"})
    client.wait_for_codes(repo / "AGENTS.md")

    (message,) = messages(client)
    assert "`agents`" in message


def test_a_home_or_a_launch_folder_that_is_not_there_is_told(repo, editor):
    write(repo, {"AGENTS.md": "A\n", "server/a.py": ""})
    options = {"agents": ["codex"], "home": "~/gone", "launch-folders": ["server", "servre"]}
    client = editor(repo, options=options)
    client.wait(lambda: messages(client))

    (message,) = messages(client)
    assert "`home`: `~/gone` is not a folder. `launch-folders`: `servre` is not a folder." in message
    assert "`server` is not" not in message
