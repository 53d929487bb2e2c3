"""Form fields that several pages use."""

import re
from typing import Any

from django import forms


class LineField(forms.CharField):
    """One line of text. Control characters, which come with pasted text, become spaces."""

    def to_python(self, value: Any) -> str:
        return re.sub(
            r"[\s\x00-\x1f\x7f-\x9f\ufffe\uffff]+", " ", super().to_python(value) or ""
        ).strip()
