"""Some changes, tried: the files before and after them, and what each agent gets of each."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from agentreads.analysis.arrival.totals import Arrivals, Subject, file_arrivals
from agentreads.analysis.gate.below import launches_below
from agentreads.analysis.gate.harm import IN_A_SUBFOLDER
from agentreads.analysis.gate.lines import lines_apart
from agentreads.analysis.launches.jobs import Launched, launch_loads
from agentreads.analysis.launches.publishing import published_around, published_loads
from agentreads.analysis.launches.walk import launches_down_to
from agentreads.analysis.projects.project import Project
from agentreads.files.draft import Draft
from agentreads.files.memo import cached
from agentreads.files.paths import parent
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.files.splice import spliced
from agentreads.model.agent import Agent
from agentreads.model.finding import Fix
from agentreads.model.launch import Touch
from agentreads.model.load import ContextFile, Load
from agentreads.records import NamedTuple
from agentreads.text.spans import Edit


class EditedFile(NamedTuple):
    before: Source
    after: Source
    edits: list[Edit]  # In the order of the text.

    @property
    def freed(self) -> int:
        """Bytes, by the edits that shorten it. No agent's unit is smaller."""
        pairs = ((edit.span.of(self.before.text), edit.text) for edit in self.edits)
        return sum(max(0, len(old.encode()) - len(new.encode("utf-8", "replace"))) for old, new in pairs)


class Comparison(NamedTuple):
    """One agent at one launch. Both sides name each file by its path after the moves.

    Where the changes cannot reach the launch, `had` and `gets` are both empty.
    """

    agent: Agent
    before: Load
    after: Load
    had: Arrivals
    gets: Arrivals

    @property
    def is_reached(self) -> bool:
        return self.after is not self.before


def drafted(fs: Snapshot, fixes: Sequence[Fix]) -> Draft:
    """The fixes must be compatible."""
    contents = {path: text.encode("utf-8", "replace") for fix in fixes for path, text in fix.creates}
    for path, edits in _by_path(fixes).items():
        if source := fs.source(path):
            contents[source.path] = spliced(source, edits)
    links = dict(link for fix in fixes for link in fix.links)
    return Draft(contents, tuple(move for fix in fixes for move in fix.moves), fs, links)


def _by_path(fixes: Sequence[Fix]) -> dict[str, list[Edit]]:
    by_path: dict[str, list[Edit]] = {}
    for edit in sorted({edit for fix in fixes for edit in fix.edits}):
        by_path.setdefault(edit.path, []).append(edit)
    return by_path


