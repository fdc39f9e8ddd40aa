"""What no rule of ours should bring about: fixes that clash or never end, and files that change under us."""

import os

import pytest

from agentreads.analysis import fix_rounds
from agentreads.analysis.check import Report, Target, project_at
from agentreads.analysis.fix_rounds import FixOptions, fix
from agentreads.analysis.gate.batches import batches
from agentreads.analysis.gate.trial import drafted
from agentreads.cli.check.writing import write as write_fixed
from agentreads.config.settings import Settings
from agentreads.files.draft import Draft
from agentreads.model.finding import Finding, Fix, Move, Severity
from agentreads.text.spans import Edit, Span
from tests.support.system import need_names
from tests.support.trees import contents, write


def finding(*fixes, path="a"):
    return Finding(path, Span(0, 0), "import-missing", Severity.ERROR, "", (), fixes=fixes)


def edit(start, end, text="x", path="a", **more):
    return Fix(f"{path} {start}-{end} {text}", True, (Edit(path, Span(start, end), text),), is_safe=True, **more)


def move(old, new):
    return Fix(f"{old} to {new}", True, moves=(Move(old, new),))


@pytest.mark.parametrize(
    ("fixes", "taken"),
    [
        ([edit(0, 2), edit(3, 4), edit(0, 2, path="b")], [0, 1, 2]),
        ([edit(0, 2), edit(1, 4), edit(2, 2), edit(0, 2, "y")], [0]),
        ([edit(0, 1, stands_alone=True), edit(5, 6), edit(5, 6, path="b")], [0, 2]),
        ([edit(5, 6), edit(0, 1, stands_alone=True)], [0]),
        ([move("a", "c"), move("b", "c"), edit(0, 1), edit(0, 1, path=f"a{os.sep}b")], [0]),
        ([edit(0, 1, path=f"a{os.sep}b"), move("a", "c")], [0]),
    ],
)
def test_fixes_that_clash_wait_for_the_next_round(fixes, taken):
    assert batches(fixes)[0] == [fixes[index] for index in taken]


def test_an_edit_that_two_fixes_share_is_made_once(repo):
    path = str(write(repo, {"a": "0123456"}) / "a")
    one, other = edit(0, 0, path=path), edit(5, 6, path=path)
    (batch,) = batches([one, other._replace(edits=one.edits + other.edits)])
    assert drafted(Draft({}), batch).text(path) == "x01234x6"


def fixed(repo):
    return fix(Draft({}), [Target(str(repo))], Settings(agents=("radian",)), FixOptions())


@pytest.mark.parametrize("step", [lambda text: text[::-1], lambda text: text + "x"], ids=["a ring", "no end"])
def test_a_file_whose_fixes_never_end_is_left_as_it_was(repo, monkeypatch, step):
    write(repo, {"restless.md": "ab", "calm.md": "old"})
    restless, calm = str(repo / "restless.md"), str(repo / "calm.md")

    def check(fs, *_, **__):
        fixes = [edit(0, len(fs.text(restless)), step(fs.text(restless)), restless)]
        fixes += [edit(0, 3, "new", calm)] * (fs.text(calm) == "old")
        projects = (project_at(fs, str(repo), Settings()),)
        return Report([finding(each, path=each.edits[0].path) for each in fixes], {restless, calm}, projects)

    monkeypatch.setattr(fix_rounds, "check", check)
    result = fixed(repo)
    assert result.refused == {restless: "its fixes do not come to an end"}
    assert result.draft.contents == {calm: b"new"}


def test_a_file_that_is_saved_meanwhile_is_neither_overwritten_nor_moved(repo):
    result = fixed(write(repo, {"agents.md": "See @a.md.\n", "a.md": "A\n"}))
    before = contents(write(repo, {"agents.md": "Newer.\n"}))
    assert [each.failure for each in write_fixed(result)] == ["it changed while it was being checked"]
    assert contents(repo) == before


def test_a_name_that_is_taken_meanwhile_is_not_overwritten(repo):
    need_names(["agents.md", "AGENTS.md"])
    result = fixed(write(repo, {"agents.md": "Older.\n"}))
    before = contents(write(repo, {"AGENTS.md": "Newer.\n"}))
    assert [each.failure for each in write_fixed(result)] == ["that name is taken"]
    assert contents(repo) == before


@pytest.mark.parametrize("unsafe", [False, True])
@pytest.mark.parametrize("with_guess", [False, True])
def test_a_safe_fix_that_does_damage_alone_is_withheld_and_the_others_go_on(repo, monkeypatch, unsafe, with_guess):
    write(repo, {"AGENTS.md": "@a.md\n", "a.md": "Alpha\n", "calm.md": "old"})
    top, calm = str(repo / "AGENTS.md"), str(repo / "calm.md")

    def check(fs, *_, **__):
        other = edit(0, 3, "new", calm)._replace(is_safe=not with_guess)
        fixes = [edit(0, 1, "", top), *([other] if fs.text(calm) == "old" else [])]
        projects = (project_at(fs, str(repo), Settings(agents=("radian",))),)
        return Report([finding(each, path=each.edits[0].path) for each in fixes], {top, calm}, projects)

    monkeypatch.setattr(fix_rounds, "check", check)
    result = fix(Draft({}), [Target(str(repo))], Settings(), FixOptions(unsafe))

    assert result.draft.contents == ({calm: b"new"} if unsafe or not with_guess else {})
    assert [(each.path, each.reason) for each in result.failed] == [(top, "Radian would lose a.md")]
    assert result.after.findings[0].fixes == ()
    assert [each.reason for each in result.after.findings[0].withheld] == ["Radian would lose a.md"]
