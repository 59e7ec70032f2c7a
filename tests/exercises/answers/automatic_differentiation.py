import numpy as np


def my_divide_back(a, b, d_y):
    return d_y / b, -d_y * a / b**2
# -d_y => d_y | no minus | The gradient for b has the wrong sign
# b**2 => b | b not squared | The slope of 1 / b is −1 / b²
# d_y / b, -d_y * a => 1 / b, -a | slopes alone | Those are the slopes alone
# -d_y * a => -a | d_y left out for b | One of the two is the slope alone
#  * a => | a left out | The slope for b has lost its factor a
# d_y / b, -d_y * a / b**2 => -d_y * a / b**2, d_y / b | pair swapped | The two are swapped
# d_y / b, -d_y * a / b**2 => d_y * b, d_y * a | rule of a product | That is the way back through a product
# d_y / b, -d_y * a / b**2 => d_y / b, d_y / a | the other factor | Division is not symmetric
# d_y / b, => d_y * b, | times b | The slope for a is 1 / b, since a / b is a × (1 / b)
# b**2 => b * b | no brackets | The slope for b is −a / b², and yours has another power
# b**2 => (b ^ 2) | caret for a power | ^ is not a power in Python
# d_y / b, -d_y * a / b**2 => d_y + 1 / b, d_y - a / b**2 | added, not multiplied | You add d_y to the slopes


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
# += => = | last use wins | A word that comes twice keeps only its last gradient
# += => -= | sign | You subtract the gradients
# += row => += 1 | counts | You count the uses of each row
# += row => += row * table[i] | times the table | You multiply by the table's values
# += row => += row / list(ids).count(i) | mean of the uses | The gradients of a repeated word are averaged
# += row => += d_rows[i] | d_rows indexed by id | You index d_rows by the id
# zeros_like(table) => copy(table) | starts from the table | The table's own values are in the answer
# np.zeros_like(table) => table | adds to the table itself | The table's own values are in the answer
# zeros_like(table) => zeros_like(d_rows) | shape of d_rows | Your result has a row for each position, or only the rows
# zeros_like => ones_like | starts from ones | You start from ones
# zip(ids, d_rows) => enumerate(d_rows) | position for id | You add each gradient at its position in the sentence
# return d_table => return d_table[ids] | rows only | Your result has a row for each position, or only the rows


def my_lookup_back(table, ids, d_rows):
    d = np.zeros(table.shape)
    np.add.at(d, ids, d_rows)
    return d
# np.add.at(d, ids, d_rows) => d[ids] += d_rows | fancy += drops repeats | A word that comes twice keeps only its last gradient
# np.add.at(d, ids, d_rows) => d[ids] += d_rows.sum(axis=0) | all rows summed | Each row gets the gradients of all the positions


def my_lookup_back(table, ids, d_rows):
    return np.eye(len(table))[ids].T @ d_rows
# len(table) => max(ids) + 1 | unused last rows lost | Your result has a row for each position, or only the rows
