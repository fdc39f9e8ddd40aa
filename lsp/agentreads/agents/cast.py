"""cast: one file a folder from the root of the file system down, nested files on touch, no imports."""

from __future__ import annotations

from collections.abc import Iterator

from agentreads.files.memo import cached
from agentreads.files.paths import SEP, chain, child, is_inside
from agentreads.files.snapshot import Snapshot
from agentreads.files.source import Source
from agentreads.loading.candidates import first_with_text, left_out, read_verbatim
from agentreads.loading.prompt import escaped_attribute
from agentreads.model import file_pattern
from agentreads.model.agent import Agent
from agentreads.model.document import Document
from agentreads.model.launch import Host, Launch, Trust
from agentreads.model.load import ContextFile, FileOutcome, Load, Passage
from agentreads.model.usage import Usage
from agentreads.text.blanks import JS_SPACE
from agentreads.text.units import Unit, cut, measure

NAMES = ("AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD")
CAP = 65_536


def home_folder(host: Host) -> str | None:
    return child(host.home, ".cast") if host.home else None


def load(fs: Snapshot, launch: Launch) -> Load:
    cwd, host = launch.cwd, launch.host
    own = home_folder(host)
    files = _files_of(fs, own) if own else ()
    if above := host.above(cwd):
        files += _down_to(fs, host, above)
    gated = _files_of(fs, cwd) if cwd != own else ()
    for folder in _nested_folders(launch):
        gated += _nested_files(fs, folder) if folder != own else ()
    if launch.trust is Trust.REFUSED:
        gated = tuple(left_out(file, FileOutcome.UNTRUSTED) for file in gated)
    return Load(launch, files + gated)


@cached
def _down_to(fs: Snapshot, host: Host, folder: str) -> tuple[ContextFile, ...]:
    above = host.above(folder)
    outer = _down_to(fs, host, above) if above else ()
    return outer if folder == home_folder(host) else outer + _files_of(fs, folder)


def _nested_folders(launch: Launch) -> list[str]:
    """Shallow to deep. At equal depth, in the order found."""
    if not launch.touches:
        return []
    touched = (touch.folder for touch in launch.touches if is_inside(touch.folder, launch.cwd))
    found = dict.fromkeys(folder for start in touched for folder in chain(launch.cwd, start)[1:])
    return sorted(found, key=lambda folder: folder.count(SEP))


@cached
def _nested_files(fs: Snapshot, folder: str) -> tuple[ContextFile, ...]:
    return tuple([file._replace(is_on_touch=True) for file in _files_of(fs, folder)])


@cached
def _files_of(fs: Snapshot, folder: str) -> tuple[ContextFile, ...]:
    return first_with_text(fs, folder, NAMES, JS_SPACE, _usage)


def _usage(source: Source) -> Usage:
    return Usage(source.size if source.is_partial else measure(source.text, Unit.UTF16), CAP, Unit.UTF16)


def prompt(load: Load) -> Iterator[Passage]:
    for is_on_touch in (False, True):
        files = [file for file in load.loaded if file.is_on_touch == is_on_touch]
        if not files:
            continue
        yield Passage("<project_context>\n")
        for file in files:
            for document in file.blocks:
                path = escaped_attribute(file.path).replace("'", "&apos;")
                yield Passage(f'<project_instructions path="{path}">\n')
                yield Passage(_capped(file, document), document, file)
                yield Passage("\n</project_instructions>\n")
        yield Passage("</project_context>\n")


def _capped(file: ContextFile, document: Document) -> str:
    text = document.source.text
    if not (file.usage and file.usage.is_over):
        return text
    return (
        f"{cut(text, CAP, Unit.UTF16)}\n\n[Context file truncated at {CAP} characters — "
        f"{file.path} is {file.usage.own} characters, and this file is sent with every request.]"
    )


AGENT = Agent(
    name="cast",
    title="cast",
    version="after-0.22.8",
    traces=(".cast/",),
    variables=(),
    home_folder=home_folder,
    files=file_pattern.context(*NAMES),
    load=load,
    read_alone=read_verbatim,
    prompt=prompt,
    loads_on_touch=True,
)
