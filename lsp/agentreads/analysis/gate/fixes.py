"""Putting the rules' fixes through the gate: each comes out safe, or with its cost in its title, or not at all."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from agentreads.agents import BY_NAME
from agentreads.analysis.gate import gathered, harms_to_readers, harms_to_text, titled, told
from agentreads.analysis.gate.batches import batches
from agentreads.analysis.gate.findings import still_hit
from agentreads.analysis.gate.harm import Harm, HarmKind
from agentreads.analysis.gate.masking import may_mask
from agentreads.analysis.gate.privacy import concealments
from agentreads.analysis.gate.trial import Trial
from agentreads.analysis.gate.twins import new_twins
from agentreads.analysis.internal_errors import report_internal_error
from agentreads.analysis.projects.project import Project
from agentreads.files.snapshot import Snapshot
from agentreads.model.finding import Finding, Fix, Withheld

_DAMAGE = (HarmKind.FILE_LOST, HarmKind.DEAD_LINK, HarmKind.EXPOSURE, HarmKind.RENDERING, HarmKind.TWIN)
# A fix that is certain only brings these to light. One that guesses has guessed wrong.
_WRONG_GUESS = (HarmKind.REPEAT, HarmKind.SHARED_NAME)
# Trials cost by their number, the edited files' size and the imports to follow. Fixes past this work stay unproven.
_MAX_WORK = 16 << 20
_WORK_OF_A_TRIAL = 16 << 10
_WORK_OF_AN_IMPORT = 1 << 10
_USUAL_IMPORTS = 100  # For each edited file. These are in the price of a trial.
_UNTRIED = Harm(HarmKind.FINDING_STAYS, "take too long to try here")


def proven(fs: Snapshot, project: Project, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, each with the fixes that pass. Every fix is judged as if it were the only one."""
    if any(fix.moves for finding in findings for fix in finding.fixes):
        from agentreads.analysis.references.following import with_followers

        findings = [f._replace(fixes=tuple(with_followers(fs, project, fix) for fix in f.fixes)) for f in findings]
    owners: dict[Fix, list[Finding]] = {}
    for finding in findings:
        for fix in finding.fixes:
            owners.setdefault(fix, []).append(finding)
    prover = _Prover(fs, project, owners)
    try:
        for is_certain in (True, False):  # A guess must not make up for the harm of a fix that is applied unasked.
            for batch in batches(fix for fix in owners if fix.is_certain == is_certain):
                prover.prove(batch)
    except Exception as error:
        report_internal_error("the gate for edits", error)
    return [prover.judged(finding) if finding.fixes else finding for finding in findings]


def first_proven(fs: Snapshot, project: Project, findings: Sequence[Finding]) -> list[Finding]:
    """For a report that names one fix of a finding: the others are tried only where the first does not pass."""
    tried = proven(fs, project, [finding._replace(fixes=finding.fixes[:1]) for finding in findings])
    failed = [old for old, new in zip(findings, tried, strict=True) if old.fixes[1:] and not new.fixes]
    again = dict(zip(failed, proven(fs, project, [old._replace(fixes=old.fixes[1:]) for old in failed]), strict=True))
    return [_or_else(new, again[old]) if old in again else new for old, new in zip(findings, tried, strict=True)]


def _or_else(first: Finding, others: Finding) -> Finding:
    """Why the first fix is withheld matters to such a report only if no other passes."""
    return others if others.fixes else others._replace(withheld=first.withheld + others.withheld)


