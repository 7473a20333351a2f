"""The wire: every request and reply as a type, from which the published schemas are generated."""

PROTOCOL = 1
