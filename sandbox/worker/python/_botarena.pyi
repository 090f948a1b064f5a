"""The native module, defined in interpreter.c."""

from types import FrameType

ACTION_NAMES: tuple[str, ...]
ACTION_NUMBER_COUNTS: tuple[int, ...]
INTERRUPT_SIGNAL: int
LOG_LIMIT: int

class Timeout(BaseException): ...

def send_note(cause: str, strings: bytes) -> None: ...
def send_bytecode(bytecode: bytes) -> None: ...
def on_interrupt(number: int, frame: FrameType | None) -> None: ...
