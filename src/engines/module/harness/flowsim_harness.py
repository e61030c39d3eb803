"""Runs instances of one Python module for flowsim, which speaks to it in lines on standard input
and output. protocol.hpp describes them."""

import asyncio
import importlib
import io
import json
import os
import signal
import sys
import traceback
from collections.abc import Iterable
from types import CodeType, FrameType, ModuleType
from typing import IO, Any, cast

import flowsim_world
from flowsim_world import Loop, World

MODULE_FILE = "module.py"
FLUSH_AT = 1 << 15


class Instance:
    """One shard."""

    def __init__(self, now: int) -> None:
        self.world = World()
        self.loop = Loop(now)
        self.module = ModuleType("module")
        self.derivation: Any = None
        # By the transform's number as a read spells it: the read's parser, and the method.
        self.transforms: dict[bytes, tuple[Any, Any]] = {}
        # The inherited `flush` and `start_commit` do nothing, and cost more than a read.
        self.has_own_flush = False
        self.has_own_start_commit = False
        # The states that it has returned in this transaction, as JSON.
        self.updates: list[bytes] = []
        # Under V2 every shard flushes before any commits, so replies must wait for their turn.
        self.held: bytearray | None = None
        self.has_printed = False

    def close(self) -> None:
        # Its tasks are dropped unfinished, as when a process ends, and that is no news.
        self.loop.set_exception_handler(lambda *_: None)
        self.loop.close()


def place_in(frames: Iterable[tuple[FrameType, int]]) -> dict[str, int]:
    """The line of the first of the frames that is in the module."""
    for frame, line in frames:
        if frame.f_code.co_filename == MODULE_FILE:
            return {"line": line}
    return {}


def add_package(name: str, source: str) -> ModuleType:
    """Makes the generated types importable, under parents that need not exist."""
    parts = name.split(".")
    parent: ModuleType | None = None
    for depth in range(1, len(parts) + 1):
        path = ".".join(parts[:depth])
        package = ModuleType(path)
        package.__path__ = []
        if depth < len(parts):
            try:
                package = importlib.import_module(path)
            except ImportError:
                pass
        sys.modules[path] = package
        if parent:
            setattr(parent, parts[depth - 1], package)
        parent = package
    exec(compile(source, f"{name}/__init__.py", "exec"), vars(package))
    return package


class LogStream(io.RawIOBase):
    """Stands behind sys.stdout or sys.stderr."""

    def __init__(self, harness: "Harness", is_stdout: bool) -> None:
        self.harness = harness
        self.is_stdout = is_stdout
        self.unfinished = b""

    def as_text(self) -> io.TextIOWrapper:
        stream = cast(IO[bytes], self)
        return io.TextIOWrapper(stream, "utf-8", "backslashreplace", write_through=True)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def write(self, data: Any) -> int:
        *lines, self.unfinished = (self.unfinished + bytes(data)).split(b"\n")
        for line in lines:
            self.harness.log(line.decode(errors="replace"), self.is_stdout)
        return len(data)


