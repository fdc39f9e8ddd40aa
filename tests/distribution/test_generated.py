"""The files that `make docs` writes."""

from scripts.generate import ROOT, generated


def test_they_are_fresh():
    stale = [path for path, text in generated().items() if (ROOT / path).read_text("utf-8") != text]
    assert stale == [], "Run `make docs`."
