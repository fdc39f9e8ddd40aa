"""A small editor that talks to the real server over stdio, in plain JSON. Every wait is for a condition."""

import itertools
import json
import re
import subprocess
import tempfile
import threading
from pathlib import Path

from tests.support.command import COMMAND
from tests.support.trees import move
from tests.support.uris import path_of, vscode

TIMEOUT = 60  # Only a failure reaches it.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CAN_MOVE_FILES = {"workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]}}}
GREYS_OUT = {**CAN_MOVE_FILES, "textDocument": {"codeAction": {"disabledSupport": True}}}


class ResponseError(Exception):
    pass


def uri(path):
    """As a client spells it by default."""
    return vscode(path)


def line_starts(text):
    return [0, *(found.end() for found in re.finditer(r"\r\n?|\n", text))]


class Client:
    def __init__(
        self,
        *folders,
        capabilities=None,
        options=None,
        command=(COMMAND, "serve"),
        process_id=None,
        starts=True,
        spelling=uri,
    ):
        self.uri = spelling
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self.may_log = None  # A pattern for the entries that the test provokes, or True for all.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log)
        self.published = {}  # The latest params by path, however the URI was spelled: as VS Code and Neovim keep them.
        self.received = []  # Every notification and request of the server.
        self.answers = {"workspace/configuration": [None]}  # To the server's requests, by method.
        self.buffers, self.versions = {}, {}
        self._responses = {}
        self._ids = itertools.count(1)
        self._changed = threading.Condition()
        self._writing = threading.Lock()
        threading.Thread(target=self._listen, daemon=True).start()
        if starts:
            self._initialize(folders, capabilities, options, process_id)

    def _initialize(self, folders, capabilities, options, process_id):
        params = {
            "processId": process_id,
            "rootUri": self.uri(folders[0]) if folders else None,
            "workspaceFolders": [{"uri": self.uri(folder), "name": Path(folder).name} for folder in folders] or None,
            "capabilities": capabilities or {},
            "initializationOptions": options,
        }
        self.capabilities = self.request("initialize", params)["capabilities"]
        self.encoding = self.capabilities.get("positionEncoding", "utf-16")
        self.notify("initialized", {})

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
            self.process.stdin.flush()

    def notify(self, method, params):
        self.send({"method": method, "params": params})

    def request(self, method, params):
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": params})
        response = self.response(number)
        if "error" in response:
            raise ResponseError(response["error"])
        return response.get("result")

    def response(self, number):
        self.wait(lambda: number in self._responses, f"the answer to request {number}")
        return self._responses.pop(number)

    def catch_up(self):
        """Until the server has taken in all that was sent."""
        self.request("textDocument/codeLens", {"textDocument": {"uri": "untitled:none"}})

    def wait(self, condition, what="a condition"):
        with self._changed:
            result = self._changed.wait_for(condition, TIMEOUT)
            assert result, f"Timed out waiting for {what}.\nPublished: {self.published}\nLog: {self.log}"
            return result

    def _listen(self):
        length = 0
        while line := self.process.stdout.readline():
            if line.lower().startswith(b"content-length"):
                length = int(line.partition(b":")[2])
            elif not line.strip():
                self._take(json.loads(self.process.stdout.read(length)))

    def _take(self, message):
        method = message.get("method")
        if method and "id" in message:  # Not on this thread: a full pipe must never stop us from reading.
            answer = {"id": message["id"], "result": self.answers.get(method)}
            threading.Thread(target=self.send, args=(answer,), daemon=True).start()
        with self._changed:
            if method == "textDocument/publishDiagnostics":
                self.published[path_of(message["params"]["uri"])] = message["params"]
            if method:
                self.received.append(message)
            else:
                self._responses[message["id"]] = message
            self._changed.notify_all()

    def heard(self, method):
        return [message.get("params") for message in self.received if message["method"] == method]

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    @property
    def unexpected_log(self):
        entries = filter(None, re.split(r"(?m)^(?=[A-Z]+ [\w.]+: )", self.log))
        if self.may_log is True:
            return []
        return [each for each in entries if not (self.may_log and re.search(self.may_log, each))]

    def stop(self):
        self.process.kill()
        self.process.wait()

    # Buffers.

    def open(self, path, text=None):
        """Without a text, as an editor reads the file: with no BOM. Returns its first diagnostics."""
        text = Path(path).read_bytes().decode("utf-8-sig", "replace") if text is None else text
        self.buffers[path], self.versions[path] = text, self.versions.get(path, 0) + 1
        item = {"uri": self.uri(path), "languageId": "markdown", "version": self.versions[path], "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return self.current(path)

    def type(self, path, text):
        """Change the buffer, and do not wait."""
        self.buffers[path], self.versions[path] = text, self.versions[path] + 1
        document = {"uri": self.uri(path), "version": self.versions[path]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def edit(self, path, text):
        self.type(path, text)
        return self.current(path)

    def save(self, path):
        Path(path).write_bytes(self.buffers[path].encode())
        self.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(path)}})

    def close(self, path):
        del self.buffers[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(path)}})

    def text(self, path):
        return self.buffers[path] if path in self.buffers else Path(path).read_bytes().decode("utf-8-sig", "replace")

    # Diagnostics.

    def current(self, path):
        """The diagnostics for the buffer's latest version."""
        self.wait(lambda: self.published.get(path, {}).get("version") == self.versions[path], f"diagnostics of {path}")
        return self.diagnostics(path)

    def diagnostics(self, path):
        return self.published.get(path, {}).get("diagnostics", [])

    def wait_for_codes(self, path, *codes):
        """Until the diagnostics above a hint are exactly these."""
        self.wait(lambda: loud_codes(self.diagnostics(path)) == sorted(codes), f"{codes} in {path}")
        return self.diagnostics(path)

    # Places.

    def position(self, path, offset):
        text, (codec, width) = self.text(path), ENCODINGS[self.encoding]
        starts = [start for start in line_starts(text) if start <= offset]
        return {"line": len(starts) - 1, "character": len(text[starts[-1] : offset].encode(codec)) // width}

    def offset(self, text, position):
        codec, width = ENCODINGS[self.encoding]
        start = [*line_starts(text), len(text)][position["line"]]
        return start + len(text[start:].encode(codec)[: position["character"] * width].decode(codec))

    def covered(self, path, where):
        """The text of a range."""
        text = self.text(path)
        return text[self.offset(text, where["start"]) : self.offset(text, where["end"])]

    def at(self, path, needle, shift=0):
        """Params for a request at the first `needle`."""
        position = self.position(path, self.text(path).index(needle) + shift)
        return {"textDocument": {"uri": self.uri(path)}, "position": position}

    # Requests.

    def hover(self, path, needle):
        result = self.request("textDocument/hover", self.at(path, needle))
        return result and result["contents"]["value"]

    def actions(self, path, needle, only=None):
        start = self.text(path).index(needle)
        where = {"start": self.position(path, start), "end": self.position(path, start + len(needle))}
        context = {"diagnostics": [], **({"only": only} if only else {})}
        params = {"textDocument": {"uri": self.uri(path)}, "range": where, "context": context}
        return self.request("textDocument/codeAction", params)

    def rename(self, path, needle, name):
        return self.request("textDocument/rename", {**self.at(path, needle), "newName": name})

    def will_move(self, root, *moves):
        """Each move is a pair of names in `root`."""
        files = [{"oldUri": self.uri(root / old), "newUri": self.uri(root / new)} for old, new in moves]
        return self.request("workspace/willRenameFiles", {"files": files})

    def apply(self, edit):
        """A workspace edit: to the buffer if the file is open, else to the disk."""
        steps = [{"textDocument": {"uri": address}, "edits": own} for address, own in edit.get("changes", {}).items()]
        for step in edit.get("documentChanges", steps):
            if step.get("kind") == "rename":
                self._rename(path_of(step["oldUri"]), path_of(step["newUri"]))
            elif step.get("kind") == "create":
                path_of(step["uri"]).parent.mkdir(parents=True, exist_ok=True)
                path_of(step["uri"]).touch(exist_ok=False)
            else:
                self._apply_text_edits(path_of(step["textDocument"]["uri"]), step["edits"])

    def _apply_text_edits(self, path, edits):
        text = self.text(path)
        spans = [(self.offset(text, e["range"]["start"]), self.offset(text, e["range"]["end"]), e) for e in edits]
        for start, end, edit in sorted(spans, key=lambda span: span[:2])[::-1]:
            text = text[:start] + edit["newText"] + text[end:]
        if path in self.buffers:
            self.edit(path, text)
        else:
            path.write_bytes(text.encode())

    def _rename(self, old, new):
        moved = [path for path in self.buffers if path.is_relative_to(old)]
        for path in moved:
            self.save(path)
            self.close(path)
        new.parent.mkdir(parents=True, exist_ok=True)
        move(old, new)
        for path in moved:
            self.open(new / path.relative_to(old))


def loud_codes(diagnostics):
    return sorted(each["code"] for each in diagnostics if each["severity"] < 4)
