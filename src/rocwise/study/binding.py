"""Matching a plan's column names to a dataset's."""

from dataclasses import replace
from typing import Any

from rocwise.data.dataset import Dataset
from rocwise.errors import InputError
from rocwise.study.options import UNNAMED, Option
from rocwise.study.plan import Plan


def bind(plan: Plan, dataset: Dataset) -> Plan:
    """The plan with every column spelled as the data spell it, and every role checked."""

    def spelled(name: str) -> str:
        return dataset.names[dataset.position(name)]

    markers = [spelled(name) for name in plan.markers]

    def marker(option: Option, name: str, value: str = "") -> str:
        if name == UNNAMED and len(markers) > 1:
            raise InputError("bare_value", option=option.name, marker=markers[0], value=value)
        if (found := spelled(name or markers[0])) not in markers:
            raise InputError("not_a_marker", option=option.name, value=name, markers=markers)
        return found

    def bound(option: Option, value: Any) -> Any:
        match option.takes, option.kind:
            case "COLUMN", "text":
                return spelled(value)
            case "COLUMN", "list":
                return [spelled(name) for name in value]
            case "MARKER", "list":
                return [marker(option, name) for name in value]
            case str(), "mapping":
                names = [marker(option, *entry) for entry in value.items()]
                return dict(zip(option.distinct(names), value.values(), strict=True))
        return value

    declared = Plan.declared()
    plan = replace(
        plan, **{name: bound(declared[name], value) for name, value in plan.changed().items()}
    )
    _require_one_role_each(plan)
    return plan


def _require_one_role_each(plan: Plan) -> None:
    roles = dict.fromkeys(plan.markers, "markers")
    for role in ("outcome", "weight"):
        if (column := getattr(plan, role)) is not None and roles.setdefault(column, role) != role:
            raise InputError("two_roles", column=column, option=roles[column], other_option=role)
