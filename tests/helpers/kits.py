"""The kit in its two versions: plain Python, and with its steps in C."""

import importlib.util
import sys

import botarena as in_python

from harness import BUILD, ROOT

places = [str(ROOT / "kit/botarena"), str(BUILD / "tests")]  # the second one has _native.so
spec = importlib.util.spec_from_file_location(
    "botarena_in_c", ROOT / "kit/botarena/__init__.py", submodule_search_locations=places
)
in_c = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(in_c)
assert hasattr(in_c, "_native") and not hasattr(in_python, "_native")

both_kits = {"python": in_python, "c": in_c}