class Trial:
    def __init__(self, before: Snapshot, project: Project, fixes: Sequence[Fix], near: Iterable[str] = ()) -> None:
        self.before = before
        self.after = drafted(before, fixes)
        self.project = project
        self.fixes = fixes
        self.near = tuple(dict.fromkeys(near))

    def short(self, path: str) -> str:
        """By the name that the user knows, from before the moves."""
        return self.project.site.short(self.after.origin(path) or path)

    def who(self, each: Comparison) -> tuple[str]:
        is_at_root = each.before.launch.cwd == self.project.root
        return (each.agent.title if is_at_root else each.agent.title + IN_A_SUBFOLDER,)

    @cached_property
    def edited(self) -> list[EditedFile]:
        found = []
        for path, edits in _by_path(self.fixes).items():
            before = self.before.source(path)
            if before and (after := self.after.source(self.after.destination(before.path))):
                found.append(EditedFile(before, after, edits))
        return found

    def is_subagent(self, path: str) -> bool:
        """By its real path before the changes."""
        jobs = launches_down_to(self.before, self.project, parent(path))
        folders = (job.folder for job in jobs if isinstance(job, Launched))
        loads = [each for folder in folders for each in self._loads_in(folder)]
        for job in published_around(self.before, self.project, parent(path)):
            loads += published_loads(self.before, self.project, job.folder)
        return any(load.subagents.at(path) for _, load in loads)

    @cached_property
    def written(self) -> list[Source]:
        """The edited and the new files, as they will be."""
        return list(filter(None, (self.after.source(self.after.destination(path)) for path in self.after.contents)))

    @cached_property
    def typed(self) -> list[str]:
        """What the changes write, and the lines that are new in each edited file."""
        texts = [text for fix in self.fixes for text in fix.new_texts]
        return texts + ["\n".join(lines_apart(after.text, before.text)) for before, after, _ in self.edited]

    @cached_property
    def touched(self) -> list[str]:
        after = self.after
        return list(dict.fromkeys((*after.contents, *after.links, *(end for move in after.moves for end in move))))

    @cached_property
    def on_the_way(self) -> dict[str, None]:
        """The launch folders from the root down to the files."""
        return {
            job.folder: None
            for folder in dict.fromkeys(map(parent, (*self.touched, *self.near)))
            for job in launches_down_to(self.before, self.project, folder)
            if isinstance(job, Launched)
        }

    def count_imports(self) -> int:
        """Those that a comparison must follow again, which is most of its work in a hostile tree."""
        loads = (load for folder in self.on_the_way for _, load in self._loads_in(folder))
        tops = {file.document for load in loads for file in load.files if file.document and file.document.imports}
        followed = sum(len(document.imports) for top in tops for document, _ in top.tree())
        return followed + sum(data.count(b"@") for data in self.after.contents.values())

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """At the launches on the way to the files, and at those below them that may fare otherwise."""
        near = [self._compared(agent, load) for folder in self.on_the_way for agent, load in self._loads_in(folder)]
        return near + [self._compared(agent, load) for agent, load in launches_below(self, near)]

    @cached_property
    def distinct_in_skills(self) -> list[Comparison]:
        """Most launches share their skills and subagents. Of those that the changes reach, one stands for the rest."""
        reached = (each for each in self.comparisons if each.is_reached)
        apart = {(e.before.skills, e.before.subagents, e.after.skills, e.after.subagents): e for e in reached}
        return list(apart.values())

    @cached_property
    def plugins_with_subagents(self) -> list[tuple[Agent, list[Load], list[Load]]]:
        """What an agent gets of each plugin around the changed files, before and after."""
        around = (job for path in self.touched for job in published_around(self.before, self.project, parent(path)))
        found = []
        for folder, _ in dict.fromkeys(around):
            before = published_loads(self.before, self.project, folder)
            for agent in dict.fromkeys(agent for agent, load in before if load.subagents.defined):
                after = published_loads(self.after, self.project, self.after.destination(folder))
                had, gets = ([load for each, load in loads if each is agent] for loads in (before, after))
                found.append((agent, had, gets))
        return found

    def _loads_in(self, folder: str) -> tuple[tuple[Agent, Load], ...]:
        return launch_loads(self.before, self.project, folder)

    def _compared(self, agent: Agent, load: Load) -> Comparison:
        # A launch that looked into none of the edited files stays as it was.
        if self.after.only_edits_prose and self.after.contents.keys().isdisjoint(_looked_at(self.before, load)):
            return Comparison(agent, load, load, {}, {})
        moved, launch = self.after.destination, load.launch
        touches = tuple(Touch(moved(folder), file and moved(file)) for folder, file in launch.touches)
        after = agent.load(self.after, launch._replace(cwd=moved(launch.cwd), touches=touches))
        had = file_arrivals(self.before, agent, load)
        if self.after.moves:
            had = {Subject(moved(path)): each for (path, _), each in had.items()}
        return Comparison(agent, load, after, had, file_arrivals(self.after, agent, after))


def _looked_at(fs: Snapshot, load: Load) -> Iterator[str]:
    """Real paths, of what the agent passed over too."""
    for file in load.files:
        yield from _tree_paths(fs, file)
    yield from load.skills.paths
    yield from (each.source.path for each in load.subagents.all if each.source)


@cached
def _tree_paths(fs: Snapshot, file: ContextFile) -> frozenset[str]:
    documents = [document for document, _ in file.document.tree()] if file.document else []
    targets = (fs.identity(item.target) for document in documents for item in document.imports if item.target)
    return frozenset((file.real, *targets))
