"""Edits that mend a misused idiom of Python or NumPy."""

import ast
from contextlib import suppress

from lecture_lib.exercises.slips.edits import NUMPY, Edits, around, but, called, text
from lecture_lib.exercises.slips.source import Place

_IN_PLACE = ("append", "extend", "insert", "sort", "reverse", "update", "add")


def lists(place: Place) -> Edits:
    """A list is taken to work as an array does. The results look like those of other slips."""
    match node := place.node:
        case ast.Compare(
            left=ast.Name() as left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]
        ):
            said = "A list is compared as a whole, not item by item. Use a loop, or np.array."
            if isinstance(place.parent, ast.Call) or not place.in_loop:
                yield said, but(node, left=around(NUMPY + ".array({})", left))
                yield said, but(node, comparators=[around(NUMPY + ".array({})", right)])
        case ast.BinOp(ast.List([row]), ast.Mult(), times) | ast.BinOp(
            times, ast.Mult(), ast.List([row])
        ) if not isinstance(row, ast.Constant):
            said = "Multiplying a list of lists repeats one and the same row. Make each row anew."
            yield said, around(f"[{{}}.copy() for _ in range({ast.unparse(times)})]", row)


def statements(place: Place) -> Edits:
    match node := place.node:
        case ast.If(orelse=[ast.If() as second]):
            said = (
                "The elif is skipped whenever the test above it holds. It needs an if of its own."
            )
            both = ast.If(ast.Constant(True), [but(node, orelse=[]), second], [])
            yield said, but(both, moved=second)
        case ast.Assign(value=ast.Call() as call) if called(call) in _IN_PLACE:
            said = f"{called(call)} works in place and gives back None. Do not assign its result."
            yield said, ast.Expr(call)
        case ast.Expr(value=value) if isinstance(place.parent, ast.FunctionDef):
            if node is place.parent.body[-1]:
                yield "This is worked out, but never returned.", ast.Return(value)
    if place.field == "iter" and isinstance(node, ast.Name | ast.Subscript):
        yield "A loop over a dict gives its keys alone. Use .items().", around("{}.items()", node)
        said = "This loop gives the items, and you use them as positions. Use range(len(…))."
        yield said, around("range(len({}))", node)


def calls(place: Place) -> Edits:
    match node := place.node:
        case ast.Call(func=ast.Attribute(attr="choice"), args=[items, chances]):
            said = "The second argument of choice is a size. Name the probabilities: p=."
            yield said, but(node, args=[items], keywords=[ast.keyword("p", chances)])
        case ast.Call(func=ast.Attribute(attr="append" | "add" as name), args=[_, _, *_]):
            said = f"{name} takes one item. A tuple needs brackets of its own."
            yield said, but(node, args=[ast.Tuple(node.args, ast.Load())])
        case ast.Call(func=ast.Attribute(value=items, attr="sort"), args=[]):
            said = ".sort() gives back None. For a sorted copy, use sorted."
            yield said, but(node, func=ast.Name("sorted", ast.Load()), args=[items])


def expressions(place: Place) -> Edits:
    match node := place.node:
        case ast.Compare(
            first, [one, other], [ast.BinOp(op=ast.BitAnd() | ast.BitOr()) as middle, last]
        ):
            left = ast.Compare(first, [one], [middle.left])
            right = ast.Compare(middle.right, [other], [last])
            said = "& and | come before a comparison. Put each comparison in its own brackets."
            yield said, but(middle, left=left, right=right)
        case ast.UnaryOp(op=ast.Invert(), operand=labels):
            said = "~ turns the integers 0 and 1 into −1 and −2. Test with == 0."
            yield said, around("{} == 0", labels)
        case ast.Subscript(slice=ast.Name() as labels):
            said = "NumPy takes an index of 0s and 1s for positions. For a mask, test with == 1."
            yield said, but(node, slice=around("{} == 1", labels))
        case ast.Constant(value=str(words)) if "{" in words:
            with suppress(SyntaxError):
                filled = ast.parse(f"f{words!r}", mode="eval").body
                yield "Braces are filled in only if the string has an f before it.", filled
        case ast.BinOp(op=ast.Add() | ast.BitAnd() | ast.BitOr() | ast.Sub() as sign):
            forms = {"[{}]": "in a list", "({},)": "in a tuple, with a comma"}
            if not isinstance(sign, ast.Add):
                forms = {"set({})": "in a set"}
            for side in ("left", "right"):
                for form, where in forms.items():
                    item = getattr(node, side)
                    said = f"The two sides are of different kinds. Put {text(item)} {where}."
                    yield said, but(node, **{side: around(form, item)})
