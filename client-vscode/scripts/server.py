"""Starts the bundled server. The extension runs this with `-I -S`, so only the standard library is on the path."""

import os
import sys

sys.path.insert(0, os.path.join(os.path.dirname(os.path.abspath(__file__)), "libs"))

from agentreads.cli.main import run

sys.argv[1:] = ["serve", "--stdio"]
run()