class Harness:
    def __init__(self) -> None:
        # The protocol gets descriptors of its own, out of the way of whatever the module prints.
        self.requests = os.fdopen(os.dup(0), "rb", 1 << 16)
        self.output = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self.replies = bytearray()
        self.logs = [LogStream(self, True), LogStream(self, False)]

        self.description: dict[str, Any] = {}
        self.types: Any = None
        self.code: CodeType | None = None
        self.instances: dict[int, Instance] = {}
        self.shard_count = 1

        # Where the work stands, for the report of a failure.
        self.current = Instance(0)
        self.stage = "load"
        self.read_index = 0
        # The shards that have had their reads in the open transaction, under V2.
        self.flushing: list[Instance] = []

    def next_line(self) -> bytes:
        line = self.requests.readline()
        if not line:
            os._exit(0)
        return line

    def reply(self, line: bytes) -> None:
        held = self.current.held
        (self.replies if held is None else held).extend(line)

    def send_replies(self) -> None:
        self.output.write(self.replies)
        self.output.flush()
        self.replies.clear()

    def log(self, text: str, is_stdout: bool) -> None:
        entry: dict[str, Any] = {"text": text}
        if is_stdout and not self.current.has_printed:
            self.current.has_printed = True
            entry.update(place_in(traceback.walk_stack(sys._getframe())), breaksFlow=True)
        self.reply(b"L%s\n" % json.dumps(entry).encode())
        # At once, in case the module now hangs.
        self.send_replies()

    def finish_logs(self) -> None:
        for stream in self.logs:
            if stream.unfinished:
                stream.write(b"\n")

    def report_failure(self, message: str, **facts: Any) -> None:
        """Ends the parts that come before the current one, since the failure is not theirs."""
        self.finish_logs()
        if self.current.held is not None:
            for earlier in self.flushing:
                if earlier is self.current:
                    break
                self.replies += (earlier.held or b"") + b"C\n"
            self.replies += self.current.held
        text = message.encode(errors="replace").decode()
        failure = {"message": text, "stage": self.stage, "read": self.read_index, **facts}
        self.replies += b"F%s\n" % json.dumps(failure).encode()
        self.send_replies()

    def report_exception(self, thrown: BaseException) -> None:
        place = place_in(reversed(list(traceback.walk_tb(thrown.__traceback__))))
        message = f"{type(thrown).__name__}: {thrown}"
        if isinstance(thrown, SystemExit):
            message = f"the module exited with status {thrown.code or 0}"
        elif isinstance(thrown, SyntaxError) and thrown.filename == MODULE_FILE:
            message = f"{type(thrown).__name__}: {thrown.msg}"
            place = {"line": thrown.lineno or 1, "column": thrown.offset or 1}
        hint = ""
        if isinstance(thrown, ImportError) and self.stage == "load":
            hint = f"Flow ships only the module; a package must be installed in {sys.executable}"
        self.report_failure(message, hint=hint, **place)

    def report_timeout(self, _: int, frame: FrameType | None) -> None:
        """flowsim asks where the module is, just before it kills it."""
        self.report_failure("", isTimeout=True, **place_in(traceback.walk_stack(frame)))
        os._exit(1)

    def switch_to(self, instance: Instance) -> None:
        self.current = instance
        flowsim_world.enter(instance.world)
        sys.modules["module"] = instance.module

    def begin(self, instance: Instance, now: int) -> None:
        """The first shard of a V2 transaction replies at once, and the others hold theirs back."""
        if instance is not self.current:
            self.switch_to(instance)
        instance.world.now = now
        if self.flushing and instance.held is None:
            instance.held = bytearray()

    def load(self) -> None:
        adapter = importlib.import_module("pydantic").TypeAdapter
        self.types = add_package(self.description["package"], self.description["types"])
        document = adapter(self.types.Document)
        self.check_document = document.validator.validate_python
        self.dump_document = document.serializer.to_json
        reads = (getattr(self.types.Request, name) for name in self.description["readTypes"])
        self.parsers = [adapter(read).validator.validate_json for read in reads]
        self.code = compile(self.description["source"], MODULE_FILE, "exec", dont_inherit=True)

    def open(self, request: dict[str, Any]) -> None:
        if replaced := self.instances.get(request["shard"]):
            replaced.close()
        instance = self.instances[request["shard"]] = Instance(int(request["now"]))
        self.shard_count = request["shards"]
        self.begin(instance, int(request["now"]))
        instance.world.seed = request["seed"].encode()
        self.stage = "load"
        if not self.code:
            self.load()
        assert self.code
        asyncio.set_event_loop(instance.loop)
        instance.module.__file__ = MODULE_FILE
        exec(self.code, vars(instance.module))
        if not hasattr(instance.module, "Derivation"):
            raise TypeError("the module has no class called Derivation")
        instance.loop.run_until_complete(self.construct(request["state"]))
        self.reply(b"O\n")

    async def construct(self, state: Any) -> None:
        """On the loop, as in Flow, since a constructor may start tasks."""
        instance = self.current
        instance.derivation = instance.module.Derivation(self.types.Request.Open(state=state))
        for number, (parser, name) in enumerate(zip(self.parsers, self.description["methods"])):
            instance.transforms[b"%d" % number] = parser, getattr(instance.derivation, name)
        if not self.description["isV2"]:
            instance.has_own_flush = self.overrides("flush")
            instance.has_own_start_commit = self.overrides("start_commit")

    def overrides(self, name: str) -> bool:
        method = getattr(self.current.derivation, name)
        return getattr(method, "__func__", None) is not getattr(self.types.IDerivation, name)

    def reset(self, request: dict[str, Any]) -> None:
        instance = self.instances[request["shard"]]
        self.begin(instance, int(request["now"]))
        instance.world.seed = request["seed"].encode()
        self.stage = "reset"
        instance.loop.run_until_complete(instance.derivation.reset())

    def keep_state(self, state: Any) -> None:
        fields = json.loads(state.model_dump_json())
        update = {"updated": fields["updated"], "mergePatch": state.merge_patch}
        self.current.updates.append(json.dumps(update).encode())

    def end_part(self) -> None:
        if self.logs[0].unfinished or self.logs[1].unfinished:
            self.finish_logs()
        updates = self.current.updates
        self.reply(b"C[%s]\n" % b",".join(updates) if updates else b"C\n")
        updates.clear()

    async def run_reads(self, header: list[bytes]) -> None:
        instance = self.current
        is_careful = len(header) > 3
        self.stage = "read"
        self.read_index = 0
        if instance.loop.has_had_timers:
            await instance.loop.run_due_timers()
        # This loop is most of the harness's time, so it does without calls of `reply`.
        replies = self.replies if instance.held is None else instance.held
        for index in range(int(header[2])):
            self.read_index = index
            if is_careful:
                replies += b"R%d\n" % index
                self.send_replies()
            number, instance.world.seed, text = self.next_line().split(b" ", 2)
            parse, method = instance.transforms[number]
            async for document in method(parse(text)):
                dumped = self.dump_document(self.check_document(document), by_alias=True)
                replies += b"D%d %s\n" % (index, dumped)
                if len(self.replies) > FLUSH_AT:
                    self.send_replies()

    async def publish_flushed(self, *given: Any) -> None:
        self.stage = "flush"
        async for document in self.current.derivation.flush(*given):
            self.reply(b"U%s\n" % self.dump_document(self.check_document(document), by_alias=True))
            if len(self.replies) > FLUSH_AT:
                self.send_replies()

    async def run_v1_parts(self, line: bytes) -> bytes:
        """Serves one shard until a line is for another, since entering the loop is slow."""
        instance = self.current
        own_part = line[: line.index(b" ") + 1]
        start_commit = self.types.Request.StartCommit.model_construct(runtime_checkpoint={})
        while True:
            if line.startswith(own_part):
                header = line.split()
                instance.world.now = int(header[1])
                await self.run_reads(header)
                if instance.has_own_flush:
                    await self.publish_flushed()
                if instance.has_own_start_commit:
                    self.stage = "commit"
                    if state := instance.derivation.start_commit(start_commit).state:
                        self.keep_state(state)
                self.end_part()
            elif line == b"Y\n":
                self.send_replies()
            else:
                return line
            line = self.next_line()

    def commit_v2(self) -> None:
        # As text, so that no shard sees another's objects, or what it does to them later.
        patches: list[bytes] = []
        more = True
        while more:
            more = False
            earlier, patches = patches, []
            for instance in self.flushing:
                self.switch_to(instance)
                flushed = self.types.Response.Flushed()
                given = [json.loads(patch)["updated"] for patch in earlier]
                instance.loop.run_until_complete(self.publish_flushed(given, flushed))
                more = more or flushed.more
                if flushed.state:
                    self.keep_state(flushed.state)
                    patches.append(instance.updates[-1])
        for instance in self.flushing:
            self.switch_to(instance)
            self.replies += instance.held or b""
            instance.held = None
            self.end_part()
        self.flushing.clear()

    def run_part(self, line: bytes) -> bytes:
        """Gives the next line."""
        header = line[1:].split()
        instance = self.instances[int(header[0])]
        self.begin(instance, int(header[1]))
        if not self.description["isV2"]:
            return instance.loop.run_until_complete(self.run_v1_parts(line))
        self.flushing.append(instance)
        instance.loop.run_until_complete(self.run_reads(header))
        if len(self.flushing) == self.shard_count:
            self.commit_v2()
        return self.next_line()

    def serve_until_failure(self, line: bytes) -> None:
        while True:
            kind = line[:1]
            if kind == b"T":
                line = self.run_part(line)
                continue
            if kind == b"Y":
                self.send_replies()
            elif kind == b"O":
                self.open(json.loads(line[1:]))
            elif kind == b"Z":
                self.reset(json.loads(line[1:]))
            elif kind == b"N":
                for instance in self.instances.values():
                    instance.close()
                self.instances.clear()
                self.flushing.clear()
            line = self.next_line()

    def serve(self) -> None:
        self.description = json.loads(self.next_line())
        flowsim_world.install(self.description["reachesNetwork"])
        sys.stdout, sys.stderr = (stream.as_text() for stream in self.logs)
        signal.signal(signal.SIGUSR1, self.report_timeout)
        while True:
            if self.next_line() != b"N\n":
                continue
            try:
                self.serve_until_failure(b"N\n")
            except BaseException as thrown:
                self.report_exception(thrown)


def find_lack() -> str:
    """Why this Python cannot run modules, if it cannot."""
    try:
        pydantic = importlib.import_module("pydantic")
    except ImportError:
        return "it has no pydantic"
    if int(pydantic.VERSION.split(".")[0]) < 2:
        return f"it has pydantic {pydantic.VERSION}, and modules need pydantic 2"
    return ""


def main() -> None:
    harness = Harness()
    lack = find_lack()
    harness.replies += b"H%s\n" % lack.encode()
    harness.send_replies()
    if not lack:
        harness.serve()
