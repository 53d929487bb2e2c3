"""Says in plain words what is wrong with a broken XML file."""

from pyexpat import errors

from phrases import phrase

_CUT_SHORT = phrase("the file stops too soon")
_CAUSES = {
    errors.XML_ERROR_NO_ELEMENTS: _CUT_SHORT,
    errors.XML_ERROR_UNCLOSED_TOKEN: _CUT_SHORT,
    errors.XML_ERROR_UNCLOSED_CDATA_SECTION: _CUT_SHORT,
    errors.XML_ERROR_TAG_MISMATCH: phrase("a closing tag does not match the tag that is open"),
    errors.XML_ERROR_DUPLICATE_ATTRIBUTE: phrase("a tag has the same attribute twice"),
    errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: phrase("something follows the last closing tag"),
    errors.XML_ERROR_UNDEFINED_ENTITY: phrase("a name after an & is not known"),
    errors.XML_ERROR_UNBOUND_PREFIX: phrase("a name has a prefix that is not declared"),
}


def xml_cause(code: int) -> str:
    """A clause for one of Expat's error codes, which can follow a colon."""
    other = phrase("a character is out of place, such as a stray & or a quotation mark")
    return _CAUSES.get(errors.messages.get(code, ""), other)
