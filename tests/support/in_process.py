"""Running the analysis in the test's own process."""

import logging
from contextlib import contextmanager
from logging.handlers import BufferingHandler


@contextmanager
def nothing_logged():
    """A crash in a rule or a loader is caught and logged. This raises it again."""
    handler = BufferingHandler(1000)
    logging.getLogger("agentreads").addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger("agentreads").removeHandler(handler)
    for record in handler.buffer:
        raise record.exc_info[1]


def scanned(workspace):
    for _ in workspace.scan():
        pass
    return workspace.last_scan.findings
