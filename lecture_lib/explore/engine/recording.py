"""An explorer's frames, drawn beforehand, so that it moves on a page with no kernel."""

import base64
import gzip
import itertools
import json
import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lecture_lib._scripts import VIEW, plain_script, stylesheet
from lecture_lib._storage import replacing
from lecture_lib.explore.engine import wire
from lecture_lib.explore.engine.controls import Control, Values, options_of, span, stop
from lecture_lib.explore.engine.explorer import Explorer
from lecture_lib.explore.engine.frames import Frame
from lecture_lib.explore.engine.handles import Slide

MOST_STOPS = 200
"""A slider with more steps is recorded at every second step, or every third, and so on."""
SMALL_GRID = 600
"""With no more settings than this in all, every one is recorded."""

_ACROSS_A_PLANE = 16  # stops each way, for a handle that moves two sliders at once
_MOST_FRAMES = 2500
_CHARACTERS_A_FILE = 600_000


class Recording:
    """Every preset, and every control and handle swept from where the explorer stands.

    Then the whole grid of settings, if that is small. Then, for ``seconds``, what lies further
    off: buttons and handles used one after another, and the sweeps from each preset.
    The settings of ``route`` are always recorded.

    Attributes:
        to_come: draws one more frame at each turn, for a caller who has other things to do.
    """

    def __init__(
        self, explorer: Explorer, *, seconds: float = 4, route: Sequence[Values] = ()
    ) -> None:
        self.explorer = explorer
        self.frames: dict[str, Frame] = {}
        self._stops = {name: self._stops_of(name) for name in explorer.controls}
        (first,) = self._draw([explorer.values()])
        self._least = [*self._presses(first), *route]
        self.to_come = self._all(first, seconds)

    def in_brief(self) -> str:
        """Only the buttons and the route, packed like a ``0.js`` that needs no other file."""
        deque(self._draw(self._least), maxlen=0)
        first, *others = (with_buttons(self.explorer, frame) for frame in self.frames.values())
        places = [[frame["values"], 0] for frame in (first, *others)]
        return _packed(map(json.dumps, [self._page(), first, places, *others]))

    def write(self, folder: Path) -> None:
        """``0.js`` opens the explorer, and the other files are fetched as the hand needs them.

        They are scripts, since a page that is opened from a disk may load nothing else.
        """
        deque(self.to_come, maxlen=0)
        parts: list[list[str]] = [[]]
        places, room = [], 0
        for frame in self.frames.values():
            if room <= 0:
                parts.append([])
                room = _CHARACTERS_A_FILE
            places.append([wire.sent(self.explorer.controls, frame.values), len(parts) - 1])
            parts[-1].append(json.dumps(with_buttons(self.explorer, frame)))
            room -= len(parts[-1][-1])
        parts[0] = [json.dumps(self._page()), parts[1][0], json.dumps(places)]
        folder.mkdir(parents=True, exist_ok=True)
        for number, part in reversed(list(enumerate(parts))):  # so 0.js shows that all are there
            content = f'document.currentScript.dataset.packed = "{_packed(part)}";\n'.encode()
            with replacing(folder / f"{number}.js") as scratch:
                scratch.write_bytes(content)

    def _all(self, first: Frame, seconds: float) -> Iterator[Frame]:
        settings = [iter(self._least), self._touches(first), self._sweeps(first)]
        if math.prod(map(len, self._stops.values())) <= SMALL_GRID:
            grid = itertools.product(*self._stops.values())
            settings.append(dict(zip(self._stops, row, strict=True)) for row in grid)
        yield from self._draw(itertools.chain(*settings))
        further = self._further(first, list(self.frames.values())[1:])
        while seconds > 0 and len(self.frames) < _MOST_FRAMES:
            began = time.monotonic()
            if (frame := next(further, None)) is None:
                return
            seconds -= time.monotonic() - began
            yield frame

    def _draw(self, settings: Iterable[Values]) -> Iterator[Frame]:
        """The frames of those settings that are new."""
        for values in settings:
            if (key := self._key(values)) not in self.frames:
                self.frames[key] = self.explorer.frame(values)
                yield self.frames[key]

    def _key(self, values: Values) -> str:
        plain = json.dumps(wire.sent(self.explorer.controls, values), sort_keys=True)
        return repr(json.loads(plain, parse_int=float, parse_float=_rounded))

    def _further(self, first: Frame, near: Sequence[Frame]) -> Iterator[Frame]:
        """Take turns between three searches, so that none starves the others."""
        texts = [name for name, c in self.explorer.controls.items() if wire.kind_of(c) == "text"]
        presets = near[: len(self.explorer.presets)]
        examples = [f for f in near if any(f.values[name] != first.values[name] for name in texts)]
        starts = list({id(frame): frame for frame in (*presets, *examples)}.values())

        def around() -> Iterator[Frame]:
            for moves in (self._touches, self._sweeps):
                for frame in (*starts, *near):
                    yield from self._draw(moves(frame))

        def again_and_again() -> Iterator[Frame]:
            """As with "One more step". Each button has its turn, and then each has another."""
            waiting = deque(itertools.product([first, *starts], self.explorer.presets))
            tried = set()
            while waiting:
                frame, label = waiting.popleft()
                after = self._after(frame, self.explorer.pressed(label, frame))
                yield from self._draw([after])
                if (step := (self._key(after), label)) not in tried:
                    tried.add(step)
                    waiting.append((self.frames[step[0]], label))

        def outwards() -> Iterator[Frame]:
            waiting = deque(near)
            while waiting:
                for frame in self._draw(self._presses(waiting.popleft())):
                    waiting.append(frame)
                    yield frame

        turns = itertools.zip_longest(around(), again_and_again(), outwards())
        return (frame for turn in turns for frame in turn if frame)

    def _after(self, frame: Frame, changes: Values) -> Values:
        return {**frame.values, **changes}

    def _presses(self, frame: Frame) -> Iterator[Values]:
        for label in (*self.explorer.presets, "Reset", *frame.readout.offers):
            yield self._after(frame, self.explorer.pressed(label, frame))

    def _sweeps(self, frame: Frame) -> Iterator[Values]:
        for name, stops in self._stops.items():
            if name not in frame.readout.unused:
                yield from (self._after(frame, {name: value}) for value in stops)

    def _touches(self, frame: Frame) -> Iterator[Values]:
        for handle in frame.readout.handles:
            sets = getattr(handle, "sets", [])
            if isinstance(handle, Slide):
                most = _ACROSS_A_PLANE if len(handle.controls) > 1 else MOST_STOPS + 1
                sides = [_spread(self._stops[name], most) for name in handle.controls]
                rows = itertools.product(*sides)
                sets = [dict(zip(handle.controls, row, strict=True)) for row in rows]
            if not callable(sets):
                yield from (self._after(frame, changes) for changes in sets)

    def _stops_of(self, name: str) -> list[Any]:
        control = self.explorer.controls[name]
        kind = wire.kind_of(control) if wire.is_shown(control) else "held"
        if kind == "slider":
            return [stop(control, n) for n in range(0, _steps(control) + 1, _stride(control))]
        if kind == "text":
            offered = [*self.explorer.set_by_presets(name), *getattr(control, "examples", ())]
            return list(dict.fromkeys([control.value, *offered]))
        if kind == "menu":
            return _spread(options_of(control), MOST_STOPS)
        return [False, True] if kind == "checkbox" else [control.value]

    def _page(self) -> dict[str, Any]:
        page = self.explorer.described()
        for about, control in zip(page["controls"], self.explorer.controls.values(), strict=True):
            if about["kind"] == "slider":
                about["step"] *= _stride(control)
            elif about["kind"] == "text":
                about["recorded"] = self._stops[about["name"]]
        return page


