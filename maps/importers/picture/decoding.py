"""Decodes a picture, or a PDF's first page, at a workable size and the right way up."""

import math
import re
import struct
import warnings
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image

from maps.importers.drawing import Unreadable
from maps.importers.unsupported import raw_photo
from phrases import phrase

MAX_PIXELS = 52_000_000
"""Enough for the cameras that are sold as having 50 megapixels, which have a few more."""
WORKING_SIDE = 1200
"""Every picture is brought to this longer side, so that lengths in pixels mean the same in all."""
MOST_OBLONG = 20
UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
DAMAGE = (
    *(OSError, SyntaxError, ValueError, EOFError, LookupError, TypeError, struct.error),
    *(ArithmeticError, RuntimeError),
)
"""Pillow has no one exception for a damaged file."""

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "WEBP": rb"RIFF.{4}WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM(.{4}\0{4}|.{13}\0{3})",
    "PDF": rb"(\xef\xbb\xbf)?\s*%PDF-",
}
_STRIP_PIXELS = 2_000_000
_WHITE = (255, 255, 255)
_BACKDROPS = (_WHITE, (0, 0, 0), (0, 160, 60))
"""In order of preference. The green is for a picture with much of both white and black."""
_LEAST_CONTRAST, _MOST_HIDDEN = 80, 0.25
"""A colour nearer to the backdrop than this is hidden by it, as so much of a picture may be."""


def is_picture(content: bytes) -> bool:
    """Whether the file begins as one of the formats that are decoded here."""
    return _format(content) is not None


def colours(content: bytes, size: int) -> Image.Image:
    """The picture upright in RGB, with its longer side at most `size`. Raises Unreadable.

    A small picture is not enlarged. What is transparent shows a backdrop that contrasts with the
    rest, since a track may be drawn in white as well as in black.
    """
    image = _read(content, size)
    return _over(image, _backdrop(image)) if image.mode == "RGBA" else image


def read_greys(content: bytes) -> Image.Image:
    """The picture upright on white paper, with WORKING_SIDE as its longer side."""
    image = _read(content, WORKING_SIDE)
    greys = (_over(image, _WHITE) if image.mode == "RGBA" else image).convert("L")
    return greys.resize(_fitted(greys.size, WORKING_SIDE), Image.Resampling.BICUBIC)


def _format(content: bytes) -> str | None:
    opening = content[:100]
    found = (name for name, mark in _SIGNATURES.items() if re.match(mark, opening, re.DOTALL))
    return next(found, None)


def _read(content: bytes, side: int) -> Image.Image:
    """The picture in RGB, or in RGBA if it may have transparent parts."""
    name = _format(content)
    if name is None:
        raise _damaged()
    if name == "PDF":
        return _first_page(content, side)
    try:
        # Pillow warns of damaged metadata and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            return _decode(content, name, side)
    except Image.DecompressionBombError:
        raise _too_large() from None
    except DAMAGE:
        raise _damaged() from None


def _decode(content: bytes, name: str, side: int) -> Image.Image:
    with Image.open(BytesIO(content), formats=[name]) as image:
        if name == "TIFF" and _is_raw(image):
            raise raw_photo()
        if image.width * image.height > MAX_PIXELS:
            raise _too_large()
        _refuse_a_strip(image.size)
        size = _fitted(image.size, min(side, max(image.size)))
        image.draft(None, size)
        image.load()
        small = _shrunk(_in_eight_bits(image), size)
        turn = _turn(image)
    return small if turn is None else small.transpose(turn)


