"""For each real agent: how to point it at the mock, make it read a file, and find its load in its request."""

import json
import os
import re
from itertools import pairwise
from pathlib import Path

from .copilot_driver import Copilot
from .install import find
from .opencode_driver import OpenCode

KEY = "mock-dummy-key"
MESSAGE = "PING"


def strings(node):
    """Every piece of model-visible text in a request fragment, in order."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for item in node:
            yield from strings(item)
    elif isinstance(node, dict):
        for key in ("text", "content", "parts", "functionResponse", "response", "output"):
            if key in node:
                yield from strings(node[key])


class Claude:
    FILE = r"(?:[^\n]*: )?Contents of /[^\n]*:\n\n"
    LISTING = "The following skills are available for use with the Skill tool:"

    def command(self, installed, home, url):
        env = {
            "ANTHROPIC_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "DISABLE_ERROR_REPORTING": "1",
        }
        argv = [find(installed, "@anthropic-ai/claude-code-linux-*/claude"), "-p", MESSAGE]
        argv += ["--no-session-persistence", "--strict-mcp-config", "--settings", '{"disableAllHooks": true}']
        return argv, env

    def extended(self, argv, plugins, run):
        argv = [f"/{run}" if run and argument == MESSAGE else argument for argument in argv]
        return argv + [f"--plugin-dir={folder}" for folder in plugins]

    def is_turn(self, path, body):
        return path.split("?")[0].endswith("/messages") and bool(body.get("tools"))

    def read_call(self, path):
        usage = {"input_tokens": 1, "output_tokens": 1}
        message = {"id": "m", "type": "message", "role": "assistant", "model": "mock", "content": [], "usage": usage}
        block = {"type": "tool_use", "id": "toolu_" + os.urandom(6).hex(), "name": "Read", "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps({"file_path": path})}
        events = [
            {"type": "message_start", "message": message},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": usage},
            {"type": "message_stop"},
        ]
        return "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)

    def sections(self, request):
        """Files and listings follow each other in one piece of text, with nothing but their headings between."""
        heading = rf"{self.FILE}|{self.LISTING}|New skills discovered in |Today's date is "
        for text in strings(request["messages"]):
            yield from re.split(rf"\n</system-reminder>|(?:\n\n|^)(?={heading})", text, flags=re.M)

    def blocks(self, request):
        block = r"(?:[^\n]*: )?Contents of (/[^\n]*?)(?: \([^/\n]*\))?:\n\n(.*)"
        return [found.groups() for section in self.sections(request) if (found := re.match(block, section, re.S))]

    def skills(self, request):
        skills = []
        for listing in (section for section in self.sections(request) if section.startswith(self.LISTING)):
            earlier, skills = skills, []
            for entry in re.split(r"^- ", listing, flags=re.M)[1:]:
                name, _, description = entry.rstrip("\n").partition(": ")
                aliased = re.fullmatch(r"(.+) \(\S+\)", name)  # "folder (frontmatter-name)"
                skills.append((aliased[1] if aliased else name, description, None))
            # A nested skill is listed anew, as FOLDER:NAME, once a second one of its name is found.
            renamed = {(name.rpartition(":")[2], description, None) for name, description, _ in skills}
            skills += [skill for skill in earlier if skill not in renamed]
        return skills

    def subagents(self, request):
        listing = r"Available agent types for the Agent tool:\n(.*?)(?:\n\nWhen you launch|\Z)"
        listings = [found for text in strings(request["messages"]) for found in re.findall(listing, text, re.S)]
        return re.findall(r"^- ([^\n]+?): (.*?) \(Tools: ([^\n]*)\)$", "\n".join(listings), re.M | re.S)

    def run(self, request):
        """The text that follows the call's tags, and what was attached, which is told as calls of tools."""
        texts = list(strings(request["messages"]))
        sent = next((text for tags, text in pairwise(texts) if tags.startswith("<command-message>")), None)
        calls = re.findall(r"^Called the \w+ tool with the following input: (.*)$", "\n".join(texts), re.M)
        inputs = map(json.loads, calls if sent else ())
        return sent, [each.get("file_path") or each["description"].removeprefix("Lists files in ") for each in inputs]


