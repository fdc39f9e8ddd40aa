"""Real VS Code: code-server on loopback with the built extension, seen through Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import venv
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, expect, sync_playwright
from playwright.sync_api import TimeoutError as ActionTimeoutError

from tests.editors.places import built, package
from tests.support.trees import write

TIMEOUT = int(os.environ.get("EDITOR_TIMEOUT", "120"))  # Seconds. Only a failure waits so long.
TREE, COST = "What Agents Read", "Where Tokens Go"
# What vscode-languageclient logs about a server that ends.
SERVER_ENDED = r"Server process exited|[Cc]onnection|crashed|(server|Sending \w+|initialization) failed"
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.quickOpen.closeOnFocusLost": False,  # VS Code moves the focus late, as after a rename.
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.wordBasedSuggestions": "off",
    "files.autoSave": "off",
    "git.enabled": False,
    "search.quickOpen.includeHistory": False,
    "security.workspace.trust.startupPrompt": "never",
}
_BROWSER_FLAGS = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_SERVER_FLAGS = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-telemetry", "--disable-update-check"]
_SERVER_FLAGS += ["--disable-proxy", "--disable-getting-started-override"]


class Installation(NamedTuple):
    browser: Browser
    extensions: Path
    python: Path  # A folder for PATH, with a Python that has no packages.


@contextmanager
def chromium():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "Chromium is missing: run `make editor-tools`"
    expect.set_options(timeout=TIMEOUT * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_BROWSER_FLAGS)
        yield browser
        browser.close()


def install(browser, folder, target=None):
    """The package for a platform, or else the one that has no Python."""
    venv.create(folder / "python", symlinks=True)
    command = [*_code_server(folder, folder / "extensions"), "--install-extension", package(target)]
    subprocess.run(command, env=_environment(folder, []), check=True, timeout=TIMEOUT)
    return Installation(browser, folder / "extensions", folder / "python/bin")


@contextmanager
def opened(installation, workspace, settings=None, *, has_python=True, is_trusted=True, may_log=None, **page_options):
    """A window on the workspace. The home and VS Code's own data lie beside it.

    The log must end up with no warning or error, but for those that match the pattern `may_log`.
    """
    folder = workspace.parent
    write(folder, {"data/User/settings.json": json.dumps(SETTINGS | (settings or {}))})
    # A remote window does not always take a setting for the machine from the user's file.
    programs = {key: value for key, value in (settings or {}).items() if key.endswith((".executable", ".python"))}
    write(folder, {"data/Machine/settings.json": json.dumps(programs)} if programs else {})
    command = _code_server(folder, installation.extensions) + _SERVER_FLAGS + ["--disable-workspace-trust"] * is_trusted
    environment = _environment(folder / "home", [installation.python] * has_python)
    log = folder / "code-server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
    page = installation.browser.new_page(**{"viewport": {"width": 1400, "height": 900}} | page_options)
    try:
        page.set_default_timeout(TIMEOUT * 1000)
        address = wait_until(lambda: re.search(r"HTTP server listening on (\S+)\n", log.read_text()))[1]
        page.goto(f"{address}?folder={workspace}")
        expect(page.locator(".explorer-folders-view .monaco-list-row").first).to_be_visible()
        window = Window(page, workspace)
        yield window
        unexpected = [entry for entry in window.complaints() if not (may_log and re.search(may_log, entry))]
        assert not unexpected, "\n".join(unexpected)
    except Exception as error:
        with suppress(Exception):
            page.screenshot(path=folder / "failure.png", timeout=10_000)
        error.add_note(f"A screenshot and the logs are in {folder}")
        raise
    finally:
        page.close()
        with suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def _code_server(folder, extensions):
    """Not through its launcher, which splits arguments and takes the first Node on PATH."""
    prefix = built(".tools/code-server")
    entry = prefix / "share/code-server/out/node/entry.js"
    return [prefix / "bin/node", entry, f"--user-data-dir={folder / 'data'}", f"--extensions-dir={extensions}"]


def _environment(home, path):
    # With VSCODE_CLI it keeps this PATH, and does not ask a login shell for another.
    folders = os.pathsep.join(map(str, [*path, built(".tools/code-server/bin")]))
    return {"HOME": str(home), "PATH": folders, "EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


def until_visible(action, widget):
    """For an action that VS Code can miss. It is repeated only while nothing shows, so the first answer is judged."""

    def shows():
        with suppress(AssertionError, ActionTimeoutError):
            if not widget.first.is_visible():
                action()
            expect(widget.first).to_be_visible(timeout=5000)
            return True

    wait_until(shows)


def shown(text):
    """The editor draws spaces as no-break spaces."""
    return re.compile(r"\s".join(map(re.escape, text.split(" "))))


class Window:
    def __init__(self, page, workspace):
        self.page = page
        self.workspace = workspace
        self.explorer = page.locator(".explorer-folders-view .monaco-list-row")
        self.press = page.keyboard.press
        self.type = page.keyboard.type
        self.status = page.locator('.statusbar-item[id$="agentreads.status"]')
        self.notifications = page.locator(".notification-toast")
        self.preview = page.locator('.editor-instance .monaco-editor[data-uri^="agentreads:"]')
        self.active_tab = page.locator(".editor-group-container.active .tab.active")
        self.position = page.locator('[id="status.editor.selection"]')
        self.errors = page.locator(".squiggly-error")
        self.answer = page.locator(".quick-input-box input")
        self.question = page.locator(".quick-input-widget:visible")
        self.choices = self.question.locator(".quick-input-list .monaco-list-row")
        self.editor = page.locator(".editor-group-container.active .editor-instance")

    def open(self, path, line=1, column=1):
        file = self.workspace / path
        self._quick_pick(f"{file}:{line}:{column}", file.name)
        expect(self.editor.locator(f'.monaco-editor[data-uri$="{file}"]')).to_be_visible()
        expect(self.position).to_contain_text(f"Ln {line},")

    def write(self, files):
        """As another program would. VS Code starts to watch the disk late, and misses what changes before that."""
        self._unfold_only(self.workspace.name)
        probes = self.explorer.filter(has_text="probe-")
        until_visible(lambda: write(self.workspace, {f"probe-{time.monotonic_ns()}": ""}), probes)
        write(self.workspace, files)

    def run(self, command):
        self._quick_pick(f">{command}", command)

    def _quick_pick(self, typed, label):
        def ask():
            self.press("Escape")
            self.press("Control+p")
            self.answer.fill(typed, timeout=5000)

        until_visible(ask, self.choices.and_(self.page.locator(".focused")).filter(has_text=label))
        self.answer.press("Enter")

    def choose(self, label):
        """In a list that is open."""
        self.choices.filter(has_text=label).first.click()

    def open_menu(self):
        until_visible(self.status.click, self.question)

    def toggle_agents(self, *titles):
        expect(self.question).to_contain_text("Which coding agents")
        for title in titles:
            self.choose(title)
        self.question.get_by_role("button", name="OK").click()
        expect(self.question).to_contain_text("Keep this choice where?")

    def hover(self):
        """At the cursor, once the server has answered about the file."""
        return self._widget(".monaco-hover:visible", "Control+k", "Control+i")

    def quick_fix(self, title):
        expect(self.actions().and_(self.page.locator(".focused"))).to_contain_text(title)
        self.press("Enter")

    def actions(self):
        return self._widget(".action-widget .monaco-list-row", "Control+.")

    def _widget(self, selector, *keys):
        expect(self.status).to_be_visible()
        widget = self.page.locator(selector)
        self.press("Escape")
        expect(widget).to_have_count(0)
        until_visible(lambda: [self.press(key) for key in keys], widget)
        return widget

    def saved(self, path, before):
        """The file's text, as soon as it is no longer `before`. An edit may reach its buffer after a save."""
        file = self.workspace / path

        def new_text():
            self.run("File: Save All Files")
            return file.exists() and (text := file.read_text()) != before and text

        return wait_until(new_text)

    def lens(self, text):
        return self.preview.locator(".codelens-decoration > *").filter(has_text=text).first

    def click_lens(self, text, question):
        """VS Code redraws lenses after each change, and a click can fall between."""
        until_visible(self.lens(text).click, self.question)
        expect(self.question).to_contain_text(question)

    def pane(self, title):
        return self.page.locator(".pane").filter(has=self.page.locator(".pane-header .title", has_text=title))

    def rows(self, title):
        self._unfold_only(title)
        return self.pane(title).locator(".monaco-list-row")

    def _unfold_only(self, title):
        """A row that has no room is not drawn."""
        expect(self.pane(title)).to_be_visible()
        for other in (title, self.workspace.name, TREE, COST):
            header = self.pane(other).locator(".pane-header")
            if header.count() and (header.get_attribute("aria-expanded") == "true") != (other == title):
                header.locator(".title").click()

    def log(self, name="agentreads.log"):
        return "".join(path.read_text() for path in (self.workspace.parent / "data/logs").rglob(name))

    def complaints(self):
        """The server's and the extension's, and the errors that the extension left to VS Code."""
        wait_until(lambda: "Starting" in self.log() or "will not do" in self.log())
        entries = re.split(r"\n(?=\d{4}-)", self.log())
        entries += [each for each in re.split(r"\n(?=\d{4}-)", self.log("remoteexthost.log")) if "agentreads" in each]
        return [entry for entry in entries if re.search(r"\[(error|warning)\]|Traceback", entry)]
