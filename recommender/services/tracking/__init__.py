"""Counts what was really seen and clicked.

A surface hands `receipt_for(viewer, listing)` to its client with the list. The client sends the receipt back
with the keys of the courses that came on screen or were clicked, and the surface passes both to
`record_impressions`.
"""

from recommender.services.tracking.receipts import BadReceipt, Surface, receipt_for
from recommender.services.tracking.recording import record_impressions

__all__ = ["BadReceipt", "Surface", "receipt_for", "record_impressions"]