def _first_page(content: bytes, side: int) -> Image.Image:
    # Imported late, so that a server that reads no PDF does not hold the library in memory.
    import pypdfium2 as pdfium  # noqa: PLC0415

    try:
        with pdfium.PdfDocument(content) as document:
            page = document[0]
            scans = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])
            if any(math.prod(scan.get_px_size()) > MAX_PIXELS for scan in scans):
                raise _too_large()
            _refuse_a_strip(page.get_size())
            # The library rounds sizes up.
            scale = (min(side, math.isqrt(MAX_PIXELS)) - 0.01) / max(page.get_size())
            image: Image.Image = page.render(scale=scale).to_pil().convert("RGB")
            return image
    except (pdfium.PdfiumError, *DAMAGE) as fault:
        # The library's code alone will not do, as it can be left over from an earlier file.
        locked = getattr(fault, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD
        if locked and b"/Encrypt" in content:
            message = phrase("The PDF needs a password. Save a copy without one.")
            raise Unreadable("locked_pdf", message) from None
        message = phrase("The PDF is damaged or cut short. Save it again, or scan it as a JPEG.")
        raise Unreadable("broken_picture", message) from None


def _is_raw(image: Image.Image) -> bool:
    """Whether a TIFF is a camera's raw file, of which Pillow would read only the thumbnail."""
    tags = image.getexif()
    return tags.get(ExifTags.Base.NewSubfileType) == 1 and ExifTags.Base.SubIFDs in tags


def _fitted(size: tuple[int, int], side: int) -> tuple[int, int]:
    width, height = (max(1, round(each * side / max(size))) for each in size)
    return width, height


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Scales deep greys, which Pillow would clip, and keeps their transparency."""
    if not image.mode.startswith(("I", "F")):
        return image
    levels = np.asarray(image)
    brightest = float(np.fmax.reduce(levels, axis=None))
    # Files do not say how much of their range they use: scanners put 12 bits into 16.
    white = next((top for top in (1, 255, 4095, 65535) if brightest <= top), brightest)
    greys = np.empty(levels.shape, np.uint8)
    with np.errstate(invalid="ignore"):
        for row, deep in zip(greys, levels, strict=True):
            row[:] = np.clip(deep * (255 / white) + 0.5, 0, 255)
    if image.format == "TIFF" and image.getexif().get(ExifTags.Base.PhotometricInterpretation) == 0:
        greys = ~greys
    plain = Image.fromarray(greys)
    if "transparency" in image.info:
        plain.putalpha(Image.fromarray(levels != image.info["transparency"]))
    return plain


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Converts and reduces a strip at a time, so that no second copy of the whole is made."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    factor = max(1, max(image.size) // (2 * max(size)))
    rows = factor * max(1, _STRIP_PIXELS // (factor * image.width))
    reduced = Image.new(mode, (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced.resize(size, Image.Resampling.BICUBIC)


def _turn(image: Image.Image) -> Image.Transpose | None:
    """How to turn the picture upright, by its metadata. None if that is missing or damaged."""
    try:
        return UPRIGHT.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except DAMAGE:
        return None


def _backdrop(image: Image.Image) -> tuple[int, int, int]:
    """The first backdrop that hides little of what is drawn, or else the one that hides least."""
    pixels = np.asarray(image).reshape(-1, 4)
    drawn = pixels[pixels[:, 3] > 0]
    drawn = drawn[:: 1 + len(drawn) // 100_000].astype(float)

    def hidden(backdrop: tuple[int, int, int]) -> float:
        alike = np.linalg.norm(drawn[:, :3] - backdrop, axis=1) < _LEAST_CONTRAST
        return max(_MOST_HIDDEN, float(drawn[alike, 3].sum() / max(1, drawn[:, 3].sum())))

    return min(_BACKDROPS, key=hidden)


def _over(image: Image.Image, backdrop: tuple[int, int, int]) -> Image.Image:
    whole = Image.new("RGB", image.size, backdrop)
    whole.paste(image, mask=image)
    return whole


def _refuse_a_strip(size: tuple[float, float]) -> None:
    if max(size) > MOST_OBLONG * min(size):
        message = phrase("The picture is only a thin strip. Use one that shows the whole drawing.")
        raise Unreadable("thin_picture", message)


def _too_large() -> Unreadable:
    message = phrase(
        "The picture is over {most} megapixels. Save a smaller copy.", most=MAX_PIXELS // 10**6
    )
    return Unreadable("too_large", message)


def _damaged() -> Unreadable:
    message = phrase("The picture is damaged or cut short. Save it again as a PNG or a JPEG.")
    return Unreadable("broken_picture", message)
