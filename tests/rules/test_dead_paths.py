"""Links and backticked paths that lead nowhere, and the many that only seem to."""

import pytest

from tests.support.trees import Link

PROJECT = {
    ".gitignore": "/src/generated/\n*.secret\n",
    "src/engine/locking.ts": "",
    "src/engine/index.ts": "",
    "src/queue.ts": "",
    "docs/guides/setup.md": "",
    "docs/adr/003-retries.md": "",
    "packages/cli/src/parser.ts": "",
    "packages/cli/tests/fixtures/report.ts": "",
    "docs/site": Link("../../elsewhere"),
    "docs/theme/.git/HEAD": "",
    ".claude/settings.json": "{}",
}
SKILL = "---\nname: ship\ndescription: Ship it.\n---\n"


def dead(check, files, agents="claude"):
    return [finding for finding in check.run(PROJECT | files, agents) if finding.code == "path-missing"]


def test_every_kind_of_loaded_text(check):
    check(
        """
        --- CLAUDE.md
        See the [guide](docs/gone.md#top), and @docs/more.md
                        ^^^^^^^^^^^^ path-missing
        --- docs/more.md
        Locks are in `src/locking.ts:12`.
                      ^^^^^^^^^^^^^^ path-missing
        --- docs/unread.md
        Locks are in `src/locking.ts`.
        --- .claude/rules/api.md
        - `src/router.ts` - creates the routes, if any are missing
           ^^^^^^^^^^^^^ path-missing
        --- .claude/commands/go.md
        Follow `docs/release.md` closely.
                ^^^^^^^^^^^^^^^ path-missing
        --- .claude/agents/critic.md
        ---
        name: critic
        description: Reviews.
        ---
        Start with `docs/setup.md`.
                    ^^^^^^^^^^^^^ path-missing
        --- .claude/skills/ship/SKILL.md
        ---
        name: ship
        description: Ship it.
        ---
        Never edit `src/locking.ts`, says [this](gone.md).
                    ^^^^^^^^^^^^^^ path-missing
                                                 ^^^^^^^ skill-link-missing
        """,
        "claude",
        more=PROJECT,
    )


@pytest.mark.parametrize(
    "text",
    [
        "```\nSee `src/gone.ts` and [a](docs/gone.md).\n```",
        "<!-- See `src/gone.ts`. -->\n\nText <!-- [a](docs/gone.md) -->",
        "Links look so: `[a](docs/gone.md)`.",
        "See `src/generated/api.ts`, `src/key.secret`, `src/dist/cli.js` and `src/a.local.json`.",
        "See `src/<name>.ts`, `src/*.ts`, `src/foo.ts`, `src/my-module.ts`, `docs/NN-title.md` and [a](url).",
        "See `src/parser.ts`, `src/queue`, `src/queue.js` and `docs/adr/003`.",
        "See `docs/site/intro.md`, `docs/theme/base.md`, `../other/guide.md` and [a](../other/guide.md).",
        "See `lib/gone.ts`, `docs/typo`, `.claude/agents/` and `.claude/state/run.json`.",
        "Name it by topic, e.g. `docs/billing.md`.",
        'Good: "It is owned. See [the record](docs/owners.md)."',
        "## Examples\n\n- `docs/billing.md`",
        "Write the findings to `docs/findings.md`.",
        "Put your plan in `docs/plan.md`. Keep your notes in `docs/scratch.md`.",
        "No barrel files (`src/index.ts`). `src/version.ts` is stamped at release time.",
        "We plan to split off `src/pool.ts`. Coming soon: `docs/api.md`",
        "- [ ] `src/retry.ts`",
        "On the `v1` branch it is `src/first.ts`. Inside the Docker image it is `src/server.js`.",
        "A model named Post is `src/post.ts`. Run `src/test_specific.py`.",
        "## Files to create\n\n1. `src/pool.ts`\n\n## Removed\n\n- `src/gone.ts`",
        "Erstelle `docs/bericht.md` mit den Ergebnissen.\n\nЗапиши итог в `docs/itog.md`.",
        "The task creates:\n\n- `docs/plan.md`\n- `docs/tasks.md`",
        "`src/schema.ts` is generated from the database.",
        "`src/locking.ts` was split up in May.",
        "Read `docs/roadmap.md` if it exists.",
        "Locks are in `src/engine/locking.ts`, not in `src/locking.ts`.",
        "Add `docs/billing.md` next.",
        "Do not create `src/locking.ts`.",
        "The site has its own rules (see `docs/style.md` in that repo).",
        "See [`docs/gone.md`](https://example.com/docs/gone.md).",
    ],
)
def test_what_is_no_fault(check, text):
    assert dead(check, {"CLAUDE.md": text + "\n"}) == []


