"""Every operation's value is NumPy's or SciPy's, and its gradient is that of finite differences."""

import copy
import operator
import pickle
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse, special

from lecture_lib import nn

SMALL = {"min_dims": 0, "max_dims": 3, "max_side": 3}
shapes = arrays.array_shapes(**SMALL)
solid_shapes = arrays.array_shapes(min_dims=1, max_dims=3, max_side=3)
rngs = st.integers(0, 2**16).map(np.random.default_rng)


def positive(rng, shape):
    return np.asarray(rng.uniform(0.5, 2, shape))


def signed(rng, shape):
    return np.asarray(positive(rng, shape) * rng.choice([-1, 1], shape))  # clear of ReLU's corner


def assert_right(ours, oracle, *xs):
    value = ours(*map(nn.Tensor, xs)).value
    np.testing.assert_allclose(value, oracle(*xs), atol=1e-12, strict=True)
    if value.size:
        assert nn.check_layer(ours, *xs)
    singles = [nn.Tensor(x.astype(np.float32)) for x in xs]
    y = ours(*singles)
    y.sum().backward()
    assert {y.value.dtype, *(x.gradient.dtype for x in singles)} == {np.dtype(np.float32)}


def assert_right_with_a_constant_on_either_side(f, a, b):
    assert_right(f, f, a, b)
    assert nn.check_layer(lambda x: f(x, b), a)
    assert nn.check_layer(lambda x: f(a, x), b)
    assert nn.check_layer(lambda x: f(a.tolist(), x), b)


@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "pow"])
@given(arrays.mutually_broadcastable_shapes(num_shapes=2, **SMALL), rngs)
def test_arithmetic_with_broadcasting(name, pair, rng):
    a, b = pair.input_shapes
    left = positive(rng, a) if name == "pow" else signed(rng, a)
    assert_right_with_a_constant_on_either_side(getattr(operator, name), left, signed(rng, b))


@given(arrays.mutually_broadcastable_shapes(signature=np.matmul.signature, max_dims=2), rngs)
def test_products_of_vectors_matrices_and_batches(pair, rng):
    a, b = (signed(rng, shape) for shape in pair.input_shapes)
    assert_right_with_a_constant_on_either_side(operator.matmul, a, b)


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix, sparse.coo_array])
@pytest.mark.parametrize("shape", [(3,), (3, 2)])
def test_a_sparse_matrix_times_a_tensor(kind, shape, rng):
    counts = rng.integers(0, 2, (4, 3))
    assert_right(lambda w: kind(counts) @ w, lambda w: counts @ w, signed(rng, shape))


ELEMENTWISE = {
    "exp": (nn.exp, np.exp),
    "log": (lambda x: nn.log(x * x), lambda x: np.log(x * x)),
    "tanh": (nn.tanh, np.tanh),
    "sigmoid": (nn.sigmoid, special.expit),
    "relu": (nn.relu, lambda x: np.maximum(x, 0)),
    "minus": (operator.neg, operator.neg),
    "cube": (lambda x: x**3 / np.sqrt(2), lambda x: x**3 / np.sqrt(2)),
}


@pytest.mark.parametrize("name", ELEMENTWISE)
@given(shapes, rngs)
def test_functions_of_each_entry(name, shape, rng):
    assert_right(*ELEMENTWISE[name], signed(rng, shape))


@st.composite
def shapes_and_axes(draw):
    shape = draw(solid_shapes)
    one = st.integers(-len(shape), len(shape) - 1)
    return shape, draw(st.none() | one | arrays.valid_tuple_axes(len(shape), min_size=1))


@pytest.mark.parametrize("name", ["sum", "mean", "max"])
@given(shapes_and_axes(), st.booleans(), rngs)
def test_reductions(name, drawn, keepdims, rng):
    f = operator.methodcaller(name, drawn[1], keepdims=keepdims)
    assert_right(f, f, signed(rng, drawn[0]))


@pytest.mark.parametrize("name", ["softmax", "log_softmax", "logsumexp"])
@given(shapes_and_axes(), rngs)
def test_the_softmax_family(name, drawn, rng):
    ours, oracle, (shape, axis) = getattr(nn, name), getattr(special, name), drawn
    assert_right(lambda z: ours(z, axis=axis), lambda z: oracle(z, axis=axis), signed(rng, shape))


@given(solid_shapes, rngs)
def test_cross_entropy_over_any_leading_axes(shape, rng):
    y = rng.integers(shape[-1], size=shape[:-1])

    def oracle(z):
        return -3 * np.take_along_axis(special.log_softmax(z, -1), y[..., None], -1).mean()

    assert_right(lambda z: 3 * nn.cross_entropy(z, y), oracle, signed(rng, shape))


