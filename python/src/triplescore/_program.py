"""Runs the program: once for a command, or as a process that stays to answer requests."""

import io
import itertools
import json
import os
import re
import subprocess
import tempfile
import threading
import warnings
import weakref
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

PROGRAM = str(Path(__file__).absolute().with_name("bin") / ("triplescore.exe" if os.name == "nt" else "triplescore"))

StrPath = str | os.PathLike[str]
Setting = StrPath | int | float | Sequence[StrPath] | None
Answer = dict[str, Any]

_REQUESTS_PER_WRITE = 64
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decode = json.JSONDecoder().raw_decode


class Error(Exception):
    """A refusal or a failure of the program, with its message."""


class Request(NamedTuple):
    subject: str | None
    relation: str | None
    text: str | None
    values: list[str] | None


def flags(settings: Mapping[str, Setting]) -> list[str]:
    """Spells min_count=2 as --min-count=2, and with_=["a", "b"] as --with=a --with=b."""
    return [
        f"--{name.rstrip('_').replace('_', '-')}={one}"
        for name, value in settings.items()
        if value is not None
        for one in (value if isinstance(value, list | tuple) else [value])
    ]


def run(command: str, settings: Mapping[str, Setting]) -> None:
    """Runs a command to its end. What it warns of becomes a Python warning."""
    done = subprocess.run([PROGRAM, command, "--quiet", *flags(settings)], stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        raise _failure(done.returncode, done.stderr)
    for line in done.stderr.decode(errors="replace").splitlines():
        warnings.warn(line, stacklevel=3)


def _failure(status: int, log: bytes) -> Error:
    text = log.decode(errors="replace").strip()
    if message := re.search(r"^triplescore: (.*?)(\nRun '.*)?\Z", text, re.MULTILINE | re.DOTALL):
        return Error(message[1])
    return Error(f"the triplescore process ended with status {status}\n{text[:2000]}".strip())


class _Process:
    """One run of `score -i -`. It ends with this object, or when Python does and its input closes."""

    def __init__(self, arguments: Sequence[str]) -> None:
        # A file cannot fill up as a pipe would. A process group of its own keeps Ctrl-C from an idle process.
        self.log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        command = [PROGRAM, "score", "--input=-", "--quiet", *arguments]
        self.popen = subprocess.Popen(
            command, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self.log, process_group=0
        )
        self.input = cast(io.FileIO, self.popen.stdin)
        self.output = io.BufferedReader(cast(io.FileIO, self.popen.stdout), 1 << 16)
        # Only unbuffered files are closed, since a fork may have copied a buffer's lock while it was held.
        self.end = weakref.finalize(self, _end, self.popen, os.getpid(), [self.input, self.output.raw, self.log])

    def exchange(self, requests: Sequence[Request], explain: bool) -> list[Answer]:
        if len(requests) == 1:
            self.write(requests, explain)
            return [self.read()]
        # The process stops reading while its answers go unread, so another thread has to write.
        writer = threading.Thread(target=self.write, args=(requests, explain), daemon=True)
        writer.start()
        try:
            return [self.read() for _ in requests]
        except BaseException:
            self.popen.kill()
            raise
        finally:
            writer.join()

    def write(self, requests: Iterable[Request], explain: bool) -> None:
        lines = (
            _encode({"subject": subject, "relation": relation, "text": text, "values": values, "explain": explain}) + "\n"
            for subject, relation, text, values in requests
        )
        try:
            while unsent := memoryview("".join(itertools.islice(lines, _REQUESTS_PER_WRITE)).encode()):
                while unsent:
                    unsent = unsent[self.input.write(unsent) :]
        except OSError:
            pass  # The process has ended, and read says why.
        except BaseException:
            self.popen.kill()  # Or read would wait for ever.
            raise

    def read(self) -> Answer:
        line = self.output.readline()
        if not line.endswith(b"\n"):
            status = self.popen.wait()
            self.log.seek(0)
            raise _failure(status, self.log.read())
        answer: Answer = _decode(line.decode())[0]
        return answer


def _end(popen: subprocess.Popen[bytes], owner: int, files: Iterable[IO[bytes] | io.RawIOBase]) -> None:
    # After a fork, the process is the parent's to end.
    if popen.poll() is None and os.getpid() == owner:
        popen.kill()
        popen.wait()
    for file in files:
        file.close()


class Client:
    """Keeps one process alive, and starts another after a close, a crash, an interrupt, a fork or pickling."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments
        self._lock = threading.Lock()
        self._process: _Process | None = None
        _clients.add(self)

    def __reduce__(self) -> tuple[type["Client"], tuple[Sequence[str]]]:
        return Client, (self._arguments,)

    def ask(self, requests: Sequence[Request], explain: bool = False) -> list[Answer]:
        with self._lock:
            if self._process is None or self._process.popen.poll() is not None:
                self._drop()
                self._process = _Process(self._arguments)
            try:
                return self._process.exchange(requests, explain)
            except BaseException:
                # Answers that are left in the pipe would be taken for those of the next call.
                self._drop()
                raise

    def close(self) -> None:
        with self._lock:
            self._drop()

    def _drop(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.end()


_clients: weakref.WeakSet[Client] = weakref.WeakSet()


def _leave_to_parent() -> None:
    for client in _clients:
        client._lock = threading.Lock()
        client._drop()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)
