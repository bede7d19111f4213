"""The policy presets, the floor and the JSON Schema, as package data."""
