"""The room that the site of a large ladder takes."""

from harness import EXAMPLES
from ladders import enter
from links import dead_links


def test_a_ladder_of_100_bots_takes_at_most_100_megabytes(arena):
    quick = [name for name in EXAMPLES if name != "planner"]
    arena.run("tournament", "--new-season", "--seeds=2")
    for number in range(100):
        enter(arena, quick[number % len(quick)], f"bot{number}", extra=f"# {number}\n")
    arena.run("tournament", "--opponents=6")
    public = arena.folder / "public"
    matches = arena.json("site", public)["matches"]
    size = sum(path.stat().st_size for path in public.rglob("*") if path.is_file())
    print(f"{matches} fights, {size / 1e6:.1f} MB")
    assert matches > 250 and size <= 100e6 and dead_links(public) == []
