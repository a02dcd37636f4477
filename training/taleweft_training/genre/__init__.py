"""The classifier of genres."""
