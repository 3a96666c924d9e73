"""Recognises "Part 2" and its like in titles."""

import re

from recommender.engine.arrays import key_hash

NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7, "viii": 8, "上": 1, "下": 2}
NUMERALS |= {numeral: number for number, numeral in enumerate("一二三四五六七八九", 1)}
PART = re.compile(r"(?<![\w.])(\d{1,2}|i{1,3}|iv|vi{0,3}|[上下一二三四五六七八九])(?!\.?\w)")


def episode_of(title: str) -> int:
    """A hash of the title up to its part number, plus that number. A title with none is part 1."""
    title = title.lower()
    found = next((match for match in PART.finditer(title) if match.start() > 2), None)
    stem = re.sub(
        r"\b(part|level|module|unit|volume|vol)\W*$", "", title[: found.start()] if found else title
    )
    number = (NUMERALS.get(found[1]) or int(found[1])) if found else 1
    return key_hash("".join(re.findall(r"\w+", stem)) or title) // 2 + number
