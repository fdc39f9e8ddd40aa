"""What a text holds, and where. Pure functions of the text, the same for every agent."""
