"""Errors planted in correct translations, with exact labels."""
