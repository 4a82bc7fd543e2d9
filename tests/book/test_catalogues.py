"""The check of a translation catches each kind of fault, and names the entry."""

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from tools.catalogues import problems

ENGLISH = "By (1.2) and Figure 1.4, the error $E$ is {glue:num}`e:.2f`, [here](a.md)."
KOREAN = "식 (1.2)와 그림 1.4에서 오차 $E$는 [여기](a.md) {glue:num}`e:.2f`이다."


def save(path, message, string="", flags=()):
    catalogue = Catalog()
    catalogue.add(message, string, flags=flags)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue)


def found(tmp_path, *entry):
    save(tmp_path / "pot/page.pot", ENGLISH)
    save(tmp_path / "po/page.po", *entry)
    return list(problems(tmp_path / "pot", tmp_path / "po"))


def test_a_sound_translation_passes(tmp_path):
    assert found(tmp_path, ENGLISH, KOREAN) == []


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ((ENGLISH, ""), "missing"),
        ((ENGLISH, KOREAN, ["fuzzy"]), "fuzzy"),
        ((ENGLISH + " Older.", KOREAN), "outdated"),
        ((ENGLISH, ENGLISH), "not in Korean"),
        ((ENGLISH, KOREAN.replace("$E$", "$F$")), "maths"),
        ((ENGLISH, KOREAN.replace("e:.2f", "e:.3f")), "glue keys"),
        ((ENGLISH, KOREAN.replace("(1.2)", "(1.3)")), "equation references"),
        ((ENGLISH, KOREAN.replace("그림", "표")), "figure references"),
        ((ENGLISH, KOREAN.replace("a.md", "b.md")), "links"),
        ((ENGLISH, KOREAN.replace("`이다", "`로 같다")), "particle"),
    ],
)
def test_a_fault_is_named(tmp_path, entry, fault):
    (line,) = [line for line in found(tmp_path, *entry) if fault in line]
    assert line.startswith("page.po: 'By (1.2) and Figure 1.4")


def test_the_korean_site_builds_alone_while_a_translation_is_pending(book):
    done = "It is {glue:num}`e:.2f`."
    cell = "from prmlbook.notebook import glue\nglue(e=0.256)"
    book.write("page", f"{done}\n\nStill pending.", cell=cell)
    catalogue = book.root / "book/_locale/ko/LC_MESSAGES/page.po"
    save(catalogue, done, "값은 {glue:num}`e:.2f`이다.")
    book.build("LANGUAGES=ko")
    assert '값은 <span class="value">0.26</span>이다.' in book.html("ko/page")
    assert "Still pending." in book.html("ko/page")
    assert not (book.root / "_build/html/page.html").exists()
