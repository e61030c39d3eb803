"""Drives one tab of headless Chromium, through the DevTools protocol on a pair of pipes."""

import json
import os
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

# Without these, Chromium calls home as it starts.
QUIET = ["--no-first-run", "--disable-background-networking", "--disable-component-update",
         "--disable-sync", "--disable-quic"]
# The keys that do something by themselves, which they do only if they come with their code.
KEY_CODES = {"Tab": 9, "Enter": 13, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}


class Tab:
    def __init__(self, commands: IO[bytes], answers: int) -> None:
        self.commands, self.answers = commands, answers
        self.unread = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        # Since the last `open`: what the page logged or threw, and the addresses that it asked for.
        self.complaints: list[str] = []
        self.requests: list[str] = []
        self.has_loaded = False

        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1400, 900)

    def call(self, method: str, **params: object) -> Any:
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.commands.write(json.dumps(command).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            more = os.read(self.answers, 1 << 20)
            if not more:
                raise RuntimeError("Chromium has ended")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(text)
        method = message.get("method")
        if method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded"):
            self.complaints.append(json.dumps(message["params"]))
        elif method == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        elif method == "Page.loadEventFired":
            self.has_loaded = True
        return message

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def prefer(self, scheme: str) -> None:
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, page: Path) -> None:
        self.complaints, self.requests, self.has_loaded = [], [], False
        self.call("Page.navigate", url=page.as_uri())
        while not self.has_loaded:
            self.receive()
        self.await_drawing()

    def await_drawing(self) -> None:
        self.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def each(self, selector: str, expression: str) -> list[Any]:
        """The value of an expression in `it`, for each element that matches."""
        return list(self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => {expression})"))

    def texts(self, selector: str) -> list[str]:
        return self.each(selector, "it.textContent")

    def boxes(self, selector: str) -> list[dict[str, float]]:
        return self.each(selector, "it.getBoundingClientRect().toJSON()")

    def click(self, selector: str, index: int = 0) -> None:
        box = self.boxes(selector)[index]
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1,
                      x=box["x"] + box["width"] / 2, y=box["y"] + box["height"] / 2)
        self.await_drawing()

    def press(self, *keys: str) -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            for kind in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text,
                          windowsVirtualKeyCode=KEY_CODES.get(key, 0))
        self.await_drawing()


@contextmanager
def launch(program: str, profile: Path) -> Iterator[Tab]:
    answers, their_answers = os.pipe()
    # Chromium refuses to start as root with its sandbox on.
    sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
    # It reads commands from descriptor 3, and answers on 4.
    browser = subprocess.Popen(
        ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "-", program, "--headless",
         "--disable-gpu", "--remote-debugging-pipe", f"--user-data-dir={profile}", *QUIET, *sandbox],
        stdin=subprocess.PIPE, stdout=their_answers, stderr=subprocess.DEVNULL, bufsize=0,
        start_new_session=True)
    os.close(their_answers)
    assert browser.stdin
    with browser:
        try:
            yield Tab(browser.stdin, answers)
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            os.close(answers)
