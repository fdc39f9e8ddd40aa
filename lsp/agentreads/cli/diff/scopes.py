"""How the time at which a rule loads has changed, in words."""

from __future__ import annotations

from agentreads.model.activation import Activation, Trigger
from agentreads.text.wording import excerpt

_WHEN = {
    Trigger.ALWAYS: "in every session",
    Trigger.DESCRIPTION: "when the model asks for it",
    Trigger.MANUAL: "when the user mentions it",
}


def reworded(before: Activation, after: Activation) -> str:
    """Empty if it loads as it did."""
    if before.trigger is after.trigger and _globs(before) == _globs(after):
        return ""
    if after.trigger is Trigger.ALWAYS:
        return f"lost its scope: it loads {_when(after)}, not only {_when(before)}"
    if before.trigger is Trigger.ALWAYS:
        return f"gained a scope: it loads only {_when(after)}"
    return f"changed its scope: it loads {_when(after)}, and did {_when(before)}"


def _globs(activation: Activation) -> tuple[str, ...]:
    return activation.scope.texts if activation.scope else ()


def _when(activation: Activation) -> str:
    return _WHEN.get(activation.trigger) or f"for {excerpt(', '.join(_globs(activation)), 120)}"
