"""How to point OpenCode at the mock, and find its load in its request."""

import html
import json
import os
import re
from pathlib import Path

from .install import LiveError, find

SKILLS_HEADING = "\nSkills provide specialized instructions and workflows for specific"


class OpenCode:
    def command(self, installed, home, url):
        _refuse_scripts(Path(home).parent)
        options = {"baseURL": f"{url}/v1", "apiKey": "mock-dummy-key"}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"mock": {}}}
        config = {"provider": {"mock": provider}, "enabled_providers": ["mock"], "share": "disabled"}
        config |= dict.fromkeys(("snapshot", "lsp", "formatter"), False)
        env = {"OPENCODE_CONFIG_CONTENT": json.dumps(config), "npm_config_offline": "true", "NO_COLOR": "1"}
        env |= {f"OPENCODE_DISABLE_{name}": "1" for name in ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS")}
        # --pure keeps the project's plugins from running, and a title saves the request that would invent one.
        program = find(installed, "opencode-linux-*64/bin/opencode")
        return [program, "run", "--pure", "--title", "mock", "-m", "mock/mock", "PING"], env

    def is_turn(self, path, body):
        return path.endswith("/chat/completions")

    def read_call(self, path):
        function = {"name": "read", "arguments": json.dumps({"filePath": path})}
        call = {"index": 0, "id": "call_" + os.urandom(6).hex(), "type": "function", "function": function}
        choice = {"index": 0, "delta": {"role": "assistant", "tool_calls": [call]}, "finish_reason": "tool_calls"}
        return f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n"

    def blocks(self, request):
        texts = ["\n".join(_said(request, "system")).partition(SKILLS_HEADING)[0]]
        for output in _said(request, "tool"):
            texts += re.findall(r"\n</content>\n\n<system-reminder>\n(.*)\n</system-reminder>\Z", output, re.S)
        parts = [re.split(r"^Instructions from: (/.*)\n", text, flags=re.M) for text in texts]
        return [block for part in parts for block in zip(part[1::2], part[2::2], strict=True)]

    def skills(self, request):
        listing = "\n".join(_said(request, "system")).partition(SKILLS_HEADING)[2]
        entry = r"<skill>\n +<name>(.*?)</name>\n +<description>(.*?)</description>\n +<location>(.*?)</location>"
        return [(name, text, html.unescape(path)) for name, text, path in re.findall(entry, listing, re.S)]


def _said(request, role):
    return [message["content"] for message in request["messages"] if message["role"] == role]


def _refuse_scripts(tree):
    """OpenCode evaluates frontmatter that names JavaScript as its language."""
    for path in tree.rglob("*.md"):
        if path.is_file():
            with path.open("rb") as file:
                if re.match(rb"(?i)(?:\xef\xbb\xbf)?---\s*(?:js|javascript)\s*[\r\n]", file.read(200)):
                    raise LiveError(f"{path.relative_to(tree)} opens with ---js, which OpenCode would run")
