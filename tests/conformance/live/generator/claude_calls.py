"""A call of a skill or a command, and bodies that hold placeholders. Inline commands only echo."""

import re

LINES = [
    *("Deploy $ARGUMENTS now.", "From $0 to $1.", "Fix issue $1.", "$ARGUMENTS[0], then $ARGUMENTS[2].", "$2$3 $$1"),
    *("Use $env and $tag, not $envs or $tag[0].", "\\$env \\$1 \\\\$0 \\\\\\$1 \\$10 \\$ARGUMENTS \\$other"),
    *("$ARGUMENTS_LIST ${ARGUMENTS} $ARGUMENTS[x] ${1}", "It costs $1.50, $2,000, $1,00, $20, $1k or $2 a month."),
    *("US$1, USD$1, R$0 and $0.", '```sh\nf() { rm "$1"; }\n```', "```sql\nSELECT 1 WHERE id = $1 AND n = $2;\n```"),
    *("ps | awk '{print $2}'", "awk -F: '{ print $1, $2 }' f", "awk 'NR>1 {print $1}'", "awk -F'\\t' '{print $1$0}'"),
    *("<!-- $0 -->", "Run ${CLAUDE_SKILL_DIR}/run.sh in ${CLAUDE_PROJECT_DIR}.", "$CLAUDE_SKILL_DIR {baseDir}"),
    *("${CLAUDE_PLUGIN_ROOT}/bin \\${CLAUDE_PROJECT_DIR}", "Keep it in ${CLAUDE_PLUGIN_DATA}, at ${CLAUDE_EFFORT}."),
    *("Branch: !`echo main`", "!`echo one` and !`echo two`", "```!\necho block\n```", "x=!`echo inert`"),
    *("```md\n- !`echo example`\n```", "Write `` !`echo shown` `` for that.", "Say `ship !` or `go`."),
    *("See @notes.md.", "@ref.md and @${CLAUDE_SKILL_DIR}/ref.md", '@notes.md @"my notes.md"', "@docs/, @gone.md"),
    *("@notes.md#L2-3 (@ref.md) me@notes.md", "@~/own.md @../up.md", "`@notes.md` and `see @data.bin`", "Read @$0"),
    *("@src/main.py, @logo.zip", "Plain words.", "# Title", ""),
]
KEYS = ["arguments: env tag", "arguments: [env, tag]", "arguments:\n  - tag\n  - 1\n  - env", "arguments: env, tag"]
KEYS += ["argument-hint: <env>", "disable-model-invocation: true", "allowed-tools: Read", "name: ship"]
WORDS = ["prod", "v1", "notes.md", "@notes.md", "'a b'", '"c d"', "it's", "k='x y'", "a\\ b", "$1", "hi!", "!x", "é"]
WORDS += ['""', "--force", '"open', "C:\\x", "a;b", "#12"]
FILES = ["notes.md", "my notes.md", "docs/guide.md", "data.bin", "logo.zip", "src/main.py"]


def body(dice):
    return "\n".join(dice.some(LINES, 1, 6)) + dice.mostly("\n", "", "\n\n")


def text(dice):
    keys = {key.partition(":")[0]: key for key in dice.some(KEYS, 0, 2)}
    refusal = ["user-invocable: false"] * dice.chance(0.04)
    return "\n".join(["---", "description: Does a job.", *keys.values(), *refusal, "---", body(dice)])


def call(project, in_plugins):
    """The text for `--run`. `in_plugins` holds the names that plugins may have registered."""
    dice = project.dice
    folder = dice.mostly(project.repo, "home", project.cwd, odds=0.7)
    shapes = {"skills/job/SKILL.md": "job", "commands/job.md": "job", "commands/ops/job.md": "ops:job"}
    shapes["commands/job/SKILL.md"] = "job"
    path = dice.mostly(*shapes, odds=0.6)
    written = text(dice) if dice.chance(0.9) else body(dice)
    project.add(f"{folder}/.claude/{path}", project.encode(written))
    if path.endswith("SKILL.md"):
        project.add(f"{folder}/.claude/{path.removesuffix('SKILL.md')}ref.md", "Beside the skill.\n")
    for name in dice.some(FILES, 2, 5):
        project.add(f"{project.cwd}/{name}", "One.\nTwo.\nThree.\n")
    project.add("home/own.md", "In the home.\n")
    name = "ship" if re.search("^name: ship", written, re.M) and dice.chance(0.5) else shapes[path]
    name = dice.choice(in_plugins) if in_plugins and dice.chance(0.5) else name
    return " ".join([name, *dice.some(WORDS, 0, 4)])
