"""Readable names for addresses, in any script."""

import unicodedata


def slug(words: str) -> str:
    """GitHub's rule, so that a link which works there works here: punctuation goes."""
    kept = (
        character
        for character in unicodedata.normalize("NFC", words).lower()
        if character in " -_" or unicodedata.category(character)[0] in "LMN"
    )
    return "".join(kept).strip().replace(" ", "-")


def unique(name: str, taken: set[str], first: int = 2) -> str:
    """Take `name` or, if it is taken, the first free one of `name-2`, `name-3`, …"""
    free, count = name, first
    while free in taken:
        free, count = f"{name}-{count}", count + 1
    taken.add(free)
    return free
