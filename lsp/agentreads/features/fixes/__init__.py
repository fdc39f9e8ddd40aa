"""Quick fixes, suppression comments and fix-all."""
