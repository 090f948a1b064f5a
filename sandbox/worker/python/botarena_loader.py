"""Compiles and imports a bot from the bytes that the host sent. The bot's files are not on disk."""

from __future__ import annotations

import builtins
import io
import marshal
import sys
from _frozen_importlib import ModuleSpec  # type: ignore[import]
from _frozen_importlib_external import PathFinder  # type: ignore[import]

import _botarena
import botarena_faults
import botarena_kit
from botarena_faults import Mistake, own_path, sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

OWN = "bot:"  # prefixed to a bot's module name if a standard module has the same name
SIGNATURE = "`def decide(state, memory):`"
GENERATOR_OR_COROUTINE = 0x20 | 0x80 | 0x200
VARIABLE_ARGUMENTS = 0x04


def compile_file(name: str) -> CodeType:
    try:
        code: CodeType = compile(sources[name], name, "exec", dont_inherit=True)
        return code
    except Exception as error:
        from botarena_syntax import explain

        raise explain(name, sources[name], error) from None


def compile_reachable() -> dict[str, CodeType]:
    """Compile bot.py, and each module that a compiled file mentions, before any of them runs.

    The host passes the bytecode to the bot's later workers. If the bot had already run, it could
    hide a message for its next match in the bytecode.
    """
    log, sys.stderr = sys.stderr, io.StringIO()  # hide warnings: later matches do not compile
    try:
        compiled = {"bot.py": compile_file("bot.py")}
        reached = ["bot.py"]
        for importer in reached:
            for name in sources:
                module = name[:-3].removesuffix("/__init__").rpartition("/")[2]
                if name not in reached and module.encode() in sources[importer]:
                    reached.append(name)
                    try:
                        compiled[name] = compile_file(name)
                    except Exception:
                        pass  # the error is raised again if the bot imports this file
        return compiled
    finally:
        sys.stderr = log


class KitLoader:
    """Gives the already imported kit this match's rules, and a function to send its drawings."""

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        botarena_kit.rules = botarena_kit.Rules(**_botarena.match_rules())
        botarena_kit.draw.send = _botarena.send_mark
        modules: Any = sys.modules
        modules.update({"botarena": botarena_kit, "botarena.draw": botarena_kit.draw})


class BotImporter:
    """Imports the bot's own files, and the kit unless the bot has its own `botarena` module."""

    def __init__(self, compiled: dict[str, CodeType]) -> None:
        self.compiled = compiled

    def find_spec(self, name: str, path: Any = None, target: object = None) -> Any:
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        last = name.removeprefix(OWN).rpartition(".")[2]
        for folder in ["", *sys.path] if path is None else path:
            spec = self.spec_at(name, own_path(f"{folder}/{last}"))
            if spec:
                return spec
        return ModuleSpec(name, KitLoader()) if name == "botarena" else None

    def spec_at(self, name: str, stem: str) -> Any:
        file = next(filter(sources.__contains__, (f"{stem}/__init__.py", f"{stem}.py")), None)
        is_package = file != f"{stem}.py"
        if not file and not any(source.startswith(f"{stem}/") for source in sources):
            return None
        spec = ModuleSpec(name, self, origin=file)
        spec.submodule_search_locations = [stem] if is_package else None
        return spec

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = module.__spec__.origin if module.__spec__ else "bot.py"
        if file:  # a package may be just a folder
            module.__file__ = file
            exec(self.compiled.get(file) or compile_file(file), vars(module))

    def get_data(self, path: str) -> bytes:
        """For pkgutil."""
        with open(path, "rb") as file:
            return file.read()

    def get_resource_reader(self, package: str) -> Any:
        """For importlib.resources."""
        from pathlib import Path
        from types import SimpleNamespace

        return SimpleNamespace(files=lambda: Path(sys.modules[package].__path__[0]))


