"""Files as people save them give the clean file's result, unless an agent trips on the difference."""

import re
from pathlib import Path

import pytest

from agentreads.analysis.check import Target, check
from agentreads.config.settings import Settings
from agentreads.files.snapshot import Snapshot
from tests.support.trees import REPOSITORY, write

CONTEXT = """# Project

<!-- agentreads-ignore import-missing -->
@later.md

```sh
echo @quoted.md
```

- Build as in @docs/build.md.
    - Test as in @docs/build.md
@docs/biuld.md
"""
SKILL = """---
name: deploy
description: >-
    Deploys the service.
    Use it for a release.
disable-model-invocaton: true
metadata:
    owner: ops
---
# Deploy

See [the steps](steps.md), and [the rest](gone.md)
"""
RULE = "---\nglobs:\n    - src/**\n---\nKeep it short.\n"
SETTINGS = 'agents = [\n    "radian",\n    "claude",\n    "codex",\n]\n\n[rules]\nimport-missing = "warning"\n'
SKILLS = (".agents/skills/deploy/SKILL.md", ".claude/skills/deploy/SKILL.md")
FILES = {
    **dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md"), CONTEXT),
    **dict.fromkeys(SKILLS, SKILL),
    ".claude/rules/short.md": RULE,
    ".gitignore": "build/\n",
}
OTHERS = {
    **REPOSITORY,
    **{name.replace("SKILL", "steps"): "Steps.\n" for name in SKILLS},
    "docs/build.md": "Build.\n",
    "build/AGENTS.md": "@ignored.md\n",
}
FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "mixed line ends": lambda text: re.sub(r"\n(.*\n)", r"\r\n\1", text),
    "accents": lambda text: re.sub("Project|service|short", "Zoë’s café", text),
    "tabs": lambda text: text if text.startswith("---") else text.replace("    ", "\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines at the end": lambda text: text + "\n\n",
}


def found_in(folder, files):
    """Each finding's file, line, code, severity and agents."""
    root, fs = write(folder, {**OTHERS, **files}), Snapshot()
    found = set()
    for f in check(fs, [Target(str(root))], Settings()).findings:
        line = fs.source(f.path).lines.line_of(f.span.start) + 1
        found.add((Path(f.path).relative_to(root).as_posix(), line, f.code, f.severity.label, *f.agents))
    return found


@pytest.fixture(params=[{}, {"agentreads.toml": SETTINGS}], ids=["no settings", "settings"])
def files(request):
    return {**FILES, **request.param}


@pytest.fixture
def clean(tmp_path, files):
    found = found_in(tmp_path / "clean", files)
    codes = {"import-missing", "import-punctuation", "skill-field-typo", "skill-link-missing", "rule-scope-ignored"}
    assert codes <= {finding[2] for finding in found}
    return found


@pytest.mark.parametrize("form", FORMS)
def test_a_harmless_difference_changes_nothing(tmp_path, files, clean, form):
    saved = {name: FORMS[form](text) for name, text in files.items()}
    assert found_in(tmp_path / "Mes documents (2)", saved) == clean


def test_a_bom_is_a_finding_only_where_an_agent_trips_on_it(tmp_path, files, clean):
    found = found_in(tmp_path / "saved", {name: "\ufeff" + text for name, text in files.items()})

    ((name, _, code, _, *agents),) = found - clean
    assert (name, code, agents) == (SKILLS[0], "skill-frontmatter-missing", ["radian", "codex"])
    assert all(finding[0] == SKILLS[0] for finding in clean - found)


def test_tabs_that_indent_frontmatter_are_a_finding(tmp_path, files, clean):
    found = found_in(tmp_path / "saved", {**files, **dict.fromkeys(SKILLS, SKILL.replace("    ", "\t"))})

    assert {(name, code) for name, _, code, *_ in found - clean} >= {(s, "skill-frontmatter-invalid") for s in SKILLS}
