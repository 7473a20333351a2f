"""D&D 5e without a grid, by a house rule of zones and melees."""

__version__ = "0.1.0"
