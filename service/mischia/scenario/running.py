"""Playing files one after another, and saying how each went."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from .. import files
from ..errors import Cause, explain, printable
from ..files import FileError
from ..words import Language
from .account import Account
from .exports import is_export
from .model import MAX_BYTES, Source
from .parsing import parse
from .playback import PlainResolve, StepError, play, set_up, typed
from .replay import is_request, replay

HELD, FAILED, UNREADABLE = range(3)
_SUFFIXES = (".yaml", ".yml", ".json")


@dataclass(frozen=True, slots=True)
class Runner:
    resolve: PlainResolve
    language: Language = "en"
    quiet: bool = False

    def run(self, paths: Iterable[Path]) -> int:
        """Play every file, even after one fails. Returns the worst outcome, which is the exit status."""
        outcomes = [outcome for path in paths for outcome in self._path(path)]
        if len(outcomes) > 1:
            held, failed, unreadable = map(outcomes.count, (HELD, FAILED, UNREADABLE))
            print(f"{held} passed, {failed} failed, {unreadable} could not be read")
        return max(outcomes)

    def _path(self, path: Path) -> Iterator[int]:
        try:
            for file in files.walk(path, _SUFFIXES):
                yield from self._file(file)
        except FileError as error:
            yield self._complain(error)

    def _file(self, file: str) -> Iterator[int]:
        try:
            for document in files.documents(file, files.read(file, MAX_BYTES), keep_going=True):
                yield self._document(Source(file, document), Path(file).parent)
        except FileError as error:
            yield self._complain(error)

    def _document(self, source: Source, folder: Path) -> int:
        try:
            if source.document.error:
                raise source.document.error
            for line in self._lines(source, folder):
                if not self.quiet:
                    print(printable(line))
        except FileError as error:
            return self._complain(error)
        except StepError as failure:
            return self._complain(source.error(failure.place, failure.cause), FAILED)
        return HELD

    def _lines(self, source: Source, folder: Path) -> Iterator[str]:
        account = Account(self.language)
        if is_request(source.document.value):
            yield source.name
            yield from replay(source, self.resolve, account)
            return
        if is_export(source.document):
            raise FileError(source.name, "", Cause("export_not_scenario"))
        scenario = parse(source, folder)
        yield f"{source.name}: {scenario.title}".removesuffix(": ")
        fight = set_up(scenario, typed(self.resolve))
        for number, result in enumerate(play(scenario, fight)):
            account.creatures |= {id: creature.name for id, creature in fight.table.creatures.items()}
            yield from account.step(number, result)
        checked = sum(len(step.expect) for step in scenario.steps)
        yield f"ok: {_count(len(scenario.steps), 'step')}, {_count(checked, 'expectation')} met"

    def _complain(self, error: FileError, outcome: int = UNREADABLE) -> int:
        sys.stdout.flush()  # So that the error follows the account where both go to one place.
        label = "FAILED" if outcome == FAILED else "error"
        print(f"{label}: {explain(error.message, self.language)}", file=sys.stderr)
        return outcome


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
