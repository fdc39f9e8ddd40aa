"""Saying in a few lines how two loads differ."""

CONTEXT = 60


def describe(left, right, labels):
    """Lines about two unequal loads, each in the form of a case's `expect`. `labels` names the two."""
    sides = list(zip(labels, (left, right), strict=True))
    if errors := [f"{label} failed: {load['error']}" for label, load in sides if "error" in load]:
        return errors
    lines = []
    if left.get("text") != right.get("text"):
        lines += _texts("text", left["text"], right["text"], labels)
    if left.get("scoped") != right.get("scoped"):
        rows = (
            [[row["path"], f"{row['globs']} | {row['description']}"] for row in side["scoped"]] for _, side in sides
        )
        lines += _pairs("listed rule", *rows, labels)
    for key, noun in (("blocks", "block"), ("skills", "skill")):
        if left.get(key) != right.get(key):
            lines += _pairs(noun, left[key], right[key], labels)
    if left.get("subagents") != right.get("subagents"):
        rows = ([[name, f"{text} (Tools: {tools})"] for name, text, tools in side["subagents"]] for _, side in sides)
        lines += _pairs("subagent", *rows, labels)
    for key in ("run", "attached"):
        if left.get(key) != right.get(key):
            lines += _texts(key, str(left[key]), str(right[key]), labels)
    return lines


def _pairs(noun, left, right, labels):
    only_left, only_right = _without(left, right), _without(right, left)
    if not only_left and not only_right:
        orders = ([name for name, _ in pairs] for pairs in (left, right))
        return [f"{noun} order, {label}: {order}" for label, order in zip(labels, orders, strict=True)]
    lines = []
    for name, text in only_left:
        if other := next((pair for pair in only_right if pair[0] == name), None):
            only_right.remove(other)
            lines += _texts(f"{noun} {name}", text, other[1], labels)
        else:
            lines.append(f"{noun} {name}: only {labels[0]}")
    return lines + [f"{noun} {name}: only {labels[1]}" for name, _ in only_right]


def _without(pairs, others):
    rest = list(pairs)
    for pair in others:
        if pair in rest:
            rest.remove(pair)
    return rest


def _texts(title, left, right, labels):
    at = next((i for i, (a, b) in enumerate(zip(left, right, strict=False)) if a != b), min(len(left), len(right)))
    window = slice(max(0, at - CONTEXT), at + CONTEXT)
    width = max(map(len, labels))
    shown = [f"  {label:{width}} {text[window]!a}" for label, text in zip(labels, (left, right), strict=True)]
    return [f"{title}: differs at character {at}", *shown]
