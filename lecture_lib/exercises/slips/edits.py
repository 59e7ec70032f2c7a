"""Small edits to code, each with the name of the slip that it would mend."""

import ast
import copy
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from lecture_lib.exercises.slips.source import Place

Edits: TypeAlias = Iterator[tuple[str, ast.AST]]
Editor: TypeAlias = Callable[[Place], Edits]

NUMPY = "__import__('numpy')"
_RELU = NUMPY + ".maximum({}, 0)"
_SPECIAL = "__import__('scipy.special').special"
_STEPS = {
    "{} is changed while it is still needed. Copy it.": "{}.copy()",
    "A minus sign is missing, before {}.": "-{}",
    "The absolute value of {} is needed.": "abs({})",
    "{} should be squared.": "{} ** 2",
    "{} is not put in lower case.": "{}.lower()",
    "{} is in reverse order.": "{}[::-1]",
    "{} needs sorting first.": "sorted({})",
    "{} needs sorting first, from the largest.": "sorted({})[::-1]",
    "Repeats in {} should count once.": "list(dict.fromkeys({}))",
    # Those below make an array too, and must not get the credit for that.
    "{} is used as a NumPy array, and is not one.": NUMPY + ".asarray({})",
    "{} can go below 0, and must not.": _RELU,
    "{} can go above 1, and must not.": "min({}, 1)",
    "The square root of {} is needed.": NUMPY + ".sqrt({})",
    "The logarithm of {} is needed.": NUMPY + ".log({})",
    "An exp is missing, around {}.": NUMPY + ".exp({})",
    "A tanh is missing, around {}.": NUMPY + ".tanh({})",
    "A sigmoid is missing, around {}.": _SPECIAL + ".expit({})",
    "A softmax is missing, around {}.": _SPECIAL + ".softmax({}, axis=-1)",
}
SIBLINGS = (
    ("sum", "mean", "prod", "max"),
    ("max", "min"),
    ("maximum", "minimum"),
    ("argmax", "argmin", "max"),
    ("log", "log2", "log10"),
    ("exp", "exp2"),
    ("any", "all"),
    ("zeros", "ones", "empty"),
    ("zeros_like", "ones_like", "empty_like", "copy"),
    ("append", "extend"),
    ("quantile", "percentile"),
    ("std", "var"),
    ("floor", "ceil"),
    ("sort", "argsort"),
    ("keys", "values", "items"),
    ("lower", "upper"),
    ("startswith", "endswith"),
    ("dot", "outer", "multiply"),
    ("hstack", "vstack"),
    ("len", "sum"),
    ("tanh", "tan"),
)
_REDUCERS = {"sum", "mean", "max", "min", "argmax", "argmin", "prod", "norm", "std", "var", "any"}
_REDUCERS |= {"all", "cumsum", "softmax", "logsumexp", "log_softmax", "concatenate", "sort"}
_SIGNS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"},
    **{ast.BitAnd: "&", ast.BitOr: "|", ast.FloorDiv: "//", ast.Lt: "<", ast.LtE: "<="},
    **{ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!=", ast.In: "in"},
    **{ast.NotIn: "not in", ast.And: "and", ast.Or: "or", ast.Is: "is", ast.IsNot: "is not"},
}
_OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.Mult, ast.BitOr),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add, ast.MatMult),
    ast.Div: (ast.Mult, ast.FloorDiv, ast.Sub),
    ast.MatMult: (ast.Mult,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_AT_EQUALITY: dict[type, type] = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
}
_OPPOSITES: dict[type, tuple[type, ...]] = {
    **dict.fromkeys((ast.Lt, ast.LtE), (ast.Gt, ast.GtE)),
    **dict.fromkeys((ast.Gt, ast.GtE), (ast.Lt, ast.LtE)),
    **{ast.Eq: (ast.NotEq,), ast.NotEq: (ast.Eq,), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,)},
}


