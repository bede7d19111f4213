"""The record of every authorised call."""
