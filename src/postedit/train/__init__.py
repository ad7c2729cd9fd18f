"""Planted errors, mining, training and adaptation."""
