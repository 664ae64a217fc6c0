"""Plumbing that any Django site needs and no app owns."""