@given(solid_shapes, st.data(), rngs)
def test_indexing_by_slices_masks_and_repeated_positions(shape, data, rng):
    rows = rng.integers(-shape[0], shape[0], 5)
    where = data.draw(
        arrays.basic_indices(shape, allow_newaxis=True)
        | arrays.integer_array_indices(shape, result_shape=solid_shapes)
        | st.sampled_from([rows, rows.tolist(), (rows, ...), (..., [0, 0]), (rows, None)])
        | st.sampled_from([rng.random(shape) < 0.5, rng.random(shape[0]) < 0.5])
    )
    f = operator.itemgetter(where)
    assert_right(f, f, signed(rng, shape))


@pytest.mark.parametrize("dtype", [np.int8, np.int64, np.uint64])
def test_many_rows_of_a_table_each_add_their_gradient(dtype, rng):
    table, ids = nn.Tensor(np.zeros((200, 20))), rng.integers(-9, 9, (30, 20))
    ids = (abs(ids) if dtype is np.uint64 else ids).astype(dtype)
    table[ids].sum().backward()
    counts = np.bincount(ids.ravel().astype(int) % 200, minlength=200)
    assert (table.gradient == counts[:, None]).all()


@given(solid_shapes, rngs)
def test_reshaping_and_transposing(shape, rng):
    axes = (rng.permutation(len(shape)) - rng.choice([0, len(shape)])).tolist()
    for f in (
        lambda x: x.reshape(-1, 1),
        lambda x: x.reshape(shape[::-1]),
        lambda x: x.transpose(*axes),
        lambda x: x.transpose(axes),
        lambda x: x.transpose(None),
        lambda x: x.T,
    ):
        assert_right(f, f, signed(rng, shape))


@pytest.mark.parametrize("name", ["concatenate", "stack"])
@given(solid_shapes, st.integers(-1, 0), st.integers(1, 3), rngs)
def test_joining_with_one_tensor_given_twice(name, shape, axis, n, rng):
    assert_right(
        lambda *xs: getattr(nn, name)([*xs, xs[0]], axis),
        lambda *xs: getattr(np, name)([*xs, xs[0]], axis),
        *(signed(rng, shape) for _ in range(n)),
    )


STEPS = [
    lambda a, b: a + b,
    lambda a, b: a * b,
    lambda a, b: nn.tanh(a @ b),
    lambda a, b: a.T - b.mean(axis=0),
    lambda a, b: a[[1, 1]] + b[0],
    lambda a, b: nn.softmax(a) + b.sum(),
]


@given(st.lists(st.tuples(st.sampled_from(STEPS), *[st.integers(0, 9)] * 2), max_size=6), rngs)
def test_any_graph_with_shared_parts(program, rng):
    def run(*made):
        for step, i, j in program:
            made += (step(made[i % len(made)], made[j % len(made)]),)
        return nn.stack(made)

    assert nn.check_layer(run, rng.uniform(-1, 1, (2, 2)), rng.uniform(-1, 1, (2, 2)))


def test_each_backward_adds_its_gradient_once():
    x = nn.Tensor([1.0, 2.0])
    h = 3 * x
    loss = nn.cross_entropy(h * 0, 0) + (h * h).sum()
    loss.backward()
    loss.backward()
    h.sum().backward()
    assert (h.gradient.tolist(), x.gradient.tolist()) == ([13, 25], [39, 75])
    x.gradient = 0
    assert x.gradient.tolist() == [0, 0]


def test_no_gradient_or_value_is_shared_with_anything_else():
    start, d_y = np.ones(2), np.ones(2)
    a, b = nn.Tensor(start), nn.Tensor(start)
    (a + b).backward(d_y)
    a.gradient *= 5
    a.value -= 1
    d_y *= 7
    assert b.gradient.tolist() == b.value.tolist() == start.tolist() == [1, 1]


def test_an_array_that_is_refilled_counts_as_it_was_when_it_was_used():
    w, row, at, loss = nn.Tensor(np.ones(3)), np.zeros(3), np.zeros(1, int), 0
    for k in range(3):
        row[:], at[0] = np.eye(3)[k], k
        loss = loss + row @ w + w[at] + w[at, None]
    loss.backward()
    assert w.gradient.tolist() == [3, 3, 3]


def test_a_constant_that_is_used_in_a_loop_is_held_once():
    fixed, h = np.eye(300), nn.Tensor(np.ones(300))
    tracemalloc.start()
    for _ in range(50):
        h = h @ fixed.T
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * fixed.nbytes


def test_comparisons_give_masks():
    x = nn.Tensor([1.0, 2.0])
    masks = [x == 1, x != 1, x < 2, x <= x, 1 < x, x >= [0, 3]]  # noqa: SIM300
    assert np.array_equal(masks, [[1, 0], [0, 1], [1, 0], [1, 1], [0, 1], [1, 0]])


def test_the_softmax_of_many_long_rows_is_scipys(rng):
    z = rng.normal(size=(50, 9000))
    np.testing.assert_allclose(nn.softmax(z).value, special.softmax(z, axis=1))
    np.testing.assert_allclose(nn.logsumexp(z).value, special.logsumexp(z, axis=1))


