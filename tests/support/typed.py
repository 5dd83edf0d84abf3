"""A typed file in the forms that editors save."""

import codecs
import re

SAVED_AS = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf_16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf_16_be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf_16_without_bom": lambda text: text.encode("utf-16-le"),
    "upper_case": lambda text: text.upper().encode(),
    "title_case": lambda text: text.title().encode(),
    "full_width": lambda text: text.replace('e"', 'ｅ"').encode(),
    "curly_quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).encode(),
}
