"""A site as ff19d7c made it."""
