"""What Korean needs beyond its catalogues."""

import re
from collections.abc import Iterator

HANGUL = re.compile("[가-힣]+")
# These particles change with the sound before them, which a computed number can change.
_VARYING_PARTICLE = re.compile(
    r"\{glue:\w+\}`[^`]+`(?:[은는을를과와가]|이(?![다며고었므지상하내])|으?로|였)"
)
#: Wordings that the style guide rules out wherever they stand.
_RULED_OUT = re.compile(
    r"기각 옵션|정답률|[을를] 답한다|사이의 (KL )?발산|값을 매[기긴길겨]"
    r"|(\d|\$|S)[ -]?겹(?![치쳐친칠침])"
)


def faults(prose: str, translation: str) -> Iterator[str]:
    """Yield what is wrong with a translation, given the plain words of its source."""
    if match := _VARYING_PARTICLE.search(translation):
        yield f"a particle depends on a computed number: {match[0]}"
    if match := _RULED_OUT.search(re.sub("`[^`]*`", "", translation)):
        yield f"the style guide rules out {match[0]!r}"
    unbolded = re.sub(r"`[^`]*`|\$[^$]*\$|\*\*", "", translation)
    if any(map(HANGUL.search, unbolded.split("*")[1::2])):
        yield "its emphasis must be bold, since Korean type has no italics"
    if len(re.findall(r"\b[a-z]{2,}\b", prose)) > 2 and not HANGUL.search(translation):
        yield "it is not in Korean"
