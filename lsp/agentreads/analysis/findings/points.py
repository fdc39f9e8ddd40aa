"""Problems with the same `point` are one finding: the first place gets it, and the others are related to that."""

from __future__ import annotations

from collections.abc import Sequence

from agentreads.model.finding import Finding, Fix, Place
from agentreads.text.wording import count


def with_other_places(first: Finding, others: Sequence[tuple[Place, tuple[Fix, ...]]]) -> Finding:
    """`others` has each further place with its fixes. A fix covers every place that has the same one."""
    if not others:
        return first
    fixes = []
    for fix in first.fixes:
        alike = [fix, *(other for _, own in others for other in own if other.title == fix.title)]
        joined = fix._replace(
            edits=tuple(dict.fromkeys(edit for each in alike for edit in each.edits)),
            creates=tuple(dict.fromkeys(new for each in alike for new in each.creates)),
            links=tuple(dict.fromkeys(new for each in alike for new in each.links)),
        )
        fixes.append(fix if joined == fix else joined._replace(title=f"{fix.title}, in {count(len(alike), 'place')}"))
    return first._replace(
        message=f"{first.message} The same goes for {count(len(others), 'other file')}.",
        related=(*first.related, *sorted(place for place, _ in others)),
        fixes=tuple(fixes),
    )
