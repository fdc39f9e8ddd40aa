"""Finding the launches to simulate, and running the rules on their loads."""