def shadow_standard_modules(names: set[str]) -> None:
    """Let a bot's file, such as `types.py`, shadow a standard module, as it would for a script.

    The standard library itself still imports the standard module.
    """
    machinery: Any = sys.modules["_frozen_importlib"]
    standard_import, standard_by_name = builtins.__import__, machinery._gcd_import

    def as_meant(name: str, depth: int) -> str:
        mine = name in names and sys._getframe(depth + 1).f_globals.get("__file__") in sources
        return OWN + name if mine else name

    def own_import(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        # An import by a library's C code must get the standard module, though it seems to come
        # from the bot's frame. Such an import is recognised by its fromlist being a list.
        name = name if type(fromlist) is list else as_meant(name, 1)
        return standard_import(name, globals, locals, fromlist, level)

    def own_by_name(name: str, package: Any = None, level: int = 0) -> Any:
        """Replaces _gcd_import, which importlib.import_module calls."""
        return standard_by_name(as_meant(name, 2), package, level)

    vars(builtins)["__import__"] = own_import
    machinery._gcd_import = own_by_name


class RandomSeeder:
    """Seeds `random` on its first import, so a bot that never uses it need not load it."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != "random":
            return None
        spec = PathFinder.find_spec(name)
        execute = spec.loader.exec_module

        def execute_and_seed(module: ModuleType) -> None:
            execute(module)
            module.seed(self.seed)

        spec.loader.exec_module = execute_and_seed
        return spec


def check_signature(decide: Any, place: str) -> None:
    code = getattr(decide, "__code__", None)
    if code is None:
        return  # a callable object or a partial: a wrong signature shows at its first call
    if code.co_flags & GENERATOR_OR_COROUTINE:
        raise Mistake(f"decide must not be async or yield: write a plain {SIGNATURE}", place)
    most = code.co_argcount - hasattr(decide, "__self__")
    least = most - len(decide.__defaults__ or ())
    needs_keywords = code.co_kwonlyargcount > len(decide.__kwdefaults__ or ())
    if least > 2 or needs_keywords or (most < 2 and not code.co_flags & VARIABLE_ARGUMENTS):
        given = ", ".join(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        raise Mistake(f"decide({given}) has the wrong signature: write {SIGNATURE}", place)


def find_decide(bot: ModuleType) -> Any:
    decide = getattr(bot, "decide", None)
    if decide is None:
        classes = [name for name, value in vars(bot).items() if isinstance(value, type)]
        inside = [name for name in classes if hasattr(vars(bot)[name], "decide")]
        found = f" (the one in class {inside[0]} does not count)" if inside else ""
        raise Mistake(
            f"there is no function named decide{found}: add {SIGNATURE} at the top level",
            "bot.py:1",
        )
    if not callable(decide):
        raise Mistake(f"decide is not a function: write {SIGNATURE}", "bot.py:1")
    code = getattr(decide, "__code__", None)
    known = code is not None and code.co_filename in sources
    place = f"{code.co_filename}:{code.co_firstlineno}" if code and known else "bot.py:1"
    check_signature(decide, place)
    botarena_faults.decide_place = place
    return decide


def load_bot(files: list[bytes], bytecode: bytes | None, wants_bytecode: bool, seed: int) -> Any:
    """Import the bot, and return its `decide`."""
    contents = {}
    for file in files:
        name, _, content = file.partition(b"\0")
        contents[name.decode("utf-8", "replace")] = content
    sources.update({name: content for name, content in contents.items() if name.endswith(".py")})
    if len(sources) < len(contents) or any("/" in name for name in sources):
        from botarena_files import show_files

        show_files(contents)
    compiled = marshal.loads(bytecode) if bytecode else compile_reachable()
    if wants_bytecode:
        _botarena.send_bytecode(marshal.dumps(compiled))
    if "random" in sys.modules:
        sys.modules["random"].seed(seed)
    namesakes = {file[:-3] for file in sources if file[:-3] in sys.stdlib_module_names}
    if namesakes:
        shadow_standard_modules(namesakes.difference(sys.builtin_module_names))
    importer = BotImporter(compiled)
    sys.meta_path[:0] = [importer, RandomSeeder(seed)]
    # Create the module directly, which is faster. A normal import writes to many memory pages that
    # are shared with the fork server, and the kernel must then copy each page.
    bot = sys.modules["bot"] = type(sys)("bot")
    bot.__package__ = ""
    importer.exec_module(bot)
    return find_decide(bot)
