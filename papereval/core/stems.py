"""English word stems, the same for screening and for asking."""

import re
import threading

from Stemmer import Stemmer

_STEMMER, _LOCK = Stemmer("english", 0), threading.Lock()  # one stemmer cannot serve two threads at once
# Each British spelling with its American form. Both sides of a comparison pass through, so a false hit is harmless.
_SPELLINGS = re.compile(r"(?<=\w{3})(?P<or>our)|(?<=\w{3}[iy])(?P<z>s)(?=e[sdr]?$|ing|ation)|(?P<e>[ao]e)(?=\w{3})")


def stem(word: str) -> str:
    """Of a word in lower case, from either side of the Atlantic."""
    american = _SPELLINGS.sub(lambda match: str(match.lastgroup), word)
    with _LOCK:
        return str(_STEMMER.stemWord(american))
