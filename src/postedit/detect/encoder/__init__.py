"""The encoder: a hub model with a trained delta, run in int8 without torch."""
