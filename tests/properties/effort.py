"""How hard the properties are tried: the same few examples each time, or with AGENTREADS_EFFORT=N, N times as many
fresh ones.
"""

import os

from hypothesis import HealthCheck, settings

EFFORT = int(os.environ.get("AGENTREADS_EFFORT", "0"))


def tried(examples, **more):
    return settings(
        max_examples=examples * (EFFORT or 1),
        derandomize=not EFFORT,
        database=None,
        deadline=None,
        print_blob=True,
        suppress_health_check=list(HealthCheck),
        **more,
    )
