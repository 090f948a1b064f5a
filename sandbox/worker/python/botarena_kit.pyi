"""The kit, which the build embeds under this name so that a bot may have its own botarena.py."""

from botarena import Rules as Rules
from botarena import _hints as _hints
from botarena import _state as _state
from botarena import draw as draw

rules: Rules
