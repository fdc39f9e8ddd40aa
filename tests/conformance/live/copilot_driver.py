"""The real Copilot CLI: how to point it at the mock, make it read a file, and find its load in its request."""

import html
import json
import os
import re

from .install import find

_TABLE = "Here is a list of instruction files that contain rules"
_REMINDER = r"^<system_reminder>\nCustom instructions from .* here:\n\n"


class Copilot:
    def command(self, installed, home, url):
        cache = os.path.join(installed, "copilot-cache")  # It unpacks 235 MB on its first start.
        env = {
            "COPILOT_OFFLINE": "true",
            "COPILOT_PROVIDER_BASE_URL": f"{url}/v1",
            "COPILOT_MODEL": "mock",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PKG_CACHE_HOME": cache,
            "NODE_COMPILE_CACHE": os.path.join(cache, "node"),
        }
        # The flag stands for the user approving a read outside the working directory.
        return [find(installed, "@github/copilot-linux*/copilot"), "--allow-all-paths", "-p", "PING"], env

    def is_turn(self, path, body):
        return path.split("?")[0].endswith("/chat/completions") and bool(body.get("tools"))

    def read_call(self, path):
        function = {"name": "view", "arguments": json.dumps({"path": os.path.normpath(path)})}
        call = {"index": 0, "id": "call_" + os.urandom(6).hex(), "type": "function", "function": function}
        choice = {"index": 0, "delta": {"role": "assistant", "tool_calls": [call]}, "finish_reason": "tool_calls"}
        chunk = {"id": "m", "object": "chat.completion.chunk", "created": 0, "model": "mock", "choices": [choice]}
        return f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"

    def _system(self, request):
        """Its three parts: the tools with the skills, the pasted files, and the table of scoped rules."""
        tools, _, after = request["messages"][0]["content"].partition("\n</tools>\n")
        pasted, _, table = after.rpartition("<system_notifications>")[0].partition(_TABLE)
        return tools, pasted, table

    def blocks(self, request):
        texts = [re.sub(r"^</?custom_instruction>$", "", self._system(request)[1], flags=re.M)]
        for message in request["messages"][1:]:
            if message["role"] == "user":
                reminders = re.split(_REMINDER, message["content"], flags=re.M)[1:]
                texts += [html.unescape(text.partition("\n</system_reminder>")[0]) for text in reminders]
        return [("", text) for text in texts]

    def scoped(self, request):
        rows = re.findall(r"^\| (.*?) \| '(.*?)' \| (.*) \|$", self._system(request)[2], re.M)
        return [[re.sub(r"\\([\\|])", r"\1", cell) for cell in (path, globs, text)] for globs, path, text in rows]

    def skills(self, request):
        tools = self._system(request)[0]
        entry = r"<name>(.*?)</name>\n +<description>(.*?)</description>\n +<location>"
        skills = [(html.unescape(name), html.unescape(text), None) for name, text in re.findall(entry, tools, re.S)]
        for names in re.findall(r"^Additional skills available .*?: (.*?)(?:\.\.\. and \d+ more)?$", tools, re.M):
            skills += [(name, "", None) for name in names.split(", ")]
        return skills
