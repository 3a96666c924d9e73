"""Explained course recommendations for a Django LMS."""
