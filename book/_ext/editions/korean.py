"""What Korean needs beyond its catalogues."""

import re
from collections.abc import Iterator
from itertools import pairwise

from docutils import nodes
from sphinx.environment import BuildEnvironment

from _ext.content.maths import is_long
from _ext.trees import rewrite_text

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


def _joined(siblings: list[nodes.Node]) -> Iterator[nodes.Node]:
    taken = 0
    for node, after in pairwise([*siblings, nodes.Text("")]):
        short = isinstance(node, nodes.math) and not is_long(node)
        particle = short and isinstance(after, nodes.Text) and HANGUL.match(after)
        if particle:
            yield nodes.inline(
                "", "", node, nodes.Text(particle[0]), classes=["joined"]
            )
        else:
            yield nodes.Text(str(node)[taken:]) if taken else node
        taken = particle.end() if particle else 0


def join_particles(env: BuildEnvironment, doctree: nodes.document) -> None:
    """Keep a particle on the line of the short formula that it follows."""
    if env.config.language == "ko":
        rewrite_text(doctree, _joined)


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
