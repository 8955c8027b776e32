"""The site's colours. The build emits them as CSS variables; charts embed the light values."""

from typing import NamedTuple


class ThemeColor(NamedTuple):
    light: str
    dark: str


# Every colour except `paper`, `panel` and `grid` has a contrast ratio of at least 4.5 against
# `paper` and `panel`.
COLORS = {
    "paper": ThemeColor("#fffefb", "#151b22"),
    "panel": ThemeColor("#f5f3ec", "#1e2730"),
    "grid": ThemeColor("#dcd9cf", "#38434f"),
    "text": ThemeColor("#1c2630", "#e8ecef"),
    "muted": ThemeColor("#535f6b", "#a9b4bf"),
    "accent": ThemeColor("#0c6660", "#62d2c5"),
    "second": ThemeColor("#6b3fa8", "#c5a6f7"),
    "alert": ThemeColor("#b3261e", "#ffa49c"),
    "tp": ThemeColor("#0b5cad", "#7dbcff"),
    "fp": ThemeColor("#8f5200", "#f4b755"),
    "fn": ThemeColor("#b01c5c", "#ff95bf"),
    "tn": ThemeColor("#56616d", "#aab5c0"),
}
