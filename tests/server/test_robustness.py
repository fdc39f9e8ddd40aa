"""The server outlasts bad messages, a hostile disk, its own faults and its client."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.client import TIMEOUT, ResponseError, loud_codes, uri
from tests.support.trees import REPOSITORY, Link, write

RADIAN = {"agents": ["radian"]}
START = {"line": 0, "character": 0}
NOT_JSON, INVALID, UNKNOWN_METHOD, BAD_PARAMS, NOT_INITIALIZED = -32700, -32600, -32601, -32602, -32002
MANY_FOLDERS = {f"src/{number}/": "" for number in range(150)}

# The kernel's answer, in this one process, once the file that the test names exists.
NO_MORE_WATCHES = """
import ctypes, errno, os
from watchdog.observers import inotify_c
add_watch = inotify_c.inotify_add_watch
def limited(*arguments):
    if not os.path.exists({switch!r}):
        return add_watch(*arguments)
    ctypes.set_errno(errno.ENOSPC)
    return -1
inotify_c.inotify_add_watch = limited
"""
# The kernel's queue overflows: in place of the events, it says only that some were lost.
LOST_EVENTS = """
from watchdog.observers import inotify_c
handle = inotify_c.InotifyFD.handle_event
overflow = inotify_c.InotifyEvent(-1, inotify_c.InotifyConstants.IN_Q_OVERFLOW, 0, b"")
inotify_c.InotifyFD.handle_event = lambda self, event: handle(self, overflow if event.name == b"a.md" else event)
"""
BROKEN_RULE = """
from agentreads.rules.rule import CHECKS
for checks in CHECKS.values():
    checks[:] = [(rule, (lambda *_: 1 / 0) if rule.code == "import-missing" else check) for rule, check in checks]
