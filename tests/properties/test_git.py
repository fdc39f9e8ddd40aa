"""What the walk takes git to see is what git itself lists."""

import os
import random
import shutil
import subprocess

import pytest

from agentreads.analysis.check import project_at
from agentreads.analysis.launches.jobs import Siblings
from agentreads.analysis.launches.walk import walk
from agentreads.config.settings import Settings
from agentreads.files.git_index import Index
from agentreads.files.live import LiveSnapshot
from agentreads.files.patterns import Patterns
from agentreads.files.repository import git_sees, git_tracks
from agentreads.files.snapshot import Snapshot
from tests.properties.effort import EFFORT
from tests.support.command import TIMEOUT
from tests.support.git import committed, git
from tests.support.trees import Link, write

TREES = 40 * (EFFORT or 1)
NAMES = ["a", "b", "ab", "B", "a.b", "a b", "é", "[a]", "!a", "#a", "a-1"]
PIECES = ["*", "*", "?", "??", "[ab]", "[!a]", "[^b]", "[a-c]", "[c-a]", "[]a]", "[a-]", "[[:digit:]]", "[[:no:]]"]
PIECES += ["[", "[a/]", "\\", "\\[a]", "\\!a", "\\#a", "\\ ", "[\\]a]", "*.md", "SKILL.md", "a*", "*b", "-1"]


def pattern(rng):
    def segment():
        if rng.random() < 0.15:
            return "**"
        text = "".join(rng.choices(rng.choice([NAMES, PIECES, NAMES + PIECES]), k=rng.choice([1, 1, 1, 2, 3])))
        while "**" in text:  # Before 2.52, git took `a**/b` to span folders, against its manual.
            text = text.replace("**", "*")
        return text

    body = "/".join(segment() for _ in range(rng.choice([1, 1, 1, 2, 2, 3])))
    return rng.choice(["", "", "", "!", "!", "/", "!/"]) + body + rng.choice(["", "", "", "/", "/", " ", "/  "])


def ignore_file(rng):
    lines = [pattern(rng) for _ in range(rng.randint(1, 8))]
    start = rng.choice([[], [], [], ["*", "!*/"], ["# a", ""]])
    return rng.choice(["", "\ufeff"]) + rng.choice(["\n", "\r\n"]).join(start + lines) + rng.choice(["", "\n"])


def listed(root, *arguments):
    """With the test's home, which `git` would hide."""
    command = ["git", "ls-files", "-z", *arguments]
    output = subprocess.run(command, cwd=root, capture_output=True, check=True, timeout=TIMEOUT).stdout
    return set(map(os.fsdecode, output.split(b"\0")[:-1]))


def walked(root):
    fs = Snapshot()
    jobs = walk(fs, project_at(fs, str(root), Settings(agents=("radian",))), str(root))
    paths = [path for job in jobs if isinstance(job, Siblings) for path in job.paths]
    return {os.path.relpath(path, root).replace(os.sep, "/") for path in paths}


def assert_as_git(root, files):
    fs = Snapshot()
    seen = listed(root, "--cached", "--others", "--exclude-standard") & set(files)
    assert {name for name in files if git_sees(fs, str(root), str(root / name))} == seen
    assert {name for name in files if git_tracks(fs, str(root), str(root / name))} == listed(root) & set(files)
    assert walked(root) == {name for name in seen if name.endswith("SKILL.md")}


@pytest.mark.parametrize("seed", range(TREES))
def test_random_trees(seed, tmp_path, home):
    rng = random.Random(seed)
    main = root = write(tmp_path / "main", {"./": ""})
    git(main, "init", f"--object-format={rng.choice(['sha1', 'sha256'])}")
    if rng.random() < 0.3:
        git(main, "commit", "--allow-empty", "--message", "Start")
        git(main, "worktree", "add", root := main.with_name("linked"))
    names = [name for name in NAMES if name != "B" or not (main / ".GIT").exists()]
    folders = ["/".join(rng.choices(names, k=rng.randint(1, 3))) for _ in range(25)]
    files = [f"{folder}/{name}" for folder in folders for name in ("SKILL.md", rng.choice(["ba", "aa", "1", "éa"]))]
    write(root, dict.fromkeys(files, ""))
    git(root, "update-index", "--index-version", rng.choice([2, 3, 4]), "--add", *rng.sample(files, 8))
    if rng.random() < 0.4:
        git(root, "config", "splitIndex.maxPercentChange", "100")
        git(root, "update-index", "--split-index")
    git(root, "update-index", "--force-remove", *rng.sample(files, 15))
    git(root, "--literal-pathspecs", "add", "--intent-to-add", *rng.sample(files, 2))
    write(root, {f"{folder}/.gitignore": ignore_file(rng) for folder in (".", *rng.sample(names, 4))})
    write(main, {".git/info/exclude": ignore_file(rng)})
    write(home, {".config/git/ignore": ignore_file(rng), "my ignore": ignore_file(rng)})
    if rng.random() < 0.5:
        write(home, {".gitconfig": '[core]\n\texcludesFile = "~/my ignore"\n'})

    assert_as_git(root, files)


