"""Levels, languages and yes or no, as people write them."""

import re
import unicodedata
from functools import cache

from recommender.records import Level
from recommender.sources.cleaning.text import InvalidValue, Unreadable, as_text, shown, split_list

# Starts of words, in lower case and without accents.
LEVEL_WORDS = {
    Level.BEGINNER: r"beginn|intro|basi[ck]|novice|elementa|foundation|fundamental|entry|starter|easy"
    r"|principiante|inicia|debutant|anfanger|einsteiger|начальн|初[级級]|入[门門]|简单",
    Level.INTERMEDIATE: r"intermedi|medium|moderate|mittel|средн|中[级級]",
    Level.ADVANCED: r"advanced|expert|espert|hard|avan[zc]|fortgeschritten|продвинут|高[级級]|上級|专业级",
    Level.ALL: r"all\b|alle\b|any\b|mixed|todos\b|tous\b|tutti\b|所有",
}
YES = {"1", "true", "t", "yes", "y", "on", "x", "active", "published", "visible", "available", "live", "show"}
YES |= {"open", "public", "wahr", "ja", "vrai", "oui", "verdadero", "si", "sim", "是"}
NO = {"0", "false", "f", "no", "n", "off", "inactive", "unpublished", "hidden", "draft", "deleted", "hide"}
NO |= {
    "archived",
    "retired",
    "completed",
    "closed",
    "private",
    "falsch",
    "nein",
    "faux",
    "non",
    "falso",
    "否",
}
# Languages are known by their names in these languages, and by their own.
NAMING_LANGUAGES = ("zh", "es", "fr", "de", "pt", "en")


def folded(value: object) -> str:
    """Lower case without accents."""
    letters = unicodedata.normalize("NFKD", as_text(value).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def to_level(value: object) -> str:
    text = folded(value)
    levels = [level for level, words in LEVEL_WORDS.items() if re.search(f"(?<![a-z])(?:{words})", text)]
    if not levels:
        raise Unreadable("is not a known level (beginner, intermediate, advanced or all)")
    # A range such as "Beginner to intermediate" can be started at its lowest level.
    return Level.ALL.value if {Level.BEGINNER, Level.ADVANCED} <= set(levels) else levels[0].value


def to_boolean(value: object) -> bool:
    word = folded(value).removesuffix(".0")
    if word not in YES and word not in NO:
        raise InvalidValue(f"{shown(value)} is neither yes nor no")
    return word in YES


def to_language(value: object) -> str:
    """The ISO 639 code for a code, a locale or a name. Of several languages, the first counts."""
    first = folded(next(iter(split_list(value, "|,;/，、")), ""))
    name = first.partition("(")[0].strip()
    words = re.split(r"[\s_-]+", name)
    if re.fullmatch("[a-z]{2}", words[0]) and not name.startswith(f"{words[0]} "):
        return words[0]  # the usual case, which spares loading the names
    candidates = [name, *(word for word in words if len(word) > 3), re.split("[_-]", name)[0]]
    for names in (common_names, native_names):
        for candidate in candidates:
            if code := names().get(candidate):
                return code
    raise Unreadable("is not a known language")


@cache
def common_names() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    aliases = {alias: code.partition("_")[0] for alias, code in get_global("language_aliases").items()}
    names = {}
    for naming_language in NAMING_LANGUAGES:
        for locale, name in Locale(naming_language).languages.items():
            code = locale.partition("_")[0]
            names[code] = names[folded(name)] = code
    return aliases | names | {"mandarin": "zh", "farsi": "fa"}


@cache
def native_names() -> dict[str, str]:
    from babel import Locale, localedata
    from django.conf.locale import LANG_INFO

    codes = {code for code in LANG_INFO if localedata.exists(code) and code.isalpha()}
    return {folded(Locale(code).language_name): code for code in sorted(codes)}
