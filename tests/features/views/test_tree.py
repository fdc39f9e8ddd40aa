from agentreads.analysis.arrival import reasons
from agentreads.features.views.tree import MAX_IMPORTS, tree
from agentreads.files.repository import repository_root
from agentreads.files.snapshot import Snapshot
from agentreads.model.document import ImportOutcome
from agentreads.model.skill import SkillDefectKind

SKILL = "---\nname: ship\ndescription: Ship it.\n---\nGo.\n"


def tree_of(agent, load):
    fs = Snapshot()
    return tree(fs, repository_root(fs, load.launch.cwd), agent, load)


def outline(node, depth=0):
    rows = []
    for child in node.children:
        rows.append("  " * depth + child.label + (f" ({child.explanation})" if child.explanation else ""))
        rows += outline(child, depth + 1)
    return rows


def test_files_stand_in_order_with_their_imports_and_what_was_left_out(loaded):
    files = {
        "AGENTS.md": "Ask @alice.\n@a.md\n@gone.md\n",
        "CLAUDE.md": "x",
        "a.md": "@AGENTS.md",
        "sub/AGENTS.md": "y",
    }
    root = tree_of(*loaded("radian", files, "sub"))
    assert outline(root)[:6] == [
        "../AGENTS.md",
        "  @a.md",
        "    @AGENTS.md (cycle: it leads back to a file that imports this one)",
        "  @gone.md (missing: it does not exist)",
        "../CLAUDE.md (shadowed: ../AGENTS.md is read instead)",
        "AGENTS.md",
    ]
    assert root.children[0].children[1].target.line == 2


def test_a_mention_shows_where_the_agent_rewrites_it(loaded):
    root = tree_of(*loaded("gemini", {"GEMINI.md": "Ask @alice\n"}))
    assert outline(root)[1] == "  @alice (missing: an error takes its place in the text)"


def test_imports_before_at_and_past_a_cut(loaded):
    files = {"AGENTS.md": "@a.md\n@b.md\n@c.md\n", "a.md": "a", "b.md": "123456789\n" * 7000, "c.md": "c"}
    file = tree_of(*loaded("radian", files)).children[0]
    assert [child.fate.state.value for child in file.children] == ["loaded", "cut", "failed"]
    assert file.target == file.children[1].target
    assert file.target.line == 6553


def test_skills_say_who_shadows_whom(loaded):
    files = {".agents/skills/a/SKILL.md": SKILL, ".agents/skills/b/SKILL.md": SKILL, ".agents/skills/c/SKILL.md": "x"}
    assert outline(tree_of(*loaded("radian", files)).children[1]) == [
        "ship (shadows .agents/skills/b/SKILL.md)",
        "ship (shadowed: .agents/skills/a/SKILL.md has its name)",
        "c (skipped: it has no frontmatter)",
        "3 built in",
    ]


def test_imports_that_multiply_make_a_small_tree(loaded):
    files = {f"f{level}.md": f"@f{level + 1}.md\n" * 300 for level in range(1, 4)}
    rows = outline(tree_of(*loaded("gemini", files | {"GEMINI.md": "@f1.md\n" * 300, "f4.md": "leaf"})))
    assert len(rows) < 5 * MAX_IMPORTS
    assert "  and 100 more imports" in rows


def test_every_outcome_has_words():
    assert set(reasons._IMPORTS) == set(ImportOutcome)
    assert set(reasons._DEFECTS) == set(SkillDefectKind)


def test_punctuation_that_spoils_a_path_is_named(loaded):
    root = tree_of(*loaded("radian", {"AGENTS.md": "See @a.md.", "a.md": "a"}))
    assert outline(root)[1] == '  @a.md. (missing: the final "." is part of the path)'


def test_an_import_counts_those_below_it_also_where_they_are_blocks_of_their_own(loaded):
    file = tree_of(*loaded("claude", {"CLAUDE.md": "@a.md", "a.md": "@b.md", "b.md": "b"})).children[0]
    assert (file.size, file.children[0].size, file.usage) == (11, 6, None)


def test_what_no_file_can_match_never_loads_and_what_may_be_generated_still_waits(loaded):
    globs = {"dead": "gone/**", "built": "dist/**", "live": "db/**"}
    files = {f".claude/rules/{name}.md": f"---\npaths: {glob}\n---\nText\n" for name, glob in globs.items()}
    files[".claude/skills/ship/SKILL.md"] = SKILL.replace("name:", "paths: gone/**\nname:")
    rows = outline(tree_of(*loaded("claude", files | {"db/a.sql": ""})))
    assert sorted(rows[:3]) == [
        ".claude/rules/built.md (on demand: it waits until a matching file is touched)",
        ".claude/rules/dead.md (never loads: no file matches gone/**)",
        ".claude/rules/live.md (on demand: it waits until a matching file is touched)",
    ]
    assert "  ship (never loads: no file matches gone/**)" in rows
