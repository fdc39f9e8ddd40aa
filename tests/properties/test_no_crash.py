"""No loader, rule or hover fails on any text, and every place that they name lies in its file."""

import tempfile

from hypothesis import given
from hypothesis import strategies as st

from agentreads.analysis.workspace import Workspace
from agentreads.features.hover import hover
from agentreads.loading.prompt import listing
from tests.properties.effort import tried
from tests.properties.texts import IMPORTS, LINE_ENDS, MARKDOWN, ODD_CHARACTERS, YAML, joined
from tests.support.in_process import nothing_logged, scanned
from tests.support.trees import REPOSITORY, write

BODIES = joined(MARKDOWN, IMPORTS, LINE_ENDS, ODD_CHARACTERS, (" ",))
FIELDS = st.builds(
    "{} {}\n".format, st.sampled_from(YAML[:8]), joined(YAML, YAML, ODD_CHARACTERS, LINE_ENDS, max_size=5)
)
TEXTS = st.one_of(BODIES, st.builds("---\n{}---\n{}".format, st.lists(FIELDS, max_size=4).map("".join), BODIES))
CONTENTS = st.one_of(
    TEXTS.map(str.encode),
    st.builds(
        str.encode, TEXTS, st.sampled_from(("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252")), st.just("replace")
    ),
)
NAMES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", "a.md", "docs/b.md", ".claude/rules/r.md", ".gitignore")
SKILLS = (".agents/skills/s/SKILL.md", ".claude/skills/s/SKILL.md")


@tried(60)
@given(CONTENTS, CONTENTS, st.sets(st.sampled_from(NAMES)))
def test_any_text_in_any_file(first, second, takes_second):
    files = {name: second if name in takes_second else first for name in (*NAMES, *SKILLS)}
    with tempfile.TemporaryDirectory() as folder, nothing_logged():
        root = write(folder, {**REPOSITORY, ".env": "A=b\n", **files})
        workspace = Workspace()
        workspace.folders = [str(root)]
        for finding in scanned(workspace):
            assert finding.message.isprintable()
            for place in (finding, *finding.related, *finding.lost, *(e for fix in finding.fixes for e in fix.edits)):
                assert 0 <= place.span.start <= place.span.end <= len(workspace.fs.text(place.path))
        for name in files:
            view = workspace.view(str(root / name))
            for offset in (0, 5, *(at for at, mark in enumerate(view.source.text) if mark in "@$:")):
                hover(view, offset)
        project = workspace.project_at(str(root))
        for agent in project.agents:
            load = agent.load(workspace.fs, project.launch(str(root)))
            ("".join(passage.text for passage in agent.prompt(load)) + listing(agent, load)).encode()
