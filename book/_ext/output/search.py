"""Search that keeps PRML's numbers whole and looks inside Korean words."""

import re

from sphinx.search.en import SearchEnglish

# Korean joins particles and compounds to a word, so the index holds each run of up to
# this many syllables, and a longer query is cut into such runs.
SYLLABLES = 4
WORD = r"\d+(?:\.\d+)+|[가-힣]+|[A-Za-z0-9_À-ɏͰ-Ͽ]+"


class SearchBook(SearchEnglish):
    js_splitter_code = f"""
var splitQuery = (query) =>
  (query.normalize().match(/{WORD}/g) ?? []).flatMap((word) =>
    /^[가-힣]{{{SYLLABLES},}}/.test(word)
      ? [...word.slice({SYLLABLES - 1})].map((_, i) => word.slice(i, i + {SYLLABLES}))
      : [word]);
"""

    def split(self, input: str) -> list[str]:
        words = []
        for word in re.findall(WORD, input):
            if "가" <= word[0] <= "힣":
                starts, lengths = range(len(word)), range(1, SYLLABLES + 1)
                words += [word[i : i + n] for i in starts for n in lengths]
            else:
                words.append(word)
        return words


def for_language(language: str) -> type[SearchBook]:
    """Every edition holds English, numbers and Korean, so all search alike."""
    return type(f"Search_{language}", (SearchBook,), {"lang": language})
