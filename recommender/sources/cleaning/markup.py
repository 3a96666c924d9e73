"""HTML reduced to text, without harm to text that only looks like it."""

import html
import re
from html.parser import HTMLParser

BLOCKS = re.compile(r"br|hr|p|div|h[1-6]|[uod]l|li|d[dt]|t[rdh]|table|pre|blockquote|section|article|figure")
HIDDEN = {"script", "style", "head", "template"}
# Tags that real pages leave unclosed. Any other is markup only if the text also closes it.
UNCLOSED = {"br", "hr", "p", "li", "img", "meta", "link", "input", "source", "col", "wbr", "td", "tr"}
SURE_SIGN = re.compile(r"</[a-z][\w:-]*\s*>|<br\s*/?>|<img\s|\A<(p|ul|ol)>", re.IGNORECASE)
END_TAG = re.compile(r"</([a-z][\w:-]*)\s*>")
ANGLE = re.compile(r"<(?:/?([a-z][\w:-]*)(?=(?:[\s/][^<>]*)?>)|(!--|!doctype\s))?", re.IGNORECASE)
ENTITY = re.compile(r"&#?\w{1,30};")


class TextCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden_by = ""

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in HIDDEN and not self.hidden_by:
            self.hidden_by = tag
        self.break_line(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self.hidden_by:
            self.hidden_by = ""
        self.break_line(tag)

    def handle_data(self, data: str) -> None:
        if not self.hidden_by:
            self.parts.append(data)

    def break_line(self, tag: str) -> None:
        if BLOCKS.fullmatch(tag):
            self.parts.append("\n")


def plain_text(text: str) -> str:
    if SURE_SIGN.search(text):
        collector = TextCollector()
        collector.feed(escape_stray_marks(text))
        collector.close()
        text = "".join(collector.parts)
    else:
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


def escape_stray_marks(text: str) -> str:
    """Escape each "<" and "&" that starts no markup, as in "List<String>" or "Q&notes"."""
    text = re.sub(r"&(?!#?\w{1,30};)", "&amp;", text)
    tags = UNCLOSED.union(END_TAG.findall(text.lower()))
    last_comment_end = text.rfind("-->")

    def escape(angle: re.Match[str]) -> str:
        tag, declaration = angle.groups("")
        is_declaration = angle.end() <= last_comment_end if declaration == "!--" else bool(declaration)
        return angle[0] if is_declaration or tag.lower() in tags else f"&lt;{angle[0][1:]}"

    return ANGLE.sub(escape, text)
