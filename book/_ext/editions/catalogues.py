"""List what is wrong with the Korean catalogues: ``python -m tools.catalogues``."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[1]
TEMPLATES = ROOT / "_build/messages"
KOREAN = ROOT / "book/_locale/ko/LC_MESSAGES"

_NUMBER = r"(1(?:\.\d+){1,2})"
#: What a translation must carry over unchanged. Mentions have a form in each language.
KEPT = {
    "maths": r"\$([^$]+)\$",
    "glue keys": r"\{glue:\w+\}`([^`]+)`",
    "citations": r"\{cite\S*\}`([^`]+)`",
    "code": r"(?:\{[\w:]+\}`[^`]+`)|`([^`]+)`",
    "links": r"\]\(([^)]+)\)",
    "placeholders": r"\$[^$]+\$|(\{\w+\}(?!`)|%\(\w+\)s)",
    "equation references": rf"\({_NUMBER}\)",
    "figure references": rf"(?:Figure|그림) {_NUMBER}",
    "table references": rf"(?:Table|표) {_NUMBER}",
    "exercise references": rf"(?:Exercise|연습문제) {_NUMBER}",
    "section references": rf"Section {_NUMBER}|(?<![\d.]){_NUMBER}절",
}
# These particles change with the sound before them, which a computed number can change.
_PARTICLE = (
    r"\{glue:\w+\}`[^`]+`(?:[은는을를과와가]|이(?![다며고었므지상하내])|으?로|였)"
)


def _kept(pattern: str, text: str) -> Counter[str]:
    found = ("".join(filter(None, m.groups())) for m in re.finditer(pattern, text))
    return Counter(filter(None, found))


def differences(english: str, korean: str) -> Iterator[str]:
    """Yield each way in which a translation does not match its source."""
    for name, pattern in KEPT.items():
        ours, theirs = _kept(pattern, english), _kept(pattern, korean)
        # Korean may repeat or merge a symbol, but must use the same ones.
        if ours.keys() != theirs.keys():
            yield f"its {name} differ: {sorted(ours.keys() ^ theirs.keys())}"
    if match := re.search(_PARTICLE, korean):
        yield f"a particle depends on a computed number: {match[0]}"
    prose = re.sub("|".join(KEPT.values()), "", english)
    if len(re.findall(r"\b[a-z]{2,}\b", prose)) > 2 and not re.search(
        "[가-힣]", korean
    ):
        yield "it is not in Korean"


def _read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog()
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def problems(templates: Path = TEMPLATES, korean: Path = KOREAN) -> Iterator[str]:
    """Yield a line for each entry that is missing, fuzzy, outdated or mismatched."""
    names = {p.relative_to(templates).with_suffix("") for p in templates.rglob("*.pot")}
    names |= {p.relative_to(korean).with_suffix("") for p in korean.rglob("*.po")}
    for name in sorted(names):
        source, target = _read(templates / f"{name}.pot"), _read(korean / f"{name}.po")
        for english in dict.fromkeys(str(m.id) for m in (*source, *target) if m.id):
            entry = target.get(english)
            if english not in source:
                faults = ["outdated: the English has changed or gone"]
            elif entry is None or not str(entry.string).strip():
                faults = ["missing"]
            elif entry.fuzzy:
                faults = ["fuzzy"]
            else:
                faults = list(differences(english, str(entry.string)))
            yield from (f"{name}.po: {english[:70]!r}: {fault}" for fault in faults)


if __name__ == "__main__":
    print("\n".join(problems()) or "The Korean catalogues are complete.")
