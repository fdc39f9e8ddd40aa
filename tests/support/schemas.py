"""The JSON Schemas in schemas/."""

import json
from pathlib import Path

from jsonschema.validators import validator_for

FOLDER = Path(__file__).parents[2] / "schemas"


def schema(name):
    return json.loads((FOLDER / f"{name}.schema.json").read_text(encoding="utf-8"))


def validator(document):
    kind = validator_for(document)
    kind.check_schema(document)
    return kind(document)


def validate_output(name, output):
    """Stricter than the schema, which allows new fields: each field of ours must be described."""
    validator(_closed(schema(name))).validate(output)


def _closed(node):
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    return {**closed, "additionalProperties": False} if node.get("type") == "object" else closed
