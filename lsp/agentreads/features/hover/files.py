"""The hover on a file's first line: who loads it, after and before which others, and how full the budget is."""

from __future__ import annotations

from agentreads.analysis.arrival import reasons
from agentreads.analysis.per_file.readers import FileUse, FileView
from agentreads.features.agent_order import agents_by_use
from agentreads.features.markup import by_agent, code, escaped
from agentreads.features.views.status import fraction, pressing
from agentreads.features.views.waiting import file_fate
from agentreads.loading.prompt import document_tokens, tightest
from agentreads.text.wording import count, size

_MAX_NEIGHBOURS = 3


def about_file(view: FileView) -> str:
    title = file_title(view)
    if view.documents:
        title += f" · about {count(document_tokens(view.documents[0][1]), 'token')} as it is sent"
    uses = {use.agent: use for use in view.uses}
    answers = [
        (a.title, _answer(view, uses[a]) if a in uses else "never reads it")
        for a in agents_by_use(view.fs, view.project)
    ]
    remarks = [f"{use.file.remark}." for use in view.uses if use.file.remark and not use.steps]
    return "\n\n".join((title, by_agent("What it does with this file", answers), *remarks))


def file_title(view: FileView) -> str:
    return f"{code(view.project.site.short(view.source.path))} · {size(view.source.size)}"


def _answer(view: FileView, use: FileUse) -> str:
    state, word, reason = file_fate(view.fs, view.project.root, use.load, use.file)
    if not use.file.is_loaded:
        return escaped(f"{word}: {reason}" if reason else word)
    short = view.project.site.short
    parts = [f"imports it through {code(short(use.steps[-1].importer.path))}" if use.steps else "loads it"]
    parts[0] += " on touch" if use.file.is_on_touch else ""
    if order := _order(view, use):
        parts.append(order)
    if usage := pressing(tightest(use.load, use.file)):
        parts.append(f"{fraction(usage)} ({usage.share:.0%})")
    if state is reasons.State.CUT:
        parts.append(f"**cut**: {escaped(reason)}")
    return " · ".join(parts)


def _order(view: FileView, use: FileUse) -> str:
    files = use.load.loaded
    index = next(index for index, file in enumerate(files) if file is use.file)
    sides = {"after": files[:index], "before": files[index + 1 :]}
    parts = []
    for side, others in sides.items():
        names = [code(view.project.site.short(file.path)) for file in others[:_MAX_NEIGHBOURS]]
        if names:
            more = f" and {len(others) - len(names)} more" if len(others) > len(names) else ""
            parts.append(f"{side} {', '.join(names)}{more}")
    return "; ".join(parts)
