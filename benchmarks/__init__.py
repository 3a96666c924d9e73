"""Timings of the product beside plain references."""
