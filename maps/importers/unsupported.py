"""Names the formats that people try and that are not read, with what to save instead."""

import re

from maps.importers.drawing import Unreadable
from phrases import phrase, sentences

AS_PICTURE = phrase("Save it as a PNG or a JPEG.")
AS_DRAWING = phrase("Export it as an SVG or a PNG.")
AS_GEOJSON = phrase("Convert it to GeoJSON.")
AS_GPX = phrase("Export it as GPX.")
UNPACK = phrase("Unpack it, and choose the file inside.")

_SIGNATURES = [
    (rb".{4}ftypavi[fs]", phrase("an AVIF picture"), AS_PICTURE),
    (rb".{4}ftyp(hei|hev|mif1|msf1)", phrase("a HEIC photo"), AS_PICTURE),
    (rb"\0.{3}ftyp", phrase("a video"), phrase("Take a photo instead, as a JPEG.")),
    (rb"\xff\x0a|\0{3}\x0cJXL ", phrase("a JPEG XL picture"), AS_PICTURE),
    (rb"\0{3}\x0cjP  ", phrase("a JPEG 2000 picture"), AS_PICTURE),
    (rb"8BPS\0", phrase("a Photoshop picture"), AS_PICTURE),
    (rb"gimp xcf", phrase("a GIMP picture"), AS_PICTURE),
    (rb"%!PS|\xc5\xd0\xd3\xc6", phrase("a PostScript or EPS drawing"), AS_DRAWING),
    (rb"[\x0c\x0e].{7}\.FIT", phrase("a FIT recording"), AS_GPX),
    (rb"fig-kiwi", phrase("a Figma document"), AS_DRAWING),
    (rb"AC10\d\d\0|\s*0\s+SECTION\s", phrase("a CAD drawing"), AS_DRAWING),
    (rb"\xd0\xcf\x11\xe0", phrase("an Office document"), AS_DRAWING),
    (rb"\{\\rtf", phrase("rich text (RTF)"), phrase("Save it as plain text.")),
    (
        rb"PK\x03\x04|PK\x05\x06",
        phrase("a ZIP archive or an Office document"),
        sentences(UNPACK, AS_DRAWING),
    ),
    (
        rb"\x1f\x8b",
        phrase("compressed (gzip or SVGZ)"),
        phrase("Unpack it, or save it as a plain SVG."),
    ),
    (rb"Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY", phrase("an archive"), UNPACK),
]
_XML_ROOTS = {
    "html": (phrase("a web page"), phrase("Download the drawing itself, as an SVG or a PNG.")),
    "gpx": (phrase("an unusual form of GPX"), phrase("Export it again, as GPX 1.1.")),
    "kml": (phrase("a KML map"), AS_GEOJSON),
    "trainingcenterdatabase": (phrase("a TCX recording"), AS_GPX),
    "osm": (phrase("OpenStreetMap data"), AS_GEOJSON),
    "mxfile": (phrase("a draw.io diagram"), AS_DRAWING),
}
_JSON_TYPES = {
    "excalidraw": (phrase("an Excalidraw scene"), AS_DRAWING),
    "topology": (phrase("TopoJSON"), AS_GEOJSON),
}


def unsupported(name: str, advice: str) -> Unreadable:
    cause = phrase("This file is {format}, which cannot be read.", format=name)
    return Unreadable("unsupported_format", sentences(cause, advice))


def raw_photo() -> Unreadable:
    return unsupported(phrase("a camera's raw photo"), AS_PICTURE)


def unknown_format() -> Unreadable:
    return Unreadable(
        "unknown_format",
        phrase(
            "This kind of file cannot be read. "
            "Choose a picture, a PDF, an SVG, GeoJSON, GPX, a text grid or a map's JSON."
        ),
    )


def refuse_by_signature(content: bytes) -> None:
    for signature, name, advice in _SIGNATURES:
        if re.match(signature, content[:100], re.DOTALL):
            raise unsupported(name, advice)


def refuse_by_xml_root(name: str) -> None:
    if name.lower() in _XML_ROOTS:
        raise unsupported(*_XML_ROOTS[name.lower()])


def refuse_by_json_type(name: str) -> None:
    if name.lower() in _JSON_TYPES:
        raise unsupported(*_JSON_TYPES[name.lower()])
