"""Proposes better targets, and keeps those that it can verify."""

from postedit.correct.corrector import Corrector

__all__ = ["Corrector"]
