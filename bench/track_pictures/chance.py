"""Seeded choices and noise."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.ndimage import gaussian_filter1d

Floats = NDArray[np.floating]
Size = tuple[int, int]
Colour = tuple[int, ...]
T = TypeVar("T")


class Chance:
    def __init__(self, seed: int) -> None:
        self.numbers = np.random.default_rng(seed)

    def happens(self, share: float) -> bool:
        return self.numbers.random() < share

    def between(self, least: float, most: float) -> float:
        return float(self.numbers.uniform(least, most))

    def whole(self, least: int, most: int) -> int:
        return int(self.numbers.integers(least, most + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def place(self, size: Size) -> Floats:
        return self.numbers.uniform(0, 1, 2) * size

    def colour(self) -> Colour:
        return tuple(self.whole(0, 255) for _ in range(3))

    def near(self, colour: Colour, spread: int = 12) -> Colour:
        """The colour, a little lighter or darker and slightly tinted."""
        shift = self.between(-spread, spread) + self.numbers.normal(0, spread / 4, 3)
        return tuple(int(level) for level in np.clip(np.add(colour, shift), 0, 255))

    def wave(self, count: int, length: float) -> Floats:
        """Smooth noise along a loop, with a deviation of 1 and swings about `length` long."""
        wave = gaussian_filter1d(self.numbers.normal(size=count), length, mode="wrap")
        return np.asarray(wave * np.sqrt(3.5 * min(length, count / 3.5)))

    def clouds(self, size: Size, across: float, down: float | None = None) -> Floats:
        """Smooth noise over a picture, with a deviation near 1 and patches so many pixels big."""
        cells = int(size[1] / (down or across)) + 2, int(size[0] / across) + 2
        coarse = Image.fromarray(self.numbers.standard_normal(cells, dtype=np.float32))
        return np.asarray(coarse.resize(size, Image.Resampling.BICUBIC))
