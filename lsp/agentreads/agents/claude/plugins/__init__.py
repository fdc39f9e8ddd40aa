"""Claude Code's plugins. Most projects have none, so the modules here are imported only once one is met."""

OWN_FOLDER = ".claude-plugin"
AMONG_SKILLS = "skills-dir"  # The origin of a plugin that lies in a folder of skills.
MANIFEST = f"{OWN_FOLDER}/plugin.json"
MARKETPLACE = f"{OWN_FOLDER}/marketplace.json"