@pytest.mark.parametrize(
    ("files", "seen"),
    [
        ({".gitconfig": "[Core] EXCLUDESFILE=~/list ; why\n"}, "b"),
        ({".gitconfig": '\ufeff[core]\r\nexcludesfile = ~/"li"\\\r\nst\r\n'}, "b"),
        ({".gitconfig": '[core "x"]\nexcludesfile = ~/list\n# [core]\n'}, "a"),
        ({".gitconfig": "[core]\nexcludesfile =\n"}, "ab"),
        ({".config/git/config": "[core]\nexcludesfile = ~/list\n"}, "b"),
        ({".gitconfig": "[include]\npath = more\n"}, "b"),
        ({".gitconfig": '[includeIf "gitdir:~/work/"]\npath = more\n'}, "b"),
        ({".gitconfig": '[includeIf "gitdir/i:WORK/"]\npath = ~/more\n'}, "b"),
        ({".gitconfig": '[includeIf "gitdir:~/play/"]\npath = more\n'}, "a"),
        ({".gitconfig": "[core]\nignorecase\n", "work/.gitignore": "A/\n"}, ""),
        ({"work/.git/config": "[core]\nexcludesfile = ../list\n", ".gitconfig": "[core]\nexcludesfile = x\n"}, "b"),
        ({"work/.gitignore": Link("../list")}, "a"),
        ({"work/.gitignore": "*\n!*/\n!*.md\n"}, "ab"),
    ],
)
def test_where_the_excludes_come_from(home, files, seen):
    root = committed(home / "work", {})
    write(home, {"list": "a\n", ".config/git/ignore": "b\n", "more": "[core]\nexcludesfile = ~/list\n", **files})
    skills = {"a/SKILL.md": "", "b/SKILL.md": ""}
    assert walked(write(root, skills)) == {f"{name}/SKILL.md" for name in seen}
    assert_as_git(root, skills)


def test_a_sparse_index(tmp_path):
    files = {"in/SKILL.md": "", "out/deep/SKILL.md": ""}
    root = committed(tmp_path, files)
    git(root, "sparse-checkout", "set", "--cone", "--sparse-index", "in")
    assert listed(root, "--sparse") == {"in/SKILL.md", "out/"}
    assert walked(write(root, {".gitignore": "*\n"})) == {"in/SKILL.md"}


def test_a_split_index_with_long_runs_of_deletions(tmp_path):
    files = {f"{number:03}/{'long' * 40}/SKILL.md": "" for number in range(300)}
    root = committed(tmp_path, files)
    git(root, "config", "splitIndex.maxPercentChange", "100")
    git(root, "update-index", "--index-version", 4, "--split-index")
    git(root, "update-index", "--force-remove", *list(files)[70:280])
    assert_as_git(write(root, {".gitignore": "*\n"}), files)


@pytest.mark.parametrize("options", [["--index-version=2"], ["--index-version=4"], ["--split-index"]])
def test_a_damaged_index_invents_nothing(tmp_path, options):
    root = committed(tmp_path, {"a/b": "", "a/c": ""})
    git(root, "update-index", *(part for option in options for part in option.split("=")))
    data = (root / ".git/index").read_bytes()
    for place in range(len(data)):
        for damaged in (data[:place], data[:place] + b"\xff" + data[place + 1 :]):
            write(root, {".git/index": damaged})
            index = Index(str(root / ".git"), "index")
            assert [index.tracks("a"), index.tracks("z")] in ([True, False], [False, False])


def test_an_empty_git_folder_has_only_its_own_ignore_files(tmp_path, home):
    write(home, {".config/git/ignore": "b\n"})
    root = write(tmp_path, {".git/": "", ".gitignore": "a\n", "a/SKILL.md": "", "b/SKILL.md": ""})
    assert walked(root) == {"b/SKILL.md"}


def test_a_path_need_not_exist(tmp_path):
    root = committed(tmp_path, {".gitignore": "private/\n*.local.md\n"})
    names = ["private/a/b.md", "a.local.md", "new/a.md"]
    assert [git_sees(Snapshot(), str(root), str(root / name)) for name in names] == [False, False, True]


def test_only_a_change_in_what_is_tracked_outdates_a_result(tmp_path):
    root = committed(tmp_path, {".gitignore": "out\n", "a.md": "", "out/b.md": ""})
    fs, index = LiveSnapshot(), root / ".git/index"
    assert not git_sees(fs, str(root), str(root / "out"))
    revision, data = fs.revision, index.read_bytes()

    git(write(root, {"a.md": "More.\n"}), "add", "a.md")
    fs.refresh([str(index)])
    assert index.read_bytes() != data
    assert fs.revision == revision

    git(root, "add", "--force", "out")
    fs.refresh([str(index)])
    assert git_sees(fs, str(root), str(root / "out"))

    shutil.rmtree(root / ".git")
    fs.refresh([str(root / ".git")])
    assert not git_sees(fs, str(root), str(root / "out"))


@pytest.mark.parametrize(("line", "path"), [("*a" * 60 + "*[b]", "a" * 200), ("**/a/" * 30 + "[b]", "a/" * 100 + "c")])
def test_no_pattern_hangs(line, path):
    assert Patterns([line]).verdict(path) is None