def plain(place: Place) -> Edits:
    """Slips of Python itself, which no exercise's own mistakes describe better."""
    match node := place.node:
        case ast.BinOp(op=ast.FloorDiv()) | ast.AugAssign(op=ast.FloorDiv()):
            yield "// rounds down to a whole number. Divide with /.", but(node, op=ast.Div())
        case ast.BinOp(op=ast.BitXor()):
            yield "^ is not a power in Python. Write **.", but(node, op=ast.Pow())
        case ast.Compare(ops=[ast.Is()]):
            yield "is asks if two things are one object. Use ==.", but(node, ops=[ast.Eq()])
        case ast.Call(func=ast.Attribute(attr="max" | "min" as name), args=[_, _]):
            said = f"np.{name} takes an axis second. To compare two values, use np.{name}imum."
            yield said, renamed(node, f"{name}imum")
        case ast.For() | ast.While():
            said = "The return is inside the loop, which so ends too early. Move it after the loop."
            match node.body:
                case [*rest, ast.Return() as last]:
                    yield said, _block(but(node, body=rest or [ast.Pass()]), last, at=last)
                case [*rest, ast.If(orelse=[ast.Return() as last]) as test]:
                    yield said, _block(but(node, body=[*rest, but(test, orelse=[])]), last, at=last)
                case [
                    *rest,
                    ast.If(body=[*kept, ast.Return() as last])
                    | ast.For(body=[*kept, ast.Return() as last]) as inner,
                ] if kept:
                    yield (
                        said,
                        _block(but(node, body=[*rest, but(inner, body=kept)]), last, at=last),
                    )


def axes(place: Place) -> Edits:
    node = place.node
    if not (isinstance(node, ast.Call) and (name := called(node)) in _REDUCERS):
        return
    others = [one for one in node.keywords if one.arg not in ("axis", "keepdims")]
    given = {one.arg: ast.unparse(one.value) for one in node.keywords}
    arguments = node.args
    if arguments and ast.unparse(arguments[-1]) in ("0", "1", "-1", "2"):
        given["axis"], arguments = ast.unparse(arguments[-1]), arguments[:-1]
    was, kept = given.get("axis", "None"), "keepdims" in given
    for axis, keep in itertools.product(dict.fromkeys([was, "0", "-1", "None"]), (kept, not kept)):
        if axis == was:
            said = f"The {name} drops its axis, and lines up with the wrong one. Keep it: keepdims."
            said = f"The {name} keeps an axis that is not wanted: keepdims." if kept else said
        elif was == "None":
            said = f"The {name} is taken with no axis, and needs one."
        else:
            said = f"The {name} is taken along the wrong axis."
        named = [ast.keyword("axis", _code(axis)), *[ast.keyword("keepdims", _code("True"))] * keep]
        if (axis, keep) != (was, kept):
            yield said, but(node, args=arguments, keywords=others + named)


def operators(place: Place) -> Edits:
    node = place.node
    if isinstance(node, ast.Compare):
        for i, old in enumerate(map(type, node.ops)):
            for new in filter(None, [_AT_EQUALITY.get(old), *_OPPOSITES.get(old, ())]):
                is_tie = new is _AT_EQUALITY.get(old)
                fault = "goes wrong when its two sides are equal" if is_tie else "is the wrong way"
                ops = [*node.ops[:i], new(), *node.ops[i + 1 :]]
                yield f"The comparison {_SIGNS[old]} {fault}.", but(node, ops=ops)
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        for new in _OTHER_OPERATORS.get(old := type(node.op), ()):
            if new in (ast.Mult, ast.Div) and ast.unparse(node).endswith(" 1"):
                continue  # that only takes the 1 away
            yield f"You have {_SIGNS[old]} where {_SIGNS[new]} is needed.", but(node, op=new())
    match node:
        case ast.UnaryOp(op=ast.USub()):
            yield "There is a minus sign too many.", node.operand
        case ast.UnaryOp(op=ast.Not() | ast.Invert()):
            yield "The test is the wrong way round.", node.operand
        case ast.BinOp(op=ast.Mult(), right=ast.Constant(value=2)):
            yield "* 2 doubles. A square is ** 2.", but(node, op=ast.Pow())
        case ast.Assign(targets=[ast.Name() | ast.Subscript() as target]) if place.in_loop:
            said = "= replaces what the loop has gathered so far. Add to it, with +=."
            if text(node.value) not in ("0", "0.0", "[]"):  # to add nothing only drops the line
                yield said, ast.AugAssign(target, ast.Add(), node.value)
        case ast.AugAssign():
            said = "This builds on the old value, and should replace it."
            yield said, ast.Assign([node.target], node.value)
        case ast.Break():
            yield "break ends the whole loop. To skip one item, use continue.", ast.Continue()
        case ast.Continue():
            yield "continue goes on to the next item, where the loop should end.", ast.Break()


