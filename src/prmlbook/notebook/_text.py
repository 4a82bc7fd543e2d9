"""Rules for the short strings in figures, tables and sentences."""

import re

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
MATHS = re.compile(r"\$([^$]+)\$")


def has_words(text: str) -> bool:
    """Tell whether there is anything to translate outside the maths."""
    return bool(re.search("[A-Za-z]{2}", MATHS.sub(" ", text)))


def typeset(text: str) -> str:
    """Give a formatted number a true minus sign and a power of ten.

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
