"""The kit, which the build embeds under this name so that a bot may have its own botarena.py."""

from botarena import EDITABLE as EDITABLE
from botarena import FROZEN as FROZEN
from botarena import FROZEN_CLASSES as FROZEN_CLASSES
from botarena import SHAPES as SHAPES
from botarena import Frozen as Frozen
from botarena import Record as Record
from botarena import Rules as Rules
from botarena import draw as draw
from botarena import nearest as nearest

rules: Rules
