#!/usr/bin/env python3
"""Turns a file of `berth fit` or `berth identify` into a header, for programs that read no YAML.

NAME.h defines NAME_c_model() for the C interface, and in C++ also NAME_model().
"""

import argparse
import math
import re
from pathlib import Path
from typing import Any

import yaml

FEATURE = "(d|ddot|x|y|z|vx|vy|vz)"
TERM = re.compile(rf"const|{FEATURE}(\*{FEATURE}){{0,2}}")
COMMON_KEYS = {"format": 1, "kind": None, "provenance": None}
EVERYWHERE = {
    "distance": [0, math.inf],
    "height": [-math.inf, math.inf],
    "climb": [-math.inf, math.inf],
    "speed": math.inf,
}
ATTENTION_KEYS = "period lag lapse recovery noise noise_growth weights means deviations".split()

HEADER = """\
/* Made by model_header.py: change the model's file, not this one. */
#pragma once
/* NOLINTBEGIN */
#include <berth/berth.h>
#include <math.h>

{c}
#ifdef __cplusplus
{cpp}#endif
/* NOLINTEND */
"""


def literal(value: Any) -> str:
    """A number, or a list of them, in C."""
    if isinstance(value, list):
        return "{" + ", ".join(map(literal, value)) + "}"
    return repr(float(value)).replace("inf", "INFINITY")


def with_defaults(given: dict, required: list[str], defaults: dict) -> dict:
    """A misspelt key would otherwise fly as its default."""
    for key in given:
        if key not in required and key not in defaults:
            raise ValueError(f"{key}: unknown key")
    for key in required:
        if key not in given:
            raise ValueError(f"{key}: is required")
    return defaults | given


def arousal_functions(name: str, file: dict) -> tuple[str, str]:
    optional = {"synthetic": False, "range": math.inf, "coverage": {}, "attention": None}
    file = with_defaults(file, ["terms"], COMMON_KEYS | optional)
    for term in file["terms"]:
        if not TERM.fullmatch(term):
            raise ValueError(f"terms.{term}: must be const, or a product of up to three features")
    terms = "".join(f'    {{"{term}", {literal(w)}}},\n' for term, w in file["terms"].items())
    coverage = literal(list(with_defaults(file["coverage"], [], EVERYWHERE).values()))
    c_range = 0 if file["range"] == math.inf else file["range"]
    c = f"""\
static inline const berth_arousal_model* {name}_c_model(void) {{
  static const berth_term terms[] = {{
{terms}  }};
  static const berth_coverage coverage = {coverage};
  static const berth_arousal_model model = {{
    terms, {len(file["terms"])}, {literal(c_range)}, &coverage}};
  return &model;
}}
"""
    attention = "std::nullopt"
    if file["attention"] is not None:
        fields = with_defaults(file["attention"], ATTENTION_KEYS, {})
        attention = "berth::arousal::Attention" + literal([fields[key] for key in ATTENTION_KEYS])
    cpp = f"""\
#include <berth/arousal/model.h>

static inline berth::arousal::Model {name}_model() {{
  const berth_arousal_model& c = *{name}_c_model();
  berth::arousal::Model model;
  for (const berth_term& term : std::span(c.terms, c.term_count))
    model.weights[*berth::arousal::find_term(term.name)] = term.weight;
  model.range = {literal(file["range"])};
  model.coverage = {coverage};
  model.attention = {attention};
  model.synthetic = {int(file["synthetic"] is True)};
  return model;
}}
"""
    return c, cpp


def dynamics_functions(name: str, file: dict) -> tuple[str, str]:
    optional = {
        "command": "acceleration",
        "offset": None,
        "input_delay": 0,
        "input_rate_limit": math.inf,
    }
    file = with_defaults(file, ["step", "states", "inputs", "A", "B"], COMMON_KEYS | optional)
    if file["command"] not in ("acceleration", "velocity"):
        raise ValueError(f"command = {file['command']}: must be acceleration or velocity")
    states, inputs = len(file["states"]), len(file["inputs"])
    file["offset"] = [[number] for number in file["offset"] or [0] * states]
    arrays = ""
    for key, columns in (("A", states), ("B", inputs), ("offset", 1)):
        if [len(row) for row in file[key]] != [columns] * states:
            raise ValueError(f"{key}: must be {states} by {columns}")
        arrays += f"  static const double {key.lower()}[] = {literal(sum(file[key], []))};\n"
    c = f"""\
static inline const berth_linear_model* {name}_c_model(void) {{
{arrays}  static const berth_linear_model model = {{
    {int(file["command"] == "velocity")}, {literal(file["step"])}, {states}, {inputs}, a, b, offset,
    {file["input_delay"]:d}, {literal(file["input_rate_limit"])}}};
  return &model;
}}
"""
    cpp = f"""\
#include <berth/dynamics/linear_model.h>

static inline berth::dynamics::LinearModel {name}_model() {{
  const berth_linear_model& c = *{name}_c_model();
  return {{berth::dynamics::Command::{file["command"]}, c.step, c.states, c.inputs,
          {{c.a, c.a + c.states * c.states}}, {{c.b, c.b + c.states * c.inputs}},
          {{c.offset, c.offset + c.states}}, c.input_delay, c.input_rate_limit}};
}}
"""
    return c, cpp


def header_text(name: str, file: Any) -> str:
    """Ranges are not checked here, since the controller checks them when it is made."""
    if not isinstance(file, dict):
        raise ValueError("must hold `key: value` pairs")
    if "refused" in file:
        raise ValueError(f"`berth fit` refused it, so it must not be flown. {file['refused']}")
    if file.get("format", 1) != 1:
        raise ValueError(f"format = {file['format']}: must be 1")
    c, cpp = (arousal_functions if "terms" in file else dynamics_functions)(name, file)
    return HEADER.format(c=c, cpp=cpp)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="arousal.yaml or dynamics.yaml")
    parser.add_argument("header", type=Path, help="NAME.h, where NAME is an identifier")
    arguments = parser.parse_args()
    if not arguments.header.stem.isidentifier():
        parser.error(f"{arguments.header}: its name must be an identifier, such as my_copter.h")
    try:
        file = yaml.safe_load(arguments.model.read_bytes())
        arguments.header.write_text(header_text(arguments.header.stem, file))
    except (OSError, TypeError, ValueError, yaml.YAMLError) as error:
        parser.exit(2, f"{arguments.model}: {error}\n")


if __name__ == "__main__":
    main()
