def counted(count: int, noun: str) -> str:
    """A number with its noun, as in "1 merge" and "2,000 merges"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
