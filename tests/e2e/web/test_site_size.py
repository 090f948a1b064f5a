"""What a static site leaves out, to keep within its size."""

from ladders import make_ladder
from links import dead_links


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def test_a_site_keeps_within_its_size_and_links_to_nothing_that_it_left_out(arena):
    make_ladder(arena, ["rusher", "kiter", "idle"], seeds=2, max_ticks=8)
    arena.run("tournament")
    public = arena.folder / "public"
    whole = arena.json("site", public)["matches"]
    gifs, cards = (len(list(public.glob(f"files/*.{ending}"))) for ending in ("gif", "png"))
    assert 0 < gifs <= 3 < cards and 0 <= whole - cards <= 3  # a bot's latest loss has no picture
    limit = (size_of(public) - size_of(public / "static/browser")) * 3 // 4
    for _ in range(2):
        assert 0 < arena.json("site", public, "--max-size", limit)["matches"] < whole
        assert size_of(public) <= limit
        assert dead_links(public) == [] and not (public / "try.html").exists()
    assert "without any replay" in arena.error("site", public, "--max-size=10K")
    assert arena.json("site", public)["matches"] == whole