"""
BROKEN_LOADER = """
import agentreads.agents.radian as radian
load = radian.AGENT.load
radian.AGENT = radian.AGENT._replace(load=lambda fs, launch: 1 / 0 if launch.cwd.endswith("bad") else load(fs, launch))
import agentreads.agents as agents
agents.AGENTS = tuple(radian.AGENT if agent.name == "radian" else agent for agent in agents.AGENTS)
"""
only_with_inotify = pytest.mark.skipif(sys.platform != "linux", reason="inotify is Linux's")


def server_after(code):
    return (sys.executable, "-c", f"{code}\nfrom agentreads.cli.main import run\nrun()", "serve")


def at_start(address):
    return {"textDocument": {"uri": address}, "position": START}


def error_of(client, method, params):
    with pytest.raises(ResponseError) as raised:
        client.request(method, params)
    return raised.value.args[0]["code"]


@pytest.fixture
def top(repo):
    return write(repo, {"AGENTS.md": "@a.md\n"}) / "AGENTS.md"


@pytest.fixture
def client(editor, repo, top):
    return editor(repo, options=RADIAN)


def test_every_malformed_request_is_answered(client, top):
    client.may_log = True
    hover = {"method": "textDocument/hover", "params": at_start(uri(top))}
    requests = [
        ({"method": "no/such", "params": {}}, UNKNOWN_METHOD),
        ({"method": "$/no-such"}, UNKNOWN_METHOD),
        ({"method": "textDocument/didSave", "params": {"textDocument": {"uri": uri(top)}}}, INVALID),
        ({"method": "textDocument/hover"}, BAD_PARAMS),
        ({**hover, "params": {}}, BAD_PARAMS),
        ({**hover, "params": [1]}, BAD_PARAMS),
        ({**hover, "params": {**hover["params"], "position": {"line": -1, "character": 0}}}, BAD_PARAMS),
        ({**hover, "jsonrpc": "1.0"}, INVALID),
        ({"method": ["hover"]}, INVALID),
        ({"method": "initialize", "params": {"capabilities": {}}}, INVALID),
    ]
    for number, (message, code) in enumerate(requests):
        client.send({"id": f"bad {number}", **message})
        assert (message, client.response(f"bad {number}")["error"]["code"]) == (message, code)
    client.send(b'{"id": "bare", "method": "shutdown"}')
    assert client.response("bare")["error"]["code"] == INVALID

    for body, code in [(b"{not json", NOT_JSON), (b'"\xff"', NOT_JSON), (b"[" * 100_000, NOT_JSON), (b"[1]", INVALID)]:
        client.send(body)
        assert client.response(None)["error"]["code"] == code

    client.notify("textDocument/didOpen", {"textDocument": None})
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri(top), "version": 1}, "contentChanges": []})
    client.notify("no/such", None)
    client.send({"id": "never asked", "result": 1})
    assert loud_codes(client.open(top)) == ["import-missing"]
    assert not client.heard("window/showMessage")


def test_a_cancelled_request_is_answered(client, top):
    client.notify("$/cancelRequest", {"id": "never sent"})
    for method in ("textDocument/hover", "textDocument/prepareRename"):
        client.send({"id": method, "method": method, "params": at_start(uri(top))})
        client.notify("$/cancelRequest", {"id": method})
        response = client.response(method)
        assert "result" in response or response["error"]["code"] in (-32800, -32803)


def test_requests_before_initialize_and_after_shutdown_are_refused(editor, repo, top):
    client = editor(starts=False)
    assert error_of(client, "textDocument/hover", at_start(uri(top))) == NOT_INITIALIZED
    assert error_of(client, "shutdown", None) == NOT_INITIALIZED
    item = {"uri": uri(top), "languageId": "markdown", "version": 1, "text": "Dropped.\n"}
    client.notify("textDocument/didOpen", {"textDocument": item})

    client.request("initialize", {"capabilities": {}, "rootUri": uri(repo), "initializationOptions": RADIAN})
    assert "does not exist" in client.request("textDocument/hover", at_start(uri(top)))["contents"]["value"]

    assert client.request("shutdown", None) is None
    assert error_of(client, "textDocument/hover", at_start(uri(top))) == INVALID


def test_values_from_a_later_protocol_are_tolerated(editor, repo, top):
    text_document = {"publishDiagnostics": {"tagSupport": {"valueSet": [1, 99]}}, "hover": {"contentFormat": ["html"]}}
    client = editor(
        repo, options=RADIAN, capabilities={"textDocument": text_document, "general": {"positionEncodings": ["utf-7"]}}
    )
    assert client.encoding == "utf-16"
    assert loud_codes(client.open(top)) == ["import-missing"]

    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri(top), "type": 99}]})
    context = {"diagnostics": [], "triggerKind": 99, "only": ["quickfix", "novel"]}
    params = {"textDocument": {"uri": uri(top)}, "range": {"start": START, "end": START}, "context": context}
    assert client.request("textDocument/codeAction", params)


def test_documents_that_are_no_files_get_empty_answers(client, repo, top):
    odd = ["untitled:Untitled-1", "git:/AGENTS.md?ref", "", "file:", "file:///", "file://[", uri(repo), uri(top) + "/x"]
    client.may_log = r"pygls\W+workspace"  # pygls keeps its own copy of each document, and fails on some of these.
    odd += [uri(repo) + name for name in ("/a%00.md", "/\ud800.md", "/" + "a" * 5000, "/a" * 2000)]
    for address in odd:
        item = {"uri": address, "languageId": "markdown", "version": 1, "text": "@gone.md\n"}
        client.notify("textDocument/didOpen", {"textDocument": item})
        client.notify("textDocument/didChange", {"textDocument": item, "contentChanges": [{"text": "@b.md"}]})
        client.notify("textDocument/didSave", {"textDocument": item})
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": address, "type": 2}]})
        assert client.request("textDocument/hover", at_start(address)) is None
        params = {"textDocument": item, "range": {"start": START, "end": START}, "context": {"diagnostics": []}}
        assert not client.request("textDocument/codeAction", params)
        client.notify("textDocument/didClose", {"textDocument": item})
    assert loud_codes(client.open(top)) == ["import-missing"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_utf8_can_be_edited(client, repo):
    path = repo / os.fsdecode(b"caf\xe9/AGENTS.md")
    write(repo, {str(path): "@gone.md\n", str(path.with_name("b.md")): "B.\n"})
    client.wait_for_codes(path, "import-missing")
    assert client.open(path, "@b.md\n") == []


def test_a_lone_surrogate_keeps_its_column(client, top):
    (found,) = client.open(top, "\ud83d é @gone.md\n")
    assert found["range"] == {"start": {"line": 0, "character": 4}, "end": {"line": 0, "character": 12}}


def test_findings_are_always_those_of_the_version_that_they_name(client, repo, top):
    write(repo, {f"app{number}/AGENTS.md": "@../AGENTS.md\n" for number in range(30)})
    client.open(top, "@gone-1.md\n")
    for version in range(2, 120):
        # Some texts take long enough for their findings to be put off.
        client.type(top, f"@gone-{version}.md\n" + "`x` @y\n" * 1000 * (version % 20 == 0))
        if version % 30 == 0:
            client.current(top)
    client.current(top)

    heard = [params for params in client.heard("textDocument/publishDiagnostics") if params["uri"] == uri(top)]
    heard = heard[next(index for index, params in enumerate(heard) if params.get("version")) :]
    assert [params["version"] for params in heard] == sorted(params["version"] for params in heard)
    for params in heard:
        (missing,) = [each for each in params["diagnostics"] if each["severity"] == 1]
        assert f"@gone-{params['version']}.md" in missing["message"]


@pytest.mark.parametrize("client_watches", [False, True])
def test_a_storm_of_changes(editor, repo, top, client_watches):
    write(repo, MANY_FOLDERS)
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": client_watches}}}
    client = editor(repo, options=RADIAN, capabilities=watching)
    client.wait_for_codes(top, "import-missing")

    storm = {f"src/{number % 200}/{number}.md": "x" for number in range(5000)}
    storm |= {"src/199/AGENTS.md": "@gone.md\n", "a.md": "A.\n"}
    write(repo, storm)
    changes = [{"uri": uri(repo / name), "type": 1} for name in (*(f"src/{n}" for n in range(150, 200)), *storm)]
    for start in range(0, len(changes), 50) if client_watches else ():
        client.notify("workspace/didChangeWatchedFiles", {"changes": changes[start : start + 50]})

    client.wait_for_codes(top)
    client.wait_for_codes(repo / "src/199/AGENTS.md", "import-missing")


@only_with_inotify
@pytest.mark.parametrize("folders", [{}, MANY_FOLDERS], ids=["few folders", "many folders"])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_without_watches_the_user_is_told_once_and_findings_still_follow(editor, repo, top, folders, from_the_start):
    switch = repo.with_name("no more watches")
    write(repo, {**folders, **({str(switch): ""} if from_the_start else {})})
    client = editor(repo, options=RADIAN, command=server_after(NO_MORE_WATCHES.format(switch=str(switch))))
    client.wait_for_codes(top, "import-missing")
    if not from_the_start:
        see_that_it_watches(client, repo)
        switch.touch()

    write(repo, {"new/AGENTS.md": "@gone.md\n"})
    client.wait_for_codes(repo / "new/AGENTS.md", "import-missing")
    client.wait(lambda: client.heard("window/showMessage"))
    write(repo, {"new/gone.md": "Here.\n"})
    client.wait_for_codes(repo / "new/AGENTS.md")

    (message,) = client.heard("window/showMessage")
    assert "max_user_watches" in message["message"]


def see_that_it_watches(client, repo):
    """The first change may be seen by the second look that follows a new watch. The next cannot."""
    for text, codes in (("Fine.\n", ()), ("@gone.md\n", ("import-missing",))):
        write(repo, {"AGENTS.md": text})
        client.wait_for_codes(repo / "AGENTS.md", *codes)


@only_with_inotify
def test_events_that_the_kernel_drops_are_made_up_for(editor, repo, top):
    client = editor(repo, options=RADIAN, command=server_after(LOST_EVENTS))
    client.may_log = "queue overflowed"
    client.wait_for_codes(top, "import-missing")
    see_that_it_watches(client, repo)

    write(repo, {"AGENTS.md": "@a.md\n@AGENTS.md\n"})
    client.wait_for_codes(top, "import-cycle", "import-missing")
    write(repo, {"a.md": "A.\n"})

    client.wait_for_codes(top, "import-cycle")


@pytest.mark.parametrize("folders", [{}, MANY_FOLDERS], ids=["few folders", "many folders"])
def test_a_workspace_folder_is_deleted_and_comes_back(editor, repo, top, folders):
    client = editor(write(repo, folders), options=RADIAN)
    client.wait_for_codes(top, "import-missing")

    shutil.rmtree(repo)
    client.wait_for_codes(top)
    assert client.request("textDocument/hover", at_start(uri(top))) is None

    write(repo, {**REPOSITORY, **folders, "AGENTS.md": "@a.md\n"})
    client.wait_for_codes(top, "import-missing")
    see_that_it_watches(client, repo)


def test_a_loop_of_links_that_is_broken_up_is_seen_from_every_link(editor, repo):
    links = {"a/AGENTS.md": Link("../b/AGENTS.md"), "b/AGENTS.md": Link("../c/AGENTS.md")}
    write(repo, {**links, "c/AGENTS.md": Link("../a/AGENTS.md")})
    client = editor(repo, options={"agents": ["codex"]})
    client.wait_for_codes(repo / "c/AGENTS.md", "file-unreadable")

    (write(repo, {"new": "Text.\n"}) / "new").replace(repo / "b/AGENTS.md")

    for folder in "abc":
        client.wait_for_codes(repo / folder / "AGENTS.md")


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
@pytest.mark.parametrize("says_exit", [True, False])
def test_it_ends_on_exit_or_the_end_of_its_input(client, top, shuts_down, says_exit, status):
    client.wait_for_codes(top, "import-missing")
    if shuts_down:
        client.request("shutdown", None)
    if says_exit:
        client.notify("exit", None)
    else:
        client.process.stdin.close()
    assert client.process.wait(TIMEOUT) == status


@pytest.mark.skipif(os.name != "posix", reason="only the end of the input is noticed there")
def test_it_ends_when_the_process_that_started_it_dies(editor, repo):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        client = editor(repo, process_id=parent.pid)
        parent.kill()
    assert client.process.wait(TIMEOUT) == 1


def test_a_crash_in_a_rule_costs_only_that_rule(editor, repo, top):
    client = editor(repo, options=RADIAN, command=server_after(BROKEN_RULE))
    client.may_log = "ZeroDivisionError"

    assert loud_codes(client.open(top, "@gone.md\n@AGENTS.md\n")) == ["import-cycle"]
    assert "import-missing" in client.log
    assert "ZeroDivisionError" in client.log


def test_a_crash_in_a_loader_costs_only_that_agent_at_that_launch(editor, repo):
    files = {f"{folder}/{name}": "@gone.md\n" for folder in ("bad", "good") for name in ("AGENTS.md", "GEMINI.md")}
    client = editor(write(repo, files), options={"agents": ["radian", "gemini"]}, command=server_after(BROKEN_LOADER))
    client.may_log = "ZeroDivisionError"

    for name in ("good/AGENTS.md", "good/GEMINI.md", "bad/GEMINI.md"):
        client.wait_for_codes(repo / name, "import-missing")
    assert client.diagnostics(repo / "bad/AGENTS.md") == []
    assert "the loader of Radian" in client.log