def with_buttons(explorer: Explorer, frame: Frame) -> dict[str, Any]:
    """A frame as JSON, with the values that each button would set."""
    labels = (*explorer.presets, "Reset", *frame.readout.offers)
    goes = {b: wire.sent(explorer.controls, explorer.pressed(b, frame)) for b in labels}
    return {**frame.described(explorer.controls), "goes": goes}


def embedded(address: str, stand_in: Markup) -> Markup:
    """The HTML for a recording's folder at ``address``. ``stand_in`` shows until it has loaded."""
    return Markup('<div data-recording="{}">{}</div>').format(address, stand_in)


def player() -> dict[str, str]:
    """File name → content, for the script and the stylesheet that a page with recordings loads."""
    return {"explorers.js": plain_script(VIEW / "page.js"), "explorers.css": stylesheet()}


def _packed(items: Iterable[str]) -> str:
    return base64.b64encode(gzip.compress(f"[{','.join(items)}]".encode(), mtime=0)).decode()


def _rounded(number: str) -> float:
    return float(f"{float(number):.9g}") + 0.0


def _steps(control: Control) -> int:
    low, high, step = span(control)
    return math.floor((high - low) / step + 1e-6)


def _stride(control: Control) -> int:
    """Few enough stops, and if possible the last at the slider's end."""
    least = max(math.ceil(_steps(control) / MOST_STOPS), 1)
    return next((n for n in range(least, 4 * least) if _steps(control) % n == 0), least)


def _spread(stops: list[Any], most: int) -> list[Any]:
    if len(stops) <= most:
        return stops
    return [stops[round(n * (len(stops) - 1) / (most - 1))] for n in range(most)]
