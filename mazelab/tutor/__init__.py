"""Runs a learner's code: records its search, tries it, and explains what went wrong."""
