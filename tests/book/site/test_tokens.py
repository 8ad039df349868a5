"""Contrast, by the formula of WCAG 2.2, for pairs that no page may happen to show yet."""

import re

import pytest

from exactbook.book.site.assets import THEME

TOKENS = {
    name: (light, dark)
    for name, light, dark in re.findall(
        r"--([\w-]+): light-dark\(#(\w{6}), #(\w{6})\)",
        (THEME / "styles" / "01-tokens.css").read_text("utf-8"),
    )
}
HUES = ("accent", "blue", "red", "green", "amber")
GROUNDS = ("paper", "panel", *(f"{hue}-soft" for hue in HUES))


def luminance(colour):
    channels = (byte / 255 for byte in bytes.fromhex(colour))
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


@pytest.mark.parametrize("scheme", [0, 1], ids=["light", "dark"])
def test_colours_meet_aa(scheme):
    def contrast(*names):
        low, high = sorted(luminance(TOKENS[name][scheme]) for name in names)
        return (high + 0.05) / (low + 0.05)

    pairs = [(ink, ground) for ink in ("ink", "muted", *HUES) for ground in GROUNDS]
    assert [pair for pair in [*pairs, ("on-accent", "accent")] if contrast(*pair) < 4.5] == []
    assert min(contrast("field-border", ground) for ground in ("paper", "panel")) >= 3
