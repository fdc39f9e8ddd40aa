"""What arrives of a file at a launch, and why not. The tree, hovers, `diff` and the gate all ask here."""
