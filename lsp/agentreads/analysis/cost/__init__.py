"""Where a launch's tokens go: what every request pays, what waits for a touch, and what arrives twice."""
