"""Experts on the anchor's last block: their packages, where they are kept, and when they are consulted."""
