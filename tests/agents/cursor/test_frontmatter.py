"""The reader of `.mdc` files, and the globs."""

import pytest

from agentreads.agents.cursor.frontmatter import read_header
from agentreads.agents.cursor.globs import ANY_READING
from agentreads.files.snapshot import Snapshot
from agentreads.model.activation import Trigger


def header_of(fields, end="\n"):
    text = f"---\n{fields}\n---\nBody\n".replace("\n", end)
    return text, read_header(text)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("fields", "globs"),
    [
        ("globs: *.ts, src/**", ["*.ts", "src/**"]),
        ('globs: "*.ts, src/**"', ["*.ts", "src/**"]),
        ("globs: ,a,,", ["a"]),
        ("globs:\n  - \"*.{ts,tsx}\"\n\t- 'b'", ["*.{ts,tsx}", "b"]),
        ("globs:\n- *.ts", []),
        ("globs:\n\n  - *.ts", []),
        ("globs:\n  - a\n  no colon\n  - b", ["a"]),
        ("globs:\n  - a\nx: y\n  - b", ["a"]),
        ("globs:\n  - a\nglobs: b", ["b"]),
        ('globs: ["*.ts", "*.js"]', ['["*.ts"', '"*.js"]']),
        ('globs: "*.ts", "*.js"', ['*.ts"', '"*.js']),
        ("globs: *.{ts,tsx}", ["*.{ts", "tsx}"]),
        ("globs: []", ["[]"]),
        ("globs: null", ["null"]),
        ("globs: true", []),
        ("Globs: a", []),
        ("x: y\n  globs : a", ["a"]),
        ("metadata:\n  globs: a\n\tglobs: b", []),
        ("metadata:\nno colon\n  globs: a", ["a"]),
    ],
)
def test_globs(fields, globs, end):
    text, header = header_of(fields, end)
    assert [glob.text for glob in header.globs] == [glob.span.of(text) for glob in header.globs] == globs


@pytest.mark.parametrize(
    ("fields", "trigger", "description"),
    [
        ("alwaysApply: true\nglobs: a", Trigger.ALWAYS, ""),
        ("globs: a\ndescription: d", Trigger.GLOBS, "d"),
        ("description: >\n  More", Trigger.DESCRIPTION, ">"),
        ("description: Use when: x #1", Trigger.DESCRIPTION, "Use when: x #1"),
        ("description: a --- b\nalwaysApply: true", Trigger.DESCRIPTION, "a"),
        ("description: ' '", Trigger.MANUAL, ""),
        ("description: true", Trigger.MANUAL, ""),
        ("alwaysApply: true\nalwaysApply: false", Trigger.MANUAL, ""),
        *[(f"alwaysApply: {value}", Trigger.MANUAL, "") for value in ("True", '"true"', "yes", "true # note")],
    ],
)
def test_kinds(fields, trigger, description):
    header = header_of(fields)[1]
    assert (header.trigger, header.description) == (trigger, description)


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("\ufeff \n---\na: b\n---\n\nBody\n", "Body"),
        ("---\n---\nOne\n---\nTwo |------|\n---", "One\n---\nTwo |---|"),
        ("# Title\n---\na: b\n---\nBody", None),
        ("---\na: b\nBody", None),
        ("---\na: b\n---", None),
    ],
)
def test_body(text, body):
    header = read_header(text)
    assert (header and "".join(span.of(text) for span in header.body)) == body


@pytest.mark.parametrize(
    ("globs", "path", "matches"),
    [
        (["*.ts"], "a/.b/c.ts", True),
        (["src/*.ts"], "web/src/c.ts", True),
        (["./SRC"], "src/a/c.ts", True),
        (["/src/"], "src/c.ts", True),
        (["src/**.ts"], "src/a/c.ts", True),
        (["src\\*.ts"], "src/c.ts", True),
        (["*.{ts", "tsx}"], "c.tsx", True),
        (['["*.ts"', '"*.js"]'], "c.js", True),
        (["*.@(ts|js)"], "c.js", True),
        (["app/(shop)/[id]/*"], "app/(shop)/[id]/page.tsx", True),
        (["*.[jt]s"], "c.js", True),
        (["!*.md"], "c.ts", True),
        (["*.ts"], "c.tsx", False),
        (["lib/**"], "src/mylib/c.ts", False),
        (["*.{ts", "tsx}"], "c.py", False),
        (["[]"], "c.ts", False),
    ],
)
def test_a_path_matches_if_it_does_under_any_reading(globs, path, matches):
    assert ANY_READING.matches(Snapshot(), tuple(globs), path) is matches
