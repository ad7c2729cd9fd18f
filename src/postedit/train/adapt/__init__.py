"""Teach a detector one team's domain and habits."""
