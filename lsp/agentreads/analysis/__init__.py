"""Which launches to simulate, and how their findings merge into one answer."""