def orders(place: Place) -> Edits:
    match node := place.node:
        case ast.BinOp(left=left, op=op, right=right):
            if type(op) in (ast.Sub, ast.Div, ast.MatMult, ast.Add):
                said = f"The two sides of {_SIGNS[type(op)]} are swapped."
                yield said, but(node, left=right, right=left)
            said = "Brackets are missing or misplaced, so the operations come in the wrong order."
            if isinstance(left, ast.BinOp) and not isinstance(left.op, ast.Pow):
                yield said, but(left, right=but(node, left=left.right))
            if isinstance(right, ast.BinOp) and not isinstance(right.op, ast.Pow):
                yield said, but(right, left=but(node, right=right.left))
            if isinstance(left, ast.Call) and left.args:
                inside = [but(node, left=left.args[0]), *left.args[1:]]
                yield (
                    f"This belongs inside the {called(left)}, not after it.",
                    but(left, args=inside),
                )
        case ast.Call(args=[ast.BinOp() as inner, *rest]):
            said = f"Part of what is inside the {called(node)} belongs after it."
            yield said, but(inner, left=but(node, args=[inner.left, *rest]))
        case ast.Call(args=[ast.Call(args=[first, *more]) as inner]):
            said = f"The {called(node)} and the {called(inner)} are taken in the wrong order."
            yield said, but(inner, args=[but(node, args=[first]), *more])
        case ast.IfExp():
            yield "The two branches are swapped.", but(node, body=node.orelse, orelse=node.body)
        case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper) as cut) if not (
            lower and upper
        ):
            said = "The slice takes the wrong end."
            yield said, but(node, slice=but(cut, lower=upper, upper=lower))
            if end := lower or upper:
                minus = ast.UnaryOp(ast.USub(), end)
                yield said, but(node, slice=but(cut, lower=upper and minus, upper=lower and minus))
        case ast.Subscript(value=ast.Subscript() as inner):
            said = "The two indices are swapped."
            yield said, but(node, value=but(inner, slice=node.slice), slice=inner.slice)
    if isinstance(place.parent, ast.Assign) and all(
        isinstance(side, ast.Tuple) for side in (place.parent.value, place.parent.targets[0])
    ):
        return  # a, b = x, y only gives things their names
    field = "args" if isinstance(node, ast.Call) else "elts"
    for i, j in itertools.combinations(range(min(len(items := getattr(node, field, [])), 6)), 2):
        swapped = list(items)
        swapped[i], swapped[j] = items[j], items[i]
        yield f"{text(items[i])} and {text(items[j])} are swapped.", but(node, **{field: swapped})


def functions(place: Place) -> Edits:
    node = place.node
    if isinstance(place.parent, ast.BinOp) and isinstance(place.parent.op, ast.MatMult):
        yield "A transpose is missing.", ast.Attribute(node, "T", ast.Load())
    if isinstance(node, ast.Attribute) and place.field != "func":
        yield "This is never called: its brackets are missing.", ast.Call(node, [], [])
    if isinstance(call := place.parent, ast.Call) and place.field == "func":
        for other in siblings(called(call)):
            yield f"You have {called(call)} where {other} is needed.", renamed(call, other).func
    if not isinstance(node, ast.Call):
        return
    name = called(node)
    if name == "tanh" and node.args:
        yield "You have tanh where a ReLU is needed.", around(_RELU, node.args[0])
    if name in ("maximum", "sigmoid", "expit") and node.args:
        yield f"You have {name} where tanh is needed.", around(NUMPY + ".tanh({})", node.args[0])
    named = [one for one in node.keywords if one.arg != "dtype"]
    if name in ("array", "asarray", "full", "zeros") or name.endswith("_like"):
        said = "This array holds integers, so the fractions put into it are cut off."
        yield said, but(node, keywords=[*named, ast.keyword("dtype", _code("float"))])
    if name == "sorted" or (name == "sort" and not node.args):
        said = "This sorts in the wrong direction."
        yield said, but(node, keywords=[*node.keywords, ast.keyword("reverse", _code("True"))])
    for one in node.keywords:
        rest = [other for other in node.keywords if other is not one]
        yield f"The option {text(one)} is wrong here.", but(node, keywords=rest)