def test_a_path_may_start_in_any_folder_above(check):
    text = "See `src/parser.ts`, `src/queue.ts`, `cli/src/parser.ts` and [setup](docs/guides/setup.md).\n"
    assert dead(check, {"packages/cli/CLAUDE.md": text}) == []


def test_a_published_skill_answers_only_for_its_own_files(check):
    text = SKILL + "See `docs/setup.md`. See `references/api.md`.\n"
    [finding] = dead(check, {"skills/ship/SKILL.md": text, "skills/ship/references/cli.md": ""})
    assert finding.span.of(text) == "references/api.md"


def test_an_empty_folder_may_be_a_submodule(check):
    assert len(dead(check, {"CLAUDE.md": "See `docs/shared/style.md`.\n", "docs/shared/": ""})) == 1
    assert check.codes({".gitmodules": ""}, "claude") == []


def test_a_file_that_a_task_keeps_for_itself(check):
    assert dead(check, {".claude/commands/go.md": "Read `docs/lessons.md`.\n\nUpdate `docs/lessons.md`.\n"}) == []


@pytest.mark.parametrize(
    ("before", "after", "is_safe"),
    [
        ("Locks: `src/locking.ts`", "Locks: `src/engine/locking.ts`", True),
        ("\ufeffÉ\r\n\r\nUse `docs/Guides/setup.md`\r\n", "\ufeffÉ\r\n\r\nUse `docs/guides/setup.md`\r\n", True),
        ("[docs/setup.md](./docs/setup.md#a)", "[docs/guides/setup.md](./docs/guides/setup.md#a)", True),
        ("[Notes](docs/road%20map.md)", "[Notes](docs/plans/road%20map.md)", True),
        ("[Setup][1]\n\n[1]: setup.md", "[Setup][1]\n\n[1]: docs/guides/setup.md", False),
        ("See `docs/guides/setup.rst`", "See `docs/guides/setup.md`", False),
        ("Plans: `src/docs/plans/`", "Plans: `docs/plans/`", False),
        ("Routes: `src/core/engine/`", "Routes: `src/engine/`", False),
    ],
)
def test_the_new_place(check, before, after, is_safe):
    [finding] = dead(check, {"CLAUDE.md": before, "docs/plans/road map.md": "", "src/docs/plans-2.md": ""})
    assert finding.fixes[0].is_safe is is_safe
    assert check.fix(finding) == after


@pytest.mark.parametrize("path", ["src/api/index.ts", "src/report.ts", "docs/twin.md"])
def test_a_namesake_by_chance_is_no_new_place(check, path):
    [finding] = dead(check, {"CLAUDE.md": f"See `{path}`.\n", "docs/a/twin.md": "", "docs/b/twin.md": ""})
    assert finding.fixes == ()


def test_it_is_a_warning_that_blames_no_agent(check):
    [finding] = dead(check, {"CLAUDE.md": "Hi.\n", "GEMINI.md": "See `src/gone.ts`.\n"}, "")
    assert finding.severity.label == "warning"
    assert "Gemini" not in finding.message


def test_a_skills_link_in_a_quoted_sample(check):
    assert check.codes({".claude/skills/ship/SKILL.md": SKILL + 'Good: "It is so. See [a](docs/a.md)."\n'}) == []


def test_a_skill_may_list_spellings_to_try(check):
    text = SKILL + "- Check `docs/guides/setup.md`\n- Check `docs/guides/SETUP.md`\n"
    assert dead(check, {".claude/skills/ship/SKILL.md": text}) == []
