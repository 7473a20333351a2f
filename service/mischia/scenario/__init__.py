"""Fights written as files, and played without a browser. docs/reference/scenarios.md has the format."""