def loops(place: Place) -> Edits:
    node = place.node
    if isinstance(node, ast.For | ast.While | ast.If) and len(node.body) > 1:
        first, *rest = node.body
        if isinstance(first, ast.Assign) and not isinstance(node, ast.If):
            said = "This starts afresh on every pass of the loop. It belongs before the loop."
            yield said, _block(first, but(node, body=rest), at=first)
        *rest, last = node.body
        said = f"This is indented too far: it belongs after the {type(node).__name__.lower()}."
        yield said, _block(but(node, body=rest), last, at=last)
    for i, (block, after) in enumerate(itertools.pairwise(_body(node))):
        if isinstance(block, ast.For | ast.While | ast.If):
            said = f"This belongs inside the {type(block).__name__.lower()} above it. Indent it."
            moved = [but(block, body=[*block.body, after])]
        elif isinstance(after, ast.For | ast.While):
            said = "This is done once, and is needed on every pass of the loop below it."
            moved, after = [but(after, body=[block, *after.body])], block
        else:
            said, moved = "This comes too late: it belongs before the line above.", [after, block]
        body = [*node.body[:i], *moved, *node.body[i + 2 :]]
        yield said, _marked(but(node, body=body), after)


def ones(place: Place) -> Edits:
    node, parent = place.node, place.parent
    is_bound = isinstance(parent, ast.Call) and called(parent) == "range" and place.field == "args"
    is_index = isinstance(parent, ast.Slice) or place.field == "slice"
    is_length = isinstance(node, ast.Call) and called(node) == "len"
    match node:
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            the = "The" if isinstance(parent, ast.Compare | ast.Return) else "Off by one: the"
            what = "The index" if place.field == "slice" else f"{the} number"
            for other in (number + 1, number - 1):
                yield f"{what} {number} should be {other}.", ast.Constant(other)
        case _ if (is_bound or is_index or is_length) and _is_value(place):
            yield f"Off by one: {text(node)} is 1 too small.", around("{} + 1", node)
            yield f"Off by one: {text(node)} is 1 too large.", around("{} - 1", node)


def starts(place: Place) -> Edits:
    match node := place.node:
        case ast.Call(func=ast.Name(id="range"), args=[end]):
            yield "Off by one: this should count from 1.", but(node, args=[_code("1"), end])
            yield "Off by one: this should count from 1.", around("range(1, {} + 1)", end)
        case ast.Call(func=ast.Name(id="enumerate"), args=[items]):
            yield "Off by one: this should count from 1.", but(node, args=[items, _code("1")])
        case ast.Name() if _is_value(place):
            yield f"Off by one: {node.id} is 1 too small here.", around("{} + 1", node)
            yield f"Off by one: {node.id} is 1 too large here.", around("{} - 1", node)


def spellings(place: Place, words: Iterable[object]) -> Edits:
    """A string that should be one of those in the solution."""
    if isinstance(node := place.node, ast.Constant) and isinstance(node.value, str):
        for word in dict.fromkeys(words):
            if isinstance(word, str) and word != node.value:
                yield f"You have {node.value!r} where {word!r} is needed.", ast.Constant(word)


def values(place: Place) -> Edits:
    node = place.node
    if not _is_value(place):
        return
    is_number = isinstance(node, ast.Constant) and type(node.value) in (int, float)
    if is_number and isinstance(place.parent, ast.Assign | ast.Tuple | ast.UnaryOp):
        for start in ("float('inf')", "-float('inf')"):
            yield (
                "A search for the best must start from a value that any other beats.",
                _code(start),
            )
    if is_number:
        for name in _parameters(place):
            yield f"The number {text(node)} is fixed, where {name} should be used.", _code(name)
    if isinstance(node, ast.Name):
        for name in _variables(place):
            if name != node.id and node.id not in ("np", "math"):
                yield f"You use {node.id} where {name} is needed.", _code(name)


