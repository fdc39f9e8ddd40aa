"""The schema of a skill's frontmatter, held against the agents and the rules."""

import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft7Validator

from agentreads.agents import AGENTS
from agentreads.authoring.skill_keys import KNOWN_KEYS
from agentreads.features.keys.skill_schema import KEYS, schema

FILE = Path(__file__).parents[2] / "schemas/skill-frontmatter.schema.json"
LEAST = {"name": "a-b", "description": "Does it."}


def test_the_file_is_current():
    assert json.loads(FILE.read_text()) == schema(), "Run `make docs`."
    Draft7Validator.check_schema(schema())


def test_it_has_the_keys_that_the_rules_know_and_says_what_each_agent_does():
    properties = schema()["properties"]

    assert properties.keys() == KNOWN_KEYS
    for agent in AGENTS:
        for key, effect in agent.skills.fields.items() if agent.skills else ():
            assert agent.title in properties[key]["markdownDescription"]
            assert effect in properties[key]["markdownDescription"]


def test_every_offered_value_is_valid():
    fields = [yaml.safe_load(f"{name}: {value}") for name, key in KEYS.items() for value, _ in key.values]

    assert fields
    assert [field for field in fields if not Draft7Validator(schema()).is_valid(LEAST | field)] == []


@pytest.mark.parametrize(
    "field",
    [{"name": "A b"}, {"name": "a" * 65}, {"description": ""}, {"description": "d" * 1025}, {"metadata": "x"}],
)
def test_it_rejects_what_some_agent_skips(field):
    assert not Draft7Validator(schema()).is_valid(LEAST | field)
