"""Whether the author means a file that is there today, going by its name and the words around it."""

from __future__ import annotations

import re
from itertools import islice

from agentreads.records import NamedTuple
from agentreads.syntax.markdown.outline import Outline
from agentreads.text.regex import regex
from agentreads.text.spans import Span, line_around

_REACH = 400  # Of a sentence, on each side of the path.
_NEAR = 24
_LEAD_REACH = 4000
_MAX_MENTIONS = 10

_PATTERN = regex(r"[<{\[$*%]|\.\.\.|…|YYYY|XXX|NNN|(?:^|/)(?:path/to|your[-_])")
_FILLER = regex(r"(?i)(?:^|[/_.-])(?:foo|bar|baz|qux|xxx+|xyz)(?:$|[/_.-])")
_SAMPLE_NAME = regex(
    r"(?:^|/)(?:(?:[Mm]y|[Yy]our|[Ss]ome|[Nn]ew)(?:[-_]|[A-Z])|(?:[a-zA-Z]|file\d?|filename|name|example)(?:\.|/?$))"
    r"|(?:^|[/_-])(?:N+|X+|NAME|ID)(?:$|[/_.-])|[-_]name(?:$|[/.])|[a-z]Name(?:$|/)|[a-z][NX][./]|Xxx"
    r"|(?:^|/)(?:test_)?(?:specific|something)[._-]|/test_(?:file|module|feature)\."
)
_MARKUP = regex(r"`[^`\n]*+`|\]\([^)\n]*+\)|https?://\S++")
_STOP = regex(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)[.!?][*_)]*+\s++(?![a-z(])|。")
_OPEN_QUOTE = regex(r'(?:(?<![^\s(*_])"(?=\S)[^"]*+|“[^”]*+)\Z')
_ITEM = regex(r"[ \t]*+(?:[-*+|]|\d++[.)])[ \t]")
_EXAMPLE = regex(
    r"(?i)\b(?:e\.?g\b|for (?:example|instance)|such as|like\b|examples?\W*+(?::|$)|ex:|suppose|imagine|say\b)|例"
    r"|\ban? (?:[\w-]++ ?)?$|\ban? [\w-]++ (?:named|called)\b"
)
_ELSEWHERE = regex(
    r"(?i)\b(?:(?:that|other|another|their|its|separate|sibling|parent|target|external|private|user's|consumer|\w++/\w++)"
    r"\W++(?:\w++ )?(?:repo|repos|repository|project|checkout|branch)\b|upstream|downstream|submodule|\(parent\b"
    r"|(?:in|from|of) the (?!(?:same|current|this|whole|main) )\S++ (?:repo|repository|branch)\b(?! root))|\(parent\b"
    r"|\b(?:on the (?!(?:same|current|main|master|default) )\S++ branch|(?:consumer|user|customer)(?:'s|s') app\w*+"
    r"|(?:in|inside) (?:the|a) (?:\w++ )?(?:image|container|tarball|wheel)|on the (?:server|host|device))(?![ -]side)\b"
)
_NOT_TODAY = regex(
    r"(?i)\b(?:was|were|had|removed|deleted|renamed|moved|replaced|supersede[ds]|former(?:ly)?|previous(?:ly)?|exists?"
    r"|no longer|used to|not yet|planned|todo|tbd|proposed|(?:if|when) (?:present|available)|(?:git-?)?ignored"
    r"|plan(?:ning)? to|coming soon|upcoming|untracked|uncommitted|(?:not|never) (?:committed|tracked|checked in))\b"
    r"|\b(?:not|no|instead of|rather than)(?: in| at| under)?[^\w\0]*+\0|\0\W*+(?:→|->)|❌|~~|削除|删除|存在"
    r"|\b(?:delete|remove|rename|move|replaces?|old|legacy|deprecated|obsolete|retired|wrong|bad)\b[^\0]{0,30}\0"
    r"|\[ \]\0|\bno [\w -]{1,30}\(\0"
)
_DOUBT = regex(
    r"(?i)\b(?:never|don't|do not|avoid|missing|absent|optional(?:ly)?|if|unless|whether|future|will|would|may|might"
    r"|legacy|deprecated|obsolete)\b"
)
_MADE = regex(
    r"(?i)(?:\b(?:is|are|be|gets?)|^\W*+)[ \w-]{0,16}(?:generated|created|written|produced|built|output)\b"
    r"|^\W*+(?:is|are|gets?) [ \w-]{1,24}(?:at|during) (?:the )?(?:build|release|install|deploy)"
)
_OUTPUT = regex(
    r"(?i)\b(?:creat(?:e[sd]?|ing)|generat(?:e[sd]?|ing)|writ(?:es?|ten|ing)|sav(?:e[sd]?|ing)|outputs?|produce[sd]?"
    r"|emit(?:s|ted)?|scaffolds?|append(?:s|ed)?|cop(?:y|ie[sd])|new|stored?|records?|downloads?|install(?:s|ed)"
    r"|artifacts?|deliverables?|cached?|logs? to|at runtime)\b|\b(?:add|make|touch|put)[^\w\0]*+\0|→[^\w\0]*+\0"
    r"|\b(?:put|place|keep your|track your|note your)\b[^\0]{0,40} (?:in|into|at|under)\0"
    r"|作成|生成|出力|保存|创建|输出|생성"
)
_UPDATES = regex(r"(?i)\b(?:updat|maintain)")
_SENDS_THERE = regex(
    r"(?i)\b(?:see|read|refer to|consult|follow|load|run|(?:defined|documented|described|located|lives?) (?:in|at))\b"
    r"[^\0]{0,80}\0"
)
_LISTED = regex(r"[^\w\0]*+\0\W*?[-\u2013—:]\s")
_SAMPLE_SECTION = regex(r"(?i)\b(?:examples?|samples?|outputs?|templates?|deliverables?|artifacts?|before|history)\b")
_OTHER_TIME_SECTION = regex(
    r"(?i)\b(?:to (?:create|add|write|delete|remove)|new files|removed|deleted|planned|proposed|roadmap|future|todo"
    r"|next steps|changelog|recent changes)\b"
)
# Scripts other than Latin and Greek, and small words of other languages that English lacks.
_NOT_ENGLISH = regex(
    r"[\u0400-\u1dff\u3040-\u9fff\uac00-\ud7af]|(?<![\w-])(?:und|mit|der|das|den|nicht|für|eine?|ist|les?|pas|dans"
    r"|une|pour|avec|el|las|del|una|para|con|que|não|uma|em|il|di|het|een|và|của)(?![\w-])"
)


def is_placeholder(path: str) -> bool:
    is_bare_word = "/" not in path and "." not in path.strip(".")
    return is_bare_word or bool(_PATTERN.search(path) or _FILLER.search(path))


def is_sample_name(path: str) -> bool:
    """Such as `src/a.ts` or `docs/new-page.md`. Real files have these names too, but less often than examples do."""
    return bool(_SAMPLE_NAME.search(path))


class Sentence(NamedTuple):
    """Code and addresses are blanked, so that their words do not count."""

    before: str
    after: str
    lead: str  # The line that introduces its list or table.
    heading: str
    is_quoted: bool

    @property
    def text(self) -> str:
        return f"{self.before}\0{self.after}"

    @property
    def is_example(self) -> bool:
        return self.is_quoted or bool(_EXAMPLE.search(self.before))

    @property
    def is_among_examples(self) -> bool:
        return bool(_EXAMPLE.search(self.lead) or _SAMPLE_SECTION.search(self.heading))

    @property
    def is_about_elsewhere(self) -> bool:
        return bool(_ELSEWHERE.search(f"{self.lead} {self.text}"))

    @property
    def denies_presence(self) -> bool:
        """It tells of the past, or reckons with the file's not being there."""
        return bool(_NOT_TODAY.search(f"{self.lead} {self.text}") or _OTHER_TIME_SECTION.search(self.heading))

    @property
    def is_understood(self) -> bool:
        """The doubts are known in English. A path that heads an entry of a list needs no words to be meant."""
        return bool(_LISTED.match(self.text) or not _NOT_ENGLISH.search(self.text))

    @property
    def has_doubt(self) -> bool:
        """Further on, a sentence says what the file does, in any words at all."""
        near = self.after.partition(")")[0] if self.after.startswith("(") else self.after[:_NEAR]
        return bool(_DOUBT.search(f"{self.lead} {self.before} {'' if _LISTED.match(self.text) else near}"))

    @property
    def is_about_output(self) -> bool:
        return bool(_OUTPUT.search(f"{self.lead} {self.before}\0") or _MADE.search(self.after))

    @property
    def sends_there(self) -> bool:
        return bool(_SENDS_THERE.search(self.text) or _LISTED.match(self.text))


def sentence_around(outline: Outline, path: Span) -> Sentence:
    text, block = outline.text, outline.block_at(path.start)
    line = line_around(text, path.start)
    start, end = line if block is None or text.startswith("|", line.start) else (block.start, block.end)
    is_code = text[path.start - 1] == "`"
    before = text[max(start, path.start - _REACH) : path.start - is_code]
    after = text[path.end + is_code : min(end, path.end + _REACH)]
    before, after = _MARKUP.sub("…", before), _MARKUP.sub("…", after)
    is_quoted = bool(_OPEN_QUOTE.search(before)) and ('"' in after or "”" in after)
    before, after = _STOP.split(before)[-1], _STOP.split(after)[0]
    above = text[max(outline.start, start - _LEAD_REACH) : start].splitlines()
    heading = next((each for each in reversed(above) if re.match(r"#++ ", each)), "")
    lead = _lead(above) if _ITEM.match(text, text.rfind("\n", 0, start) + 1) else ""
    return Sentence(" ".join(before.split()), " ".join(after.split()), lead, heading, is_quoted)


def is_made_on_the_way(outline: Outline, name: str) -> bool:
    """Whether any sentence has the file written, or reckons without it."""
    mentions = islice(re.finditer(rf"(?<=`)[^`\s]{{0,256}}?{re.escape(name)}(?=`)", outline.text), _MAX_MENTIONS)
    sentences = (sentence_around(outline, Span(*each.span())) for each in mentions)
    return any(each.is_about_output or each.denies_presence or _UPDATES.search(each.before) for each in sentences)


def _lead(above: list[str]) -> str:
    for line in reversed(above):
        if line.startswith("#"):
            break
        if line.rstrip("*_ ").endswith(":") or (line[:1].strip() and not _ITEM.match(f"{line} ") and line[0] != "|"):
            return _STOP.split(_MARKUP.sub("…", line))[-1]
    return ""
