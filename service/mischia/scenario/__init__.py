"""Fights written down as files, and played headlessly through `resolve`. docs/scenarios.md has the format."""