def extras(place: Place) -> Edits:
    """Something is there that should not be."""
    match node := place.node:
        case ast.Call() if called(node) not in ("map", "filter", "zip"):
            for inner in inputs(node):
                yield f"The {called(node)} should not be there.", inner
        case ast.BinOp() if type(node.op) in _SIGNS:
            sign = _SIGNS[type(node.op)]
            the = "Off by one: the" if sign + text(node.right) in ("+1", "-1") else "The"
            yield f"{the} {sign} {text(node.right)} should not be there.", node.left
            if sign in ("+", "*", "|", "&", "-"):
                yield f"The {text(node.left)} {sign} should not be there.", node.right
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            yield f"The slice is wrong: all of {text(node.value)} is needed, as it is.", node.value
        case ast.BoolOp(values=[left, right]):
            yield f"The test {text(right)} should not be there.", left
            yield f"The test {text(left)} should not be there.", right
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            if any(one.ifs for one in node.generators):
                every = [but(one, ifs=[]) for one in node.generators]
                yield "The if leaves out items that count.", but(node, generators=every)
        case ast.Attribute(attr="T"):
            yield "This should not be transposed.", node.value
        case ast.Break():
            yield "The break ends the loop too early.", ast.Pass()


def gaps(place: Place) -> Edits:
    """Something is missing."""
    node = place.node
    if not _is_value(place) or isinstance(node, ast.Constant | ast.Tuple | ast.Compare):
        return
    what = text(node)
    for said, pattern in _STEPS.items():
        yield said.format(what), around(pattern, node)
    used = {one.id for one in ast.walk(place.function) if isinstance(one, ast.Name)}
    for name in (name for name in _parameters(place) if name not in used):
        yield f"{name} is not added to {what}.", around("{} + " + name, node)
        yield f"{what} is not multiplied by {name}.", around("{} * " + name, node)
        yield f"{what} is not cut off at {name}.", around(f"{{}}[:{name}]", node)
    if isinstance(place.parent, ast.Return | ast.Assign | ast.AugAssign):
        if not isinstance(getattr(node, "op", None), ast.Div):
            yield f"{what} is not divided by its sum.", around("{} / " + NUMPY + ".sum({})", node)
        for name in _variables(place):
            yield f"{what} is not divided by len({name}).", around(f"{{}} / len({name})", node)
            yield f"{what} is not divided by {name}.", around("{} / " + name, node)
            yield f"{what} is not multiplied by {name}.", around("{} * " + name, node)


def but(node: Any, **fields: Any) -> Any:
    """A node like this one but for these fields."""
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def called(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", "call"))


def renamed(call: ast.Call, name: str) -> Any:
    return but(call, func=but(call.func, **{"attr" if hasattr(call.func, "attr") else "id": name}))


def siblings(name: str) -> list[str]:
    """The functions that are taken for this one."""
    return [other for group in SIBLINGS if name in group for other in group if other != name]


def inputs(call: ast.Call) -> list[ast.expr]:
    """What a call may be working on: an argument, or the object whose method it is."""
    owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    found = call.args[:2] + [one for one in owner if text(one) not in ("np", "math")]
    return [one for one in found if not isinstance(one, ast.Constant | ast.Starred)]


def text(node: ast.AST) -> str:
    whole = ast.unparse(node).partition("\n")[0]
    return whole if len(whole) <= 70 else whole[:70] + "…"


def _code(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body


def around(pattern: str, node: ast.AST) -> ast.expr:
    """The code of ``pattern``, with the node in place of each ``{}``."""

    class Filler(ast.NodeTransformer):
        def visit_Dict(self, _: ast.Dict) -> ast.AST:  # the {} of the pattern
            return node

    filled: ast.expr = Filler().visit(_code(pattern))
    return filled


def _block(*statements: ast.stmt, at: ast.stmt) -> ast.AST:
    return _marked(ast.If(ast.Constant(True), list(statements), []), at)


def _marked(node: ast.AST, at: ast.stmt) -> ast.AST:
    """The node, noting which statement in it was moved."""
    vars(node)["moved"] = at
    return node


def _body(node: ast.AST) -> list[ast.stmt]:
    return node.body if isinstance(node, ast.For | ast.While | ast.If) else []


def _parameters(place: Place) -> list[str]:
    return [one.arg for one in place.function.args.args]


def _variables(place: Place) -> list[str]:
    names = [one for one in ast.walk(place.function) if isinstance(one, ast.Name)]
    own = [one.id for one in names if isinstance(one.ctx, ast.Store)]
    return list(dict.fromkeys(_parameters(place) + own))


def _is_value(place: Place) -> bool:
    node = place.node
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred | ast.Lambda):
        return False
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and place.field != "func"
    is_text = isinstance(place.parent, ast.JoinedStr | ast.Expr)
    return is_read and not is_text and getattr(node, "id", "") not in ("np", "math")
