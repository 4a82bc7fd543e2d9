"""Rules for the short strings in figures, tables and sentences."""

import re

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_MATHS = re.compile(r"\$([^$]+)\$")


def split_maths(text: str) -> list[str]:
    """Return the plain parts of a label and the TeX between them, in turn.

    Examples
    --------
    >>> from prmlbook.notebook.embed import split_maths
    >>> split_maths("Degree $M$")
    ['Degree ', 'M', '']
    """
    return _MATHS.split(text)


def has_words(text: str) -> bool:
    """Tell whether there is anything to translate outside the maths.

    Examples
    --------
    >>> from prmlbook.notebook.embed import has_words
    >>> has_words("Degree $M$"), has_words("$abc$")
    (True, False)
    """
    return bool(re.search("[A-Za-z]{2}", _MATHS.sub(" ", text)))


def typeset(text: str) -> str:
    """Give a formatted number a true minus sign and a power of ten.

    Examples
    --------
    >>> from prmlbook.notebook.embed import typeset
    >>> typeset("-1.5e-07"), typeset("1e+03"), typeset("-0.00"), typeset("3-fold")
    ('−1.5 × 10⁻⁷', '10³', '0.00', '3-fold')
    """
    match = re.fullmatch(r"(-?)([\d,.]+%?)(?:e([-+]\d+))?", text)
    if not match:
        return text
    sign, digits, exponent = match.groups()
    sign = "−" if sign and re.search("[1-9]", digits) else ""
    if exponent is None or int(exponent) == 0:
        return sign + digits
    power = "10" + str(int(exponent)).translate(_SUPERSCRIPT)
    return sign + (power if digits == "1" else f"{digits} × {power}")
