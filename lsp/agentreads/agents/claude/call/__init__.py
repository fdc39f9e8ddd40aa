"""What Claude Code does with a skill or a command that is called. Each part is imported when it is first needed."""

from agentreads.loading.deferred import deferred
from agentreads.model.call import Templating

invoke = deferred(f"{__name__}.arguments", "invoke")
TEMPLATING = Templating(
    signs="$!@",
    placeholders=deferred(f"{__name__}.arguments", "placeholders"),
    variables=deferred(f"{__name__}.variables", "variables"),
    commands=deferred(f"{__name__}.shell", "commands"),
    attachments=deferred(f"{__name__}.attachments", "attachments"),
    values=deferred(f"{__name__}.variables", "values"),
    find=deferred(f"{__name__}.message", "find"),
    complete=deferred(f"{__name__}.message", "complete"),
)
