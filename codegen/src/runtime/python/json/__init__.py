"""What generated code uses to describe shapes, and to convert messages to and from JSON."""

from .containers import List, MapOf, NestedOption, Option, Row, SetOf, Tuple
from .descriptions import Recursive
from .messages import from_json, to_json
from .records import Enum, Field, RemovedField, Struct, Variant
from .scalars import Flags, FormatNumber, Pending
from .shape import Description
from .text import (
    Digits,
    Form,
    Longest,
    Maybe,
    Pattern,
    Present,
    Repeated,
    WithText,
    Word,
)

__all__ = [
    "Description",
    "Digits",
    "Enum",
    "Field",
    "Flags",
    "Form",
    "FormatNumber",
    "List",
    "Longest",
    "MapOf",
    "Maybe",
    "NestedOption",
    "Option",
    "Pattern",
    "Pending",
    "Present",
    "Recursive",
    "RemovedField",
    "Repeated",
    "Row",
    "SetOf",
    "Struct",
    "Tuple",
    "Variant",
    "WithText",
    "Word",
    "from_json",
    "to_json",
]
