"""Holds documents to the JSON Schemas in schema/."""

import functools
import json
from pathlib import Path

import jsonschema

FOLDER = Path(__file__).resolve().parents[2] / "schema"


def closed(schema):
    """The published schema leaves room for later keys. Today's output must have none of those."""
    return {"additionalProperties": False, **schema} if "properties" in schema else schema


OUTPUTS = json.loads((FOLDER / "output.schema.json").read_text(), object_hook=closed)["$defs"]


@functools.cache
def validator(name):
    schema = json.loads((FOLDER / f"{name}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def validate(document, name):
    validator(name).validate(document)


def definition_for(arguments, document):
    if "error" in document:
        return "error"
    if arguments[0] == "shard" and "--help" not in arguments:
        return f"shard_{arguments[1]}"
    flags = [name for name in ("version", "help") if f"--{name}" in arguments]
    return flags[0] if flags else next(word for word in arguments if word in OUTPUTS)


def validate_output(arguments, document):
    """Hold what a command printed with --json to that command's definition."""
    schema = {"$defs": OUTPUTS, "$ref": f"#/$defs/{definition_for(arguments, document)}"}
    jsonschema.Draft202012Validator(schema).validate(document)
