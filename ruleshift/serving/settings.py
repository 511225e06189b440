"""What the owner of a server may choose."""

from __future__ import annotations

from dataclasses import dataclass

# The share of a turn, up to a number of seconds, that is kept for a search's last wave.
_SPARE_SHARE, _MOST_SPARE = 0.15, 1.0


@dataclass(frozen=True)
class Settings:
    """Times are in seconds.

    margin     how long before the end of a clock the answer is sent, up to half of that clock
    megabytes  the memory at which a worker is killed
    origins    the web sites whose pages may send messages
    patience   how long a worker may overrun before it is killed, and a manager stay silent
    read_time  how long a request's headers may take to arrive, and then its body
    """

    host: str = "127.0.0.1"
    port: int = 9147
    margin: float = 1.0
    megabytes: int = 2000
    origins: tuple[str, ...] = ()
    patience: float = 120.0
    read_time: float = 30.0

    def deadlines(self, received: float, clock: float) -> tuple[float, float]:
        """When thinking should stop, and when the answer must go.

        >>> Settings().deadlines(100, 30), Settings().deadlines(100, 1)
        ((128.0, 129.0), (100.425, 100.5))
        """
        usable = clock - min(self.margin, clock / 2)
        return received + usable - min(_SPARE_SHARE * usable, _MOST_SPARE), received + usable