def test_ten_thousand_steps_deep_is_fine():
    y = x = nn.Tensor(1.0)
    for _ in range(10_000):
        y = y + x
    y.backward()
    assert x.gradient == 10_001


def test_looking_up_rows_in_a_loop_makes_one_gradient_for_the_table():
    table = nn.Parameter(np.zeros((2000, 100)))
    tracemalloc.start()
    sum(table[row].sum() for row in range(50)).backward()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * table.value.nbytes
    assert table.gradient.sum() == 5000


def test_corners_have_finite_slopes():
    x, k = nn.Tensor([0.0, 0.0, -2.0]), nn.Tensor(2.0)
    (x**0 + x**1 + x**2 + 0.0**k).sum().backward()
    assert (x.gradient.tolist(), k.gradient) == ([1, 1, -3], 0)
    tied = nn.Tensor([3.0, 3.0, 1.0])
    tied.max().backward()
    assert tied.gradient.tolist() == [0.5, 0.5, 0]


def test_huge_and_forbidden_scores_keep_gradients_finite():
    z = nn.Tensor([[1e30, -np.inf, -1e30], [-np.inf] * 3])
    y = nn.logsumexp(z)
    (y[0] + nn.sigmoid(z).sum() + nn.cross_entropy(z[0], 0) + nn.softmax(z)[0, 0]).backward()
    assert (y.value.tolist(), z.gradient.tolist()) == ([1e30, -np.inf], [[1, 0, 0], [0, 0, 0]])


def test_inside_no_gradient_nothing_is_remembered_and_after_it_all_is():
    x = nn.Tensor(2.0)
    with pytest.raises(KeyError), nn.no_gradient():  # noqa: PT012
        constant = x * x
        raise KeyError
    (constant * x).backward()
    assert x.gradient == 4
    with pytest.raises(ValueError, match="no_gradient"):
        constant.backward()


def test_a_parameter_is_a_tensor_that_can_be_copied_and_printed():
    w = nn.Parameter([[1, 2]])
    assert isinstance(w, nn.Tensor)
    assert repr(copy.deepcopy(w)) == repr(pickle.loads(pickle.dumps(w))) == "Parameter([[1., 2.]])"
    assert f"{w.sum():.2f}" == "3.00"


A, B = nn.Tensor(np.ones((2, 3))), nn.Tensor(np.ones((4, 5)))
BOTH = r".*\(2, 3\).*\(4, 5\)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: A + B, r"add \(\+\)" + BOTH),
        (lambda: A.value - B, "subtract" + BOTH),
        (lambda: A * B, "multiply" + BOTH),
        (lambda: A / B.value, "divide" + BOTH),
        (lambda: A**B, "power" + BOTH),
        (lambda: A @ B, r"matmul \(@\)" + BOTH),
        (lambda: A @ 2, r"matmul.*\(2, 3\) and \(\)"),
        (lambda: sparse.csr_array(B.value) @ A, "matmul" + BOTH),
        (lambda: nn.concatenate([A, B]), "concatenate" + BOTH),
        (lambda: nn.stack([A, B]), "stack" + BOTH),
        (lambda: nn.stack([]), "stack"),
        (lambda: A.reshape(4, 5), r"reshape.*\(2, 3\).*\(4, ?5\)"),
        (lambda: A.sum(2), r"sum.*\(2, 3\).*axis 2"),
        (lambda: A[5], r"index.*\(2, 3\).*5"),
        (lambda: A[B], "whole numbers"),
        (lambda: nn.cross_entropy(A, [0]), r"cross_entropy.*\(2, 3\).*\(1,\)"),
        (lambda: nn.cross_entropy(A, [0, -1]), "from 0 to 2"),
        (lambda: nn.cross_entropy(A, ["a", "b"]), "whole numbers"),
        (lambda: A.backward(), r"\(2, 3\).*\.sum\(\)"),
        (lambda: A.backward(np.ones(3)), "that shape"),
        (lambda: np.tanh(A), "nn.tanh"),
        (lambda: np.concatenate([A, A]), "cannot follow"),
        (lambda: np.asarray(A, dtype=float), r"\.value"),
        (lambda: nn.Tensor([A, A]), "nn.stack"),
        (lambda: nn.Tensor("1"), "plain numbers"),
        (lambda: nn.Tensor([[1], [1, 2]]), "equal length"),
        (lambda: A * sparse.csr_matrix(A.value), "only before @"),
        (lambda: nn.operation(lambda x: (x.sum(), lambda d: d))(A).backward(), "gradient of shape"),
        (lambda: nn.operation(lambda x, y: (1, lambda d: x))(A, A).backward(), "each input"),
    ],
)
def test_bad_input_is_refused_with_the_operation_and_the_shapes(call, message):
    with pytest.raises((IndexError, TypeError, ValueError), match=message):
        call()
