"""Speed, as ratios to other programs that run in turn with ours. See docs/performance.md."""
