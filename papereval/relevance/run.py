"""One run of an assessor over the records that it has yet to score."""

import threading
from collections.abc import Callable
from contextlib import closing

from ..errors import UsageError
from .assessors.choose import LOCAL
from .assessors.reading import Assessor
from .ledger import Ledger
from .schema import Assessed
from .scores import Scoresheet


class Run:
    """Takes what it needs of the ledger when made, so that screening can go on while it runs."""

    def __init__(self, ledger: Ledger, assessor: Assessor, on_show: Scoresheet) -> None:
        if ledger.protocol is None:
            raise UsageError('The screening has no protocol. Set one: screening.protocol = Protocol(topic="...").')
        self._assessor, self._method, self._protocol = assessor, assessor.method, ledger.protocol
        self._search, self._leaders = ledger.search, ledger.leaders()
        self.sheet = on_show if on_show.method == self._method else Scoresheet(ledger, self._protocol, self._method)
        self.sheet.catch_up()
        # Duplicates are scored too, ready for a split, unless scores are paid for.
        records = self._search.records if self._method.backend in LOCAL else self._leaders
        self.wanted = [record for record in records if self.sheet[record.id].ri is None]
        self._total = len(records)

    def finish(
        self,
        show: Callable[[Scoresheet], None],
        progress: Callable[[int, int], object] | None,
        cancel: threading.Event,
    ) -> Assessed:
        """`show` is called once there are scores, so a run that fails at once leaves the earlier ones in view."""
        done = self._total - len(self.wanted)
        if done:
            show(self.sheet)
        if self.wanted and not cancel.is_set():
            with closing(self._assessor.read(self._search, self.wanted, self._protocol)) as steps:
                for step in steps:
                    if step.readings:
                        self.sheet.write(self._method, step.readings)
                        show(self.sheet)
                    done += step.advance
                    if progress:
                        progress(done, self._total)
                    if cancel.is_set():
                        break
        return self._tally()

    def _tally(self) -> Assessed:
        self.sheet.catch_up()
        tried = [self.sheet[record.id] for record in self._leaders if record.id in self.sheet.scores]
        failed, remaining = sum(score.ri is None for score in tried), len(self._leaders) - len(tried)
        return Assessed(method=self._method, scored=len(tried) - failed, failed=failed, remaining=remaining)