class Codex:
    def command(self, installed, home, url):
        Path(home, ".codex").mkdir(exist_ok=True)
        argv = [find(installed, "@openai/codex-linux-*/vendor/*/bin/codex"), "exec"]
        argv += ["--skip-git-repo-check", "--ephemeral"]
        for setting in (
            'model_provider="mock"',
            f'model_providers.mock={{name="mock",base_url="{url}/v1",env_key="OPENAI_API_KEY",wire_api="responses"}}',
            "analytics.enabled=false",
            "check_for_update_on_startup=false",
        ):
            argv += ["-c", setting]
        return [*argv, MESSAGE], {"OPENAI_API_KEY": KEY}

    def is_turn(self, path, body):
        return path.split("?")[0].endswith("/responses")

    def blocks(self, request):
        prompt = "\n".join(text for text in strings(request["input"]) if text.startswith("# AGENTS.md instructions"))
        inside = re.findall(r"<INSTRUCTIONS>\n(.*)\n</INSTRUCTIONS>", prompt, re.S)
        return [("", text.replace("\n\n--- project-doc ---\n\n", "\n", 1)) for text in inside]

    def skills(self, request):
        for listing in (text for text in strings(request["input"]) if text.startswith("<skills_instructions>")):
            roots = dict(re.findall(r"^- `(r\d+)` = `(.*)`$", listing, re.M))
            for name, description, path in re.findall(r"^- (.+?): (?:(.*) )?\(file: (.*)\)$", listing, re.M):
                alias, _, rest = path.partition("/")
                yield name, description, (f"{roots[alias]}/{rest}" if alias in roots else path)


class Gemini:
    def command(self, installed, home, url):
        # Gemini has no flags for these, so they are merged into the scratch home's own settings.
        path = Path(home, ".gemini", "settings.json")
        path.parent.mkdir(exist_ok=True)
        settings = json.loads(path.read_bytes()) if path.exists() else {}
        for section, values in {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "hooksConfig": {"enabled": False},
        }.items():
            settings.setdefault(section, {}).update(values)
        path.write_text(json.dumps(settings))
        env = {
            "GEMINI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_CLI_NO_RELAUNCH": "1",
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "NO_COLOR": "1",
        }
        # Naming a model skips the routing request that would otherwise come first.
        argv = ["node", find(installed, "@google/gemini-cli/bundle/gemini.js"), "-m", "gemini-3-pro-preview"]
        return [*argv, "--allowed-mcp-server-names", "none", "-p", MESSAGE], env

    def is_turn(self, path, body):
        return ":streamGenerateContent" in path

    def read_call(self, path):
        part = {"functionCall": {"name": "read_file", "args": {"file_path": path}}}
        reply = {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
        return f"data: {json.dumps(reply)}\n\n"

    def blocks(self, request):
        found = []
        for text in ("\n".join(strings(request["systemInstruction"])), *strings(request["contents"])):
            found += re.findall(r"^<loaded_context>\n.*\n</loaded_context>", text, re.M | re.S)
            found += re.findall(r"^--- Newly Discovered Project Context ---\n.*", text, re.M | re.S)
        block = r"^--- Context from: ([^\n]*) ---\n(.*?)\n--- End of Context from: \1 ---$"
        return re.findall(block, "\n".join(found), re.M | re.S)

    def skills(self, request):
        entry = r"<skill>\n +<name>(.*?)</name>\n +<description>(.*?)</description>\n +<location>(.*?)</location>"
        return re.findall(entry, "\n".join(strings(request["systemInstruction"])), re.S)


DRIVERS = {"claude": Claude(), "codex": Codex(), "gemini": Gemini(), "copilot": Copilot(), "opencode": OpenCode()}
