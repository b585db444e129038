"""The little LaTeX that turns up in references, as plain text."""

import re
import tomllib
import unicodedata
from pathlib import Path

_TABLES: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_STYLES = re.compile(r"(?:text|math)?(?:it|bf|sc|tt|rm|sf|sl|su(?:per|b)script)|emph|em|text|url|mbox|ensuremath")
_MARKUP = re.compile(
    r"\\(?P<accent>[`'^~=.\"]|[urHvdck](?=[\s{]))\s?\{?(?P<letter>\\[ij]\b\s?|[A-Za-z])"
    r"|\\(?P<command>[A-Za-z]+)(?P<space>\s?)|\\(?P<escaped>[^A-Za-z])|[{}]|---?|``|''|(?<=[\w.])~(?=[A-Za-z])"
)
_MATH = re.compile(r"(?<!\\)\$([\\_^<>][^$]{0,60}|[^$\s\d][^$\s]{0,30})(?<!\\)\$")
_PLAIN = {"{": "", "}": "", "--": "–", "---": "—", "``": "“", "''": "”", "~": " ", "-": "", "\\": " ", ",": " "}


def plain_text(latex: str) -> str:
    """Commands that are not known stay as they are."""
    return _MARKUP.sub(_replace, _MATH.sub(r"\1", latex) if "$" in latex else latex)


def _replace(match: re.Match[str]) -> str:
    if match["accent"]:
        return unicodedata.normalize("NFC", match["letter"].strip("\\ \n") + _TABLES["accents"][match["accent"]])
    if escaped := match["escaped"]:
        return escaped if escaped in "{}~" else _PLAIN.get(escaped, escaped)
    if not (command := match["command"]):
        return _PLAIN.get(match[0], match[0])
    if _STYLES.fullmatch(command):
        return ""
    name = command.removeprefix("text")
    if symbol := _TABLES["symbols"].get(name):
        return symbol + ("" if symbol.isalpha() else match["space"])
    try:
        return unicodedata.lookup(f"GREEK {'CAPITAL' if name[0].isupper() else 'SMALL'} LETTER {name}") + match["space"]
    except KeyError:
        return match[0]
