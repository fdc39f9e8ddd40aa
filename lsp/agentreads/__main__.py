from agentreads.cli.main import run

run()
