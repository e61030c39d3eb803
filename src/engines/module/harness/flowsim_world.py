"""What a module sees of the outside: a simulated clock, seeded chance, and no network.

`install` replaces Python's own, once, before any module is loaded. It guards against accidents and
is no sandbox.
"""

import asyncio
import ctypes
import datetime
import gc
import math
import os
import random
import selectors
import sys
import time
from collections.abc import Callable
from typing import Any

MASK = (1 << 64) - 1
EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)
NETWORK_EVENTS = frozenset(
    "socket." + name
    for name in "bind connect getaddrinfo gethostbyaddr gethostbyname sendmsg sendto".split()
)


class World:
    """The time and chance of one instance of the module."""

    def __init__(self) -> None:
        # In microseconds. It runs ahead of the simulated clock by what this transaction has slept.
        self.now = 0
        # In hexadecimal. Each read brings its own, so sharding cannot change what it draws.
        self.seed = b""
        self.state = 0
        # Set once the module has called random.seed, and so expects Python's own sequence.
        self.seeded: random.Random | None = None
        self.tasks_made = 0

    def draw(self) -> int:
        """SplitMix64."""
        if self.seed:
            self.state, self.seed = int(self.seed, 16), b""
        mixed = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & MASK
        mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & MASK
        return mixed ^ mixed >> 31

    def draw_bytes(self, size: int) -> bytes:
        return b"".join(self.draw().to_bytes(8, "little") for _ in range((size + 7) // 8))[:size]

    def sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.now += round(seconds * 1e6)


world = World()


def enter(next_world: World) -> None:
    global world
    world = next_world


class NumberedTask(asyncio.Task[Any]):
    """Hashed by its number and not its address, since modules iterate over sets of tasks."""

    number = 0

    def __hash__(self) -> int:
        if not self.number:
            world.tasks_made += 1
            self.number = world.tasks_made
        return self.number


class SleeplessSelector(selectors.DefaultSelector):
    """Moves the instance's time on where the event loop would wait for a timer."""

    on_idle: "asyncio.Future[None] | None" = None

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if timeout != 0 and self.on_idle:
            self.on_idle.set_result(None)
            self.on_idle = None
            return []
        # The loop always watches one socket of its own. Any other is a real request, which a timer
        # would always beat.
        is_waiting_for_io = len(self.get_map()) > 1
        events = super().select(timeout if is_waiting_for_io or timeout is None else 0)
        if timeout and not events:
            world.sleep(timeout)
        return events


class Loop(asyncio.SelectorEventLoop):
    """An event loop on which time passes only while every task waits."""

    def __init__(self, start: int) -> None:
        self.selector = SleeplessSelector()
        super().__init__(self.selector)
        self._clock_resolution = 1e-6
        self.start = start
        self.latest_by_time: dict[float, float] = {}
        self.has_had_timers = False
        self.set_task_factory(lambda loop, work, **more: NumberedTask(work, loop=loop, **more))

    def time(self) -> float:
        return (world.now - self.start) / 1e6

    def call_at(self, when: float, *given: Any, **named: Any) -> asyncio.TimerHandle:
        # The loop's heap does not keep equal times in order, so each is made a shade later.
        self.has_had_timers = True
        latest = self.latest_by_time.get(when)
        distinct = when if latest is None else math.nextafter(latest, math.inf)
        self.latest_by_time[when] = distinct
        return super().call_at(distinct, *given, **named)

    def run_in_executor(self, executor: Any, func: Any, *given: Any) -> asyncio.Future[Any]:
        """Runs it at once, since a thread would finish at a different point in each run."""
        done = self.create_future()
        try:
            done.set_result(func(*given))
        except Exception as failure:
            done.set_exception(failure)
        return done

    async def run_due_timers(self) -> None:
        self.latest_by_time.clear()
        idle = self.selector.on_idle = self.create_future()
        await idle


def patch_builtin_type(kind: type, **methods: Callable[..., Any]) -> None:
    """Sets class methods of a C type. A subclass would upset isinstance, and so pydantic."""
    members = gc.get_referents(kind.__dict__)[0]
    members.update({name: classmethod(method) for name, method in methods.items()})
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


def install_clock() -> None:
    def now(kind: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        utc = EPOCH + datetime.timedelta(microseconds=world.now)
        moment = utc.astimezone(tz) if tz else utc.replace(tzinfo=None)
        return kind.combine(moment.date(), moment.timetz())

    def today(kind: type[datetime.date]) -> datetime.date:
        moment = now(datetime.datetime)
        return kind(moment.year, moment.month, moment.day)

    patch_builtin_type(datetime.datetime, now=now, utcnow=now, today=now)
    patch_builtin_type(datetime.date, today=today)

    def seconds() -> float:
        return world.now / 1e6

    def by_default_now(real: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda given=None: real(seconds() if given is None else given)

    replacements: dict[str, Callable[..., Any]] = {"sleep": lambda wait: world.sleep(wait)}
    for name in ("time", "monotonic", "perf_counter"):
        replacements[name] = seconds
        replacements[name + "_ns"] = lambda: world.now * 1000
    for name in ("gmtime", "localtime", "ctime"):
        replacements[name] = by_default_now(getattr(time, name))
    strftime, asctime = time.strftime, time.asctime
    replacements["strftime"] = lambda layout, given=None: strftime(layout, given or time.gmtime())
    replacements["asctime"] = lambda given=None: asctime(given or time.gmtime())
    vars(time).update(replacements)


class SharedRandom(random.Random):
    """What the functions of the `random` module draw from."""

    def __init__(self) -> None:
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        world.seeded = None if a is None else random.Random(a)

    def random(self) -> float:
        return world.seeded.random() if world.seeded else (world.draw() >> 11) / 2**53

    def getrandbits(self, k: int) -> int:
        if world.seeded:
            return world.seeded.getrandbits(k)
        return int.from_bytes(world.draw_bytes((k + 7) // 8), "little") & ((1 << k) - 1)

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        # The usual one keeps a spare value, which would pass from one instance to the next.
        return world.seeded.gauss(mu, sigma) if world.seeded else self.normalvariate(mu, sigma)

    def getstate(self) -> tuple[Any, ...]:
        world.seeded = world.seeded or random.Random()
        return world.seeded.getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        world.seeded = random.Random(0)
        world.seeded.setstate(state)


def install_chance() -> None:
    def urandom(size: int) -> bytes:
        return world.draw_bytes(size)

    real_seed = random.Random.seed

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(self, world.draw() if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = urandom
    setattr(random.Random, "seed", seed)
    shared = SharedRandom()
    functions = [name for name in random.__all__ if hasattr(shared, name)]
    vars(random).update({name: getattr(shared, name) for name in functions})


def refuse_network(event: str, _: tuple[Any, ...]) -> None:
    if event in NETWORK_EVENTS:
        raise PermissionError("a module reaches the network only under --allow-net")


def install(reaches_network: bool) -> None:
    install_clock()
    install_chance()
    if not reaches_network:
        sys.addaudithook(refuse_network)
