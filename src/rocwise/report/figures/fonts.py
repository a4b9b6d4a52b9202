"""The fonts that ship with rocwise, so that no glyph depends on the machine."""

from functools import cache
from pathlib import Path

import pylopdf_fonts_ko
import pylopdf_fonts_zh_cn


def east_asian_fonts(lang: str, *, serif: bool = False) -> dict[str, Path]:
    """Each family with its file. The language's own comes first: the two draw some signs apart."""
    if serif:
        fonts = {
            "Noto Serif SC": pylopdf_fonts_zh_cn.serif_path(),
            "Noto Serif KR": pylopdf_fonts_ko.serif_path(),
        }
    else:
        fonts = {
            "Noto Sans SC": pylopdf_fonts_zh_cn.sans_path(),
            "Noto Sans KR": pylopdf_fonts_ko.sans_path(),
        }
    return dict(reversed(fonts.items())) if lang == "ko" else fonts


def last_resort_font() -> Path:
    """matplotlib's DejaVu Sans, for rarer signs and for Arabic and Hebrew names."""
    from matplotlib import get_data_path

    return Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


@cache
def fallback_families(lang: str) -> list[str]:
    """Registered with matplotlib. They lack ğ, ı and ş, so a Latin font must go before them."""
    from matplotlib.font_manager import fontManager

    for path in (fonts := east_asian_fonts(lang)).values():
        fontManager.addfont(path)
    return list(fonts)
