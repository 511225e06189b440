"""Drives headless Chromium over its DevTools pipe, with no network."""

import base64
import itertools
import json
import os
import select
import subprocess

_FLAGS = [
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND", "--hide-scrollbars"),
]
_PATIENCE = 60


class Browser:
    """One tab. `events` holds what it has reported since the page was opened."""

    def __init__(self, program, profile):
        # Chromium reads from descriptor 3 and writes to 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null', "sh", program, *_FLAGS]
        command += [f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._numbers, self._unread, self._tab, self.events = itertools.count(1), b"", {}, []
        target = self.call("Target.createTarget", url="about:blank")
        self._tab = self.call("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Network", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self._process.terminate()
        self._process.communicate()

    def call(self, method, **params):
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": params, **self._tab}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while (answer := self._next()).get("id") != number:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path, *, width=1200, scheme="light", media="screen"):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        preference = {"name": "prefers-color-scheme", "value": scheme}
        self.call("Emulation.setEmulatedMedia", media=media, features=[preference])
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.reported("Page.loadEventFired"):
            self._next()

    def reported(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def value(self, script):
        found = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def click(self, element):
        """With the mouse, on the element that a script gives."""
        self.value(f"{element}.scrollIntoView({{block: 'center'}})")
        box = self.value(f"{element}.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + 5, "y": box["y"] + 5, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, **place)

    def screenshot(self, **clip):
        """A PNG of the whole page, or of a part."""
        whole = self.call("Page.getLayoutMetrics")["cssContentSize"] | {"scale": 1}
        shot = self.call("Page.captureScreenshot", clip=whole | clip, captureBeyondViewport=True)
        return base64.b64decode(shot["data"])

    def _next(self):
        while b"\0" not in self._unread:
            pipe = self._process.stdout.fileno()
            assert select.select([pipe], [], [], _PATIENCE)[0], "Chromium does not answer"
            more = os.read(pipe, 1 << 20)
            assert more, "Chromium has stopped"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]
