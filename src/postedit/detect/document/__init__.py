"""Checks across a document: its glossary, and its consistency with itself."""
