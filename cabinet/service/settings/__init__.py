"""Rows and pages that change the settings."""
