"""What the user tells agentreads: settings, and comments that suppress a finding."""
