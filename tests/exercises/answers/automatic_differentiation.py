import numpy as np


def my_divide_back(a, b, d_y):
    return d_y / b, -d_y * a / b**2
# -d_y => d_y | no minus | -
# b**2 => b | b not squared | -
# d_y / b, -d_y * a => 1 / b, -a | slopes alone | -
# -d_y * a => -a | d_y left out for b | -
#  * a => | a left out | -
# d_y / b, -d_y * a / b**2 => -d_y * a / b**2, d_y / b | pair swapped | -
# d_y / b, -d_y * a / b**2 => d_y * b, d_y * a | rule of a product | -
# d_y / b, -d_y * a / b**2 => d_y / b, d_y / a | the other factor | -
# d_y / b, => d_y * b, | times b | -
# b**2 => b * b | no brackets | -
# b**2 => (b ^ 2) | caret for a power | -
# d_y / b, -d_y * a / b**2 => d_y + 1 / b, d_y - a / b**2 | added, not multiplied | -


def my_divide_back(a, b, d_y):
    y = a / b
    return [d_y * (1 / b), -y / b * d_y]


def my_divide_back(a, b, d_y):
    return d_y * np.array([b, -a]) / np.square(b)


def my_lookup_back(table, ids, d_rows):
    d_table = np.zeros_like(table)
    for i, row in zip(ids, d_rows):
        d_table[i] += row
    return d_table
# += => = | last use wins | -
# += => -= | sign | -
# += row => += 1 | counts | -
# += row => += row * table[i] | times the table | -
# += row => += row / list(ids).count(i) | mean of the uses | -
# += row => += d_rows[i] | d_rows indexed by id | -
# zeros_like(table) => copy(table) | starts from the table | -
# np.zeros_like(table) => table | adds to the table itself | -
# zeros_like(table) => zeros_like(d_rows) | shape of d_rows | -
# zeros_like => ones_like | starts from ones | -
# zip(ids, d_rows) => enumerate(d_rows) | position for id | -
# return d_table => return d_table[ids] | rows only | -


def my_lookup_back(table, ids, d_rows):
    d = np.zeros(table.shape)
    np.add.at(d, ids, d_rows)
    return d
# np.add.at(d, ids, d_rows) => d[ids] += d_rows | fancy += drops repeats | -
# np.add.at(d, ids, d_rows) => d[ids] += d_rows.sum(axis=0) | all rows summed | -


def my_lookup_back(table, ids, d_rows):
    return np.eye(len(table))[ids].T @ d_rows
# len(table) => max(ids) + 1 | unused last rows lost | -
