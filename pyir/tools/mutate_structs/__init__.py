"""Reorders and deletes struct fields across a whole program, where the program cannot tell."""

from .model import Field, Obstacle, Struct
from .mutate import Change, Outcome, apply_plan, apply_policy
from .plans import parse_map, parse_plan, read_plan
from .policies import Policy, drop_dead, drop_dead_then, pack, shuffle
from .report import format_outcome, format_report, format_suggestions, report_as_json
from .suggestions import Suggestion, suggest_orders
from .survey import describe_structs

__all__ = [
    "Change",
    "Field",
    "Obstacle",
    "Outcome",
    "Policy",
    "Struct",
    "Suggestion",
    "apply_plan",
    "apply_policy",
    "describe_structs",
    "drop_dead",
    "drop_dead_then",
    "format_outcome",
    "format_report",
    "format_suggestions",
    "pack",
    "parse_map",
    "parse_plan",
    "read_plan",
    "report_as_json",
    "shuffle",
    "suggest_orders",
]
