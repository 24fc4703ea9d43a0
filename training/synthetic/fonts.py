"""The typefaces. On Debian they come with the packages in `PACKAGES`."""

from functools import cache, lru_cache

from PIL import ImageFont

PACKAGES = "fonts-cmu fonts-comic-neue fonts-dejavu fonts-humor-sans fonts-liberation"

SANS = ("LiberationSans-Regular.ttf", "DejaVuSans.ttf", "DejaVuSansCondensed.ttf", "cmunss.ttf")
SERIF = ("LiberationSerif-Regular.ttf", "cmunrm.ttf", "DejaVuSerif.ttf")
ITALIC = ("LiberationSerif-Italic.ttf", "cmunti.ttf")
BOLD = ("LiberationSans-Bold.ttf", "DejaVuSans-Bold.ttf", "LiberationSerif-Bold.ttf")
MONO = ("DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "cmuntt.ttf")
HAND = ("Humor-Sans.ttf", "ComicNeue-Bold.otf", "ComicNeue-Regular.otf")


@lru_cache(maxsize=512)
def load(name: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_path(name), max(size, 3), layout_engine=ImageFont.Layout.BASIC)


@cache
def _path(name: str) -> str:
    try:
        return str(ImageFont.truetype(name).path)
    except OSError as error:
        raise FileNotFoundError(f"The font {name} is missing. Install {PACKAGES}.") from error
