"""Textual IR: the parser and the printer."""
