"""Which Python runs the server, in real VS Code, with the package for this platform."""

import json
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.editors.places import built
from tests.editors.vscode import SERVER_ENDED, opened, wait_until
from tests.support.trees import write

RADIAN = {"agentreads.agents": ["radian"]}
PROJECT = {"AGENTS.md": "@gone.md\n"}
# It passes for a Python when asked its version, and then cannot run the server.
BROKEN_PYTHON = '#!/bin/sh\ncase "$*" in *server.py) exit 3;; esac\n'


def own_python(installation):
    (program,) = installation.extensions.glob("*/bundled/python/bin/python3")
    return program


def started(window):
    return re.findall(r"Starting (/\S+)", window.log())


def wait_for_starts(window, *programs):
    wait_until(lambda: len(started(window)) >= len(programs))
    assert started(window) == list(map(str, programs))


def script(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return path


@contextmanager
def set_aside(path):
    kept = path.rename(path.with_name("kept"))
    try:
        yield
    finally:
        kept.replace(path)


def test_with_no_python_on_path_it_shows_a_finding(with_own_python, workspace):
    assert not shutil.which("python3", path=built(".tools/code-server/bin"))
    write(workspace, PROJECT)
    before = set(with_own_python.extensions.rglob("*.pyc"))
    with opened(with_own_python, workspace, RADIAN, has_python=False) as window:
        window.open("AGENTS.md")
        expect(window.errors).to_have_count(1)
        wait_for_starts(window, own_python(with_own_python))
        expect(window.notifications.filter(has_text="agentreads")).to_have_count(0)
    assert set(with_own_python.extensions.rglob("*.pyc")) == before


def test_its_own_python_outranks_path_and_the_setting_outranks_both(with_own_python, workspace):
    write(workspace, PROJECT)
    own, named = own_python(with_own_python), with_own_python.python / "python"
    with opened(with_own_python, workspace, RADIAN) as window:
        window.open("AGENTS.md")
        expect(window.errors).to_have_count(1)
        window.write({".vscode/settings.json": json.dumps({"agentreads.python": str(named)})})
        wait_for_starts(window, own, named)
        window.write({"AGENTS.md": "@gone.md\n\n@lost.md\n"})
        expect(window.errors).to_have_count(2)


def test_a_python_that_fails_to_start_gives_way_in_silence(with_own_python, workspace):
    write(workspace, PROJECT)
    own = own_python(with_own_python)
    with set_aside(own):
        script(own, BROKEN_PYTHON)
        with opened(with_own_python, workspace, RADIAN, may_log=SERVER_ENDED) as window:
            window.open("AGENTS.md")
            expect(window.errors).to_have_count(1)
            wait_for_starts(window, own, with_own_python.python / "python3")
            expect(window.notifications.filter(has_text="agentreads")).to_have_count(0)


def test_a_wrong_setting_is_told_and_passed_over(with_own_python, workspace):
    write(workspace, PROJECT)
    broken, missing = script(workspace.parent / "broken", "#!/bin/sh\nexit 3\n"), workspace.parent / "[a](https:b)"
    settings = RADIAN | {"agentreads.executable": str(broken), "agentreads.python": str(missing)}
    with opened(with_own_python, workspace, settings, has_python=False, may_log=SERVER_ENDED) as window:
        about_python = window.notifications.filter(has_text="The setting agentreads.python is ignored")
        expect(about_python).to_contain_text("[a] (https:b) does not start: it was not found")
        expect(window.notifications.filter(has_text="agentreads.executable is ignored")).to_contain_text(str(broken))
        expect(window.notifications.filter(has_text="agentreads")).to_have_count(2)
        window.open("AGENTS.md")
        expect(window.errors).to_have_count(1)
        wait_for_starts(window, broken, own_python(with_own_python))
