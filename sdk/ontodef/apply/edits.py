"""Changes to a file's text that take up whole lines wherever its layout allows, and their diff."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

_CONTEXT_LINES = 3
_LINE_END = re.compile(r"\r\n?|\n")
_LINES = re.compile(r"[^\n]*\n|[^\n]+")
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*|<!--(?:(?!-->)[^\r\n])*-->[ \t]*)?(?:\r\n?|\n)")
_INDENT = re.compile(r"[ \t]*")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Layout:
    """A file's text. Methods take `lines` without their ends, and end them as the line at that place is ended."""

    def __init__(self, text: str) -> None:
        self.text = text
        # The same offsets, for scanners that know neither a byte order mark nor a carriage return on its own.
        self.plain = re.sub(r"\r(?!\n)", "\n", re.sub(r"\A\ufeff", " ", text))
        first = _LINE_END.search(text)
        self._first_line_end = first[0] if first else "\n"

    def line_start(self, offset: int) -> int:
        return self.plain.rfind("\n", 0, offset) + 1

    def indent(self, offset: int) -> str:
        """That of the line which `offset` is in."""
        match = _INDENT.match(self.text, self.line_start(offset))
        return match[0] if match else ""

    def opens_line(self, offset: int) -> bool:
        return self.line_start(offset) + len(self.indent(offset)) == offset

    def before(self, offset: int, lines: Sequence[str]) -> Edit:
        if self.opens_line(offset):
            offset = self.line_start(offset)
        return Edit(offset, offset, self._joined(offset, [*lines, ""]))

    def after(self, offset: int, lines: Sequence[str]) -> Edit:
        if rest := _REST_OF_LINE.match(self.text, offset):
            return Edit(rest.end(), rest.end(), self._joined(offset, [*lines, ""]))
        return Edit(offset, offset, self._joined(offset, ["", *lines]))

    def instead(self, start: int, end: int, lines: Sequence[str]) -> Edit:
        """With no `lines`, the lines that held nothing else go too."""
        if self.opens_line(start) and not lines and (rest := _REST_OF_LINE.match(self.text, end)):
            return Edit(self.line_start(start), end if rest[0].strip() else rest.end(), "")
        return Edit(start, end, self._joined(end, lines).lstrip())

    def _joined(self, offset: int, lines: Sequence[str]) -> str:
        near = _LINE_END.search(self.text, offset, offset + 10_000)
        return (near[0] if near else self._first_line_end).join(lines)


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """Additions at one place keep the order that they were made in. One that several classes need is made once."""
    return sorted(dict.fromkeys(edits), key=lambda edit: (edit.start, edit.end))


def splice(text: str, edits: Sequence[Edit], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` with the edits, which are in order."""
    pieces: list[str] = []
    for edit in edits:
        pieces += (text[start : edit.start], edit.text)
        start = edit.end
    return "".join([*pieces, text[start:end]])


def unified_diff(text: str, edits: Sequence[Edit]) -> Iterator[str]:
    """The hunks' lines. They come from the edits, since difflib takes minutes on a large ontology."""
    old_line = new_line = 1
    done = 0
    for start, end, inside in _stretches(text, edits, _CONTEXT_LINES):
        marked, position = [], start
        for first, last, together in _stretches(text, inside, 0):
            marked += _marked(" ", text[position:first]) + _marked("-", text[first:last])
            marked += _marked("+", splice(text, together, first, last))
            position = last
        marked += _marked(" ", text[position:end])
        passed = text.count("\n", done, start)
        old_count, new_count = (sum(line[0] in marks for line in marked) for marks in (" -", " +"))
        yield f"@@ -{old_line + passed},{old_count} +{new_line + passed},{new_count} @@\n"
        yield from marked
        old_line, new_line, done = old_line + passed + old_count, new_line + passed + new_count, end


def _marked(mark: str, text: str) -> list[str]:
    lines = _LINES.findall(text)
    return [mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n") for line in lines]


def _stretches(text: str, edits: Sequence[Edit], margin: int) -> list[tuple[int, int, list[Edit]]]:
    """The runs of whole lines that the edits touch, with `margin` more lines on each side."""
    found: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        start, end = text.rfind("\n", 0, edit.start) + 1, edit.end
        for _ in range(margin):
            start = text.rfind("\n", 0, max(start - 1, 0)) + 1
        for _ in range(margin + (text[end - 1 : end] not in ("", "\n"))):
            end = text.find("\n", end) + 1 or len(text)
        together = [edit]
        if found and start <= found[-1][1]:
            start, _, together = found.pop()
            together.append(edit)
        found.append((start, end, together))
    return found