def harmless_together(
    fs: Snapshot, project: Project, fixes: Sequence[Fix], near: Iterable[str]
) -> tuple[Sequence[Fix], list[Harm]]:
    """The first of some proven fixes, as many as do no harm together: two may each choose the same free name.

    A safe fix that was proven in a batch is never applied on the strength of that alone. If the first does harm even
    by itself, there are none, and that harm comes with the answer.
    """
    near = tuple(near)
    while (are_safe := all(fix.is_safe for fix in fixes)) or len(fixes) > 1:
        found = harms_to_readers(Trial(fs, project, fixes, near))
        harm = next((each for each in found if are_safe or each.kind in (*_DAMAGE, *_WRONG_GUESS)), None)
        if harm is None:
            break
        if len(fixes) == 1:
            return (), gathered((harm, *found))
        fixes = fixes[: len(fixes) // 2]
    return fixes, []


def demoted(finding: Finding, fix: Fix, found: Sequence[Harm]) -> Finding:
    """As if the gate had seen from the start what a fix that passed as safe does by itself."""
    if fix not in finding.fixes:
        return finding
    damage = _damage(fix, found)
    if not damage:
        return finding._replace(fixes=tuple(titled(fix, found) if each == fix else each for each in finding.fixes))
    others = tuple(each for each in finding.fixes if each != fix)
    own = () if others and _is_next_as_good(fix, damage) else (Withheld(fix.title, told(damage)),)
    return finding._replace(fixes=others, withheld=(*own, *finding.withheld))


def _damage(fix: Fix, found: Sequence[Harm]) -> list[Harm]:
    """The harms for which a fix is not offered at all."""
    refusing = (*_DAMAGE, *(() if fix.is_certain else _WRONG_GUESS))
    return [harm for harm in found if harm.kind in refusing or harm is _UNTRIED]


def _is_next_as_good(fix: Fix, damage: Sequence[Harm]) -> bool:
    """As the next name is, if all that withholds a fix is that its name is taken."""
    return fix.has_equals or all(harm.kind is HarmKind.SHARED_NAME for harm in damage)


def importers(findings: Iterable[Finding]) -> list[str]:
    """Files whose launches show these findings."""
    return [path for finding in findings for path in (finding.path, *(place.path for place in finding.via))]


class _Prover:
    def __init__(self, fs: Snapshot, project: Project, owners: dict[Fix, list[Finding]]) -> None:
        self.fs = fs
        self.project = project
        self.owners = owners
        self.harms: dict[Fix, list[Harm]] = {}
        self.still_hit: dict[tuple[Fix, Finding], set[str]] = {}
        self.work = 0

    def prove(self, batch: Sequence[Fix]) -> None:
        """Nearly all fixes are harmless, so they are tried at once. A batch that does harm is halved."""
        if self.work > _MAX_WORK:
            return
        owned = [(fix, finding) for fix in batch for finding in self.owners[fix]]
        findings = [finding for _, finding in owned]
        trial = self._trial(batch, importers(findings))
        self.work += _WORK_OF_AN_IMPORT * max(0, trial.count_imports() - _USUAL_IMPORTS * len(trial.touched))
        if self.work > _MAX_WORK:
            return
        found = gathered((*harms_to_readers(trial), *concealments(trial), *new_twins(trial)))
        if len(batch) > 1 and (found or may_mask(trial)):
            self.prove(batch[: len(batch) // 2])
            self.prove(batch[len(batch) // 2 :])
            return
        self.still_hit.update(zip(owned, still_hit(trial, findings), strict=True))
        if batch[0].is_certain:
            self._prove_text(batch, found)
        else:
            self.harms.update(dict.fromkeys(batch, found))

    def _prove_text(self, fixes: Sequence[Fix], known: list[Harm]) -> None:
        if self.work > _MAX_WORK:
            return
        found = gathered(harms_to_text(self._trial(fixes)))
        if found and len(fixes) > 1:
            self._prove_text(fixes[: len(fixes) // 2], known)
            self._prove_text(fixes[len(fixes) // 2 :], known)
        else:
            self.harms.update(dict.fromkeys(fixes, found + known))

    def _trial(self, fixes: Sequence[Fix], near: Iterable[str] = ()) -> Trial:
        trial = Trial(self.fs, self.project, fixes, near)
        self.work += _WORK_OF_A_TRIAL + max(map(len, trial.after.contents.values()), default=0)
        return trial

    def judged(self, finding: Finding) -> Finding:
        offered, withheld = [], []
        is_next_as_good = True
        for fix in finding.fixes:
            found = self.harms.get(fix, [_UNTRIED])
            if damage := _damage(fix, found):
                withheld.append(Withheld(fix.title, told(damage)))
                is_next_as_good &= _is_next_as_good(fix, damage)
                continue
            hit = self.still_hit[fix, finding]
            if hit and hit != set(finding.agents):
                titles = tuple(BY_NAME[name].title for name in finding.agents if name in hit)
                offered.append(titled(fix, [*found, Harm(HarmKind.FINDING_STAYS, "still trip on it", titles)]))
            elif not hit:
                offered.append(titled(fix, found))
        return finding._replace(fixes=tuple(offered), withheld=() if offered and is_next_as_good else tuple(withheld))
