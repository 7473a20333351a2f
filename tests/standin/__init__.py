"""A stand-in for Foundry VTT and dnd5e that runs a module, unmodified, in Chromium. See README.md."""

from standin.client import Client
from standin.switches import Switches
from standin.world import World

__all__ = ["Client", "Switches", "World"]
