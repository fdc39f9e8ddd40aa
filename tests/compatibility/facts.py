"""JSON and JSON Schemas as lines of text, so that to add a field is to add lines, and to break one is to lose some."""

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}


def shape(value, place):
    """The type at each path in a value."""
    yield f"{place} is {_TYPES.get(type(value), 'null')}"
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from shape(inner, f"{place}.{key}")
    elif isinstance(value, list):
        for inner in value:
            yield from shape(inner, f"{place}[]")


def promises(node, place, document=None):
    """The keys, types and choices that a schema describes, and the keys that it requires."""
    document = document or node
    if not isinstance(node, dict):
        return
    if "$ref" in node:
        _, group, name = node["$ref"].split("/")
        yield from promises(document[group][name], place, document)
    for part in (part for word in ("allOf", "anyOf", "oneOf") for part in node.get(word, ())):
        yield from promises(part, place, document)
    types = node.get("type", [])
    yield from (f"{place} may be {kind}" for kind in ([types] if isinstance(types, str) else types))
    yield from (f"{place} may equal {value!r}" for value in node.get("enum", ()))
    if "const" in node:
        yield f"{place} may equal {node['const']!r}"
    yield from (f"{place} always has {key}" for key in node.get("required", ()))
    for key, inner in node.get("properties", {}).items():
        yield f"{place}.{key} is described"
        yield from promises(inner, f"{place}.{key}", document)
    yield from promises(node.get("items"), f"{place}[]", document)
    yield from promises(node.get("additionalProperties"), f"{place}.*", document)
