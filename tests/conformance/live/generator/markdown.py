"""Markdown as people write it, slips included."""

from . import phrases


class Markdown:
    def __init__(self, dice, mention):
        """`mention()` gives an `@path` that suits the file being written."""
        self.dice = dice
        self.mention = mention

    def document(self, least, most):
        dice = self.dice
        text = f"# {dice.choice(phrases.HEADINGS)}\n\n" if dice.chance(0.6) else ""
        text += self.blocks(least, most, depth=0)
        return text + dice.mostly("\n", "", "\n\n", " \n")

    def frontmatter(self):
        dice = self.dice
        lines = dice.some(phrases.FRONTMATTER, 0, 3) + ([f"see: {self.mention()}"] if dice.chance(0.15) else [])
        opener = dice.mostly("---", "--- ", "\n---", odds=0.9)
        return "\n".join([opener, *lines, dice.mostly("---", "---\n", "----", "...", odds=0.7)]) + "\n"

    def blocks(self, least, most, depth):
        kinds = {self.paragraph: 30, self.heading: 8, self.fence: 9, self.comment: 7, self.html: 5, self.table: 3}
        kinds |= {self.indented: 2, self.rule: 2, self.definition: 1}
        if depth < 3:
            kinds |= {self.bullets: 24, self.quote: 5}
        text = ""
        for _ in self.dice.times(least, most):
            gap = self.dice.weighted({"\n\n": 78, "\n": 17, "\n\n\n": 3, "\n  \n": 2}) if text else ""
            text += gap + self.dice.weighted(kinds)(depth)
        return text

    def sentence(self):
        dice = self.dice
        if dice.chance(0.38):
            shape = dice.weighted(phrases.AROUND_IMPORT)
            return shape % tuple(self.mention() for _ in range(shape.count("%s")))
        return dice.choice(phrases.NOT_IMPORTS if dice.chance(0.15) else phrases.PROSE)

    def line(self):
        return " ".join(self.sentence() for _ in range(self.dice.mostly(1, 2, 3, odds=0.65)))

    def paragraph(self, _depth):
        separator = self.dice.mostly("\n", "  \n", "\\\n", "\n  ", "\n    ", odds=0.85)
        return separator.join(self.line() for _ in range(self.dice.mostly(1, 2, 3, odds=0.6)))

    def heading(self, _depth):
        dice = self.dice
        title = self.sentence() if dice.chance(0.2) else dice.choice(phrases.HEADINGS)
        return dice.mostly("## %s", "### %s", "## %s ##", "%s\n---", "%s\n=====", "#%s", odds=0.6) % title

    def bullets(self, depth):
        dice = self.dice
        style = dice.weighted({"- ": 55, "* ": 10, "+ ": 2, "%d. ": 20, "%d) ": 3, "- [ ] ": 5, "-   ": 3, "-\t": 1})
        start = dice.mostly(1, 0, 9, odds=0.9)
        items = []
        for number in dice.times(1, 4):
            marker = style.replace("%d", str(start + number))
            body = self.line()
            if dice.chance(0.12):
                body += "\n" + self.line()
            if dice.chance(0.13):
                body += "\n" + self.bullets(depth + 2) if depth < 3 else ""
            elif dice.chance(0.13):
                body += dice.choice(["\n", "\n\n"]) + self.blocks(1, 2, depth + 1)
            # Authors often indent by habit, not by the marker's width.
            indent = dice.mostly(" " * len(marker.replace("[ ] ", "")), "  ", "    ", "\t", "", odds=0.75)
            first, *rest = body.split("\n")
            items.append("\n".join([marker + first, *(indent + line if line else "" for line in rest)]))
        return dice.mostly("\n", "\n\n").join(items)

    def quote(self, depth):
        dice = self.dice
        lines = (dice.mostly("", "[!NOTE]\n") + self.blocks(1, 2, depth + 1)).split("\n")
        marker = dice.mostly("> ", ">", odds=0.9)
        lazy = "\n" + self.line() if dice.chance(0.1) else ""
        return "\n".join(marker + line if line else ">" for line in lines) + lazy

    def code_lines(self):
        dice = self.dice
        return [self.sentence() if dice.chance(0.3) else dice.choice(phrases.CODE) for _ in dice.times(1, 4)]

    def fence(self, _depth):
        dice = self.dice
        mark = dice.mostly("```", "~~~", "````")
        lines = self.code_lines()
        if dice.chance(0.12):
            lines += ["```sh", *self.code_lines(), "```"]
        closer = dice.mostly([mark], [], [mark + " "], ["  " + mark], ["```"], [mark + " end"], odds=0.88)
        return "\n".join([mark + dice.choice(["", "bash", "ts", "markdown", ' py title="a.py"']), *lines, *closer])

    def indented(self, _depth):
        indent = self.dice.mostly("    ", "\t")
        return "\n".join(indent + line for line in self.code_lines())

    def comment(self, _depth):
        shapes = {
            "<!-- TODO: tidy up -->": 5,
            "<!-- %s -->": 5,
            "<!--\n%s\n%s\n-->": 4,
            "<!--\n%s\n\n%s\n-->": 2,
            "<!-- BEGIN:generated -->\n%s\n<!-- END:generated -->": 4,
            "<!-- note --> %s": 2,
            "<!-- a --><!-- b -->": 1,
            "  <!-- %s -->  ": 1,
            "<!--- %s --->": 1,
            "<!-- %s": 0.4,
        }
        return self.fill(self.dice.weighted(shapes))

    def html(self, _depth):
        shapes = [
            "<details>\n<summary>More</summary>\n\n%s\n\n</details>",
            "<details><summary>More</summary>\n%s\n</details>",
            '<div align="center">\n  %s\n</div>',
            "<important>\n%s\n</important>",
            "<rules>\n\n%s\n\n</rules>",
            "<critical_rules>\n- %s\n- %s\n</critical_rules>",
            "<example>%s</example>",
            "<pre>\n%s\n\n%s\n</pre>",
            '<img src="a.png" alt="a">\n%s',
            "<p>%s</p>",
            "<br/>",
        ]
        return self.fill(self.dice.choice(shapes))

    def table(self, _depth):
        row = self.dice.mostly("| topic | %s |", "|topic|%s|", "topic | %s")
        return self.fill("\n".join(["| Topic | Where |", "|---|:--|", *(row for _ in self.dice.times(1, 3))]))

    def rule(self, _depth):
        return self.dice.mostly("---", "***", "___", "- - -")

    def definition(self, _depth):
        return self.fill(self.dice.choice(["[ref]: https://example.com", "[ref]: docs/a.md 'Title'", "[^1]: %s"]))

    def fill(self, shape):
        return shape % tuple(self.sentence() for _ in range(shape.count("%s")))
