"""The campaigns that the service keeps for the page: their fights, party, encounters and players.

A browser sends a command (`gm.py`, `players.py`), which changes documents in one transaction (`documents.py`,
`store.py`). Each browser is then sent its own view (`views.py`, `shown.py`). Nothing is kept in memory, so
several processes can share the file.
"""
