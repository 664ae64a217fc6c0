def counted(count: int, noun: str) -> str:
    """As in "1 merge" and "2,000 merges"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
