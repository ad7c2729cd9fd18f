"""Scores for detectors, translations, context settings and human rankings."""
