"""Texts joined from fragments. Random characters would almost never form a fence, a key or a CRLF."""

from hypothesis import strategies as st

LINE_ENDS = ("\n", "\n", "\n\n", "\r\n", "\r")
ODD_CHARACTERS = ("é", "😀", "漢", "\ufeff", "\0", "\x0c", "\x1b", "\x1c", "\x85", "\xa0", "\u2028", "\u202e", "\ufffd")
MARKDOWN = (
    *("`", "`", "``", "```", "```\n", "````", "~~~", "~~~\n", "> ", ">", "- ", "* ", "1. ", "2) ", "# ", "---", "==="),
    *(" ", " ", "  ", "    ", "\t", "[", "]", "![", "](", ")", "(", "[a](b.md)", "](c.md)", "[a]", "\\", "*", "_", '"'),
    *("<", "<!--", "-->", "<div>", "</div>", "<pre>", "</pre>", "<b>", "<a:b>", "a", "b.md", "word"),
)
YAML = (
    *("name:", "description:", "paths:", "globs:", "allowed-tools:", "disable-model-invocation:", "metadata:", "a:"),
    *(" ", " ", "  ", "\t", "- ", "-", ": ", ":", "? ", ",", "[", "]", "{", "}", "|", "|-", ">", ">-", "|+", "#", " #"),
    *('"', "'", "\\", "\\U", "&a", "*a", "!", "!!str", "%", "~", "yes", "true", "0x", "1e", "1", "a", "a-b", "..."),
)
IMPORTS = (
    *("@", "@a.md", "@a.md", "@./", "@../", "@~/", "@/", "@docs", "@docs/b.md", "@gone.md", "@AGENTS.md", "@CLAUDE.md"),
    *("@types/node", "@.env", ".", ",", "/", "#", "\\ ", "%00", "$ARGUMENTS", "<!-- agentreads-ignore -->"),
)


def joined(*groups, max_size=30):
    fragments = st.sampled_from([fragment for group in groups for fragment in group])
    return st.lists(fragments, max_size=max_size).map("".join)
