"""Bradley-Terry ratings and sandwich errors from a GROUP BY and SciPy.

Usage: baseline.py BOARD OUTPUT VOTED. Writes id, rating and error as CSV, and prints the milliseconds from the start of
the query to the end of the fit. Starting Python and connecting are not counted. If VOTED is "true", floods are damped.
"""
import io
import sys
import time

import numpy as np
import psycopg2
from scipy import linalg, optimize, special

POINTS = 400 / np.log(10)
# Each row of a binary COPY has a count of cells, and each cell a length.
ROW = np.dtype([("cells", ">i2"), ("values", ">i4", (5, 2))])


def grouped(cursor, board):
    copied = io.BytesIO()
    cursor.copy_expert(
        f"""COPY (
            SELECT a_id, b_id, count(*) FILTER (WHERE winner = 'a')::integer,
                count(*) FILTER (WHERE winner = 'b')::integer, count(*)::integer
            FROM {board}.comparisons WHERE flag IS NULL GROUP BY a_id, b_id
        ) TO STDOUT (FORMAT binary)""",
        copied,
    )
    a, b, wins, losses, games = np.frombuffer(copied.getbuffer()[19:-2], ROW)["values"][:, :, 1].T
    return a.astype(int) - 1, b.astype(int) - 1, wins.astype(float), losses.astype(float), games.astype(float)


def vote_weights(a, b, day, is_new, size):
    """The default rules of docs/methods/surges.md, for votes whose days are counted back from today."""
    days = max(day.max() + 1, 31)
    cells = [(side * days + day) * 2 + is_new for side in (a, b)]
    votes = sum(np.bincount(cell, minlength=size * days * 2) for cell in cells).reshape(size, days, 2)
    daily = votes.sum(axis=2)
    caps = np.array([max(20, 4 * np.median(counts[counts > 0])) for counts in daily])
    weights = np.repeat(np.minimum(1, caps[:, None] / np.maximum(daily, 1))[:, :, None], 2, axis=2)

    def ratio(crowds):
        return np.where(crowds[:, 0] >= 200, crowds[:, 1] / np.maximum(crowds[:, 0], 1), np.inf)

    until_day = votes.sum(axis=0)[::-1].cumsum(axis=0)[::-1]
    usual = np.minimum(ratio(until_day[1:31]).min(), ratio(until_day[0] - votes.sum(axis=1)))
    regulars, newcomers = (votes * weights).sum(axis=1).T
    weights[:, :, 1] *= np.minimum(1, (7 + 1.75 * (regulars + 1) * usual) / newcomers)[:, None]
    return np.minimum(*(weights.ravel()[cell] for cell in cells))


def damped(cursor, board):
    """A day has nearly as many pairs as votes, so one packed number for each vote is quicker than any GROUP BY."""
    copied = io.BytesIO()
    cursor.copy_expert(
        f"""COPY (
            SELECT string_agg(int4send(
                (a_id - 1) << 23 | ((b_id - 1) << 15) | (((SELECT current_date) - compared_on) << 3)
                | (newcomer::integer << 2) | CASE winner WHEN 'a' THEN 0 WHEN 'b' THEN 1 ELSE 2 END
            ), '')
            FROM {board}.comparisons WHERE flag IS NULL
        ) TO STDOUT (FORMAT binary)""",
        copied,
    )
    packed = np.frombuffer(copied.getbuffer()[25:-2], ">i4").astype(np.int32)
    a, b = packed >> 23, packed >> 15 & 255
    size = max(a.max(), b.max()) + 1
    weights = vote_weights(a, b, packed >> 3 & 4095, packed >> 2 & 1, size)
    sums = np.bincount((a * size + b) * 3 + (packed & 3), weights, size * size * 3).reshape(-1, 3)
    pairs = np.flatnonzero(sums.any(axis=1))
    return pairs // size, pairs % size, sums[pairs, 0], sums[pairs, 1], sums[pairs].sum(axis=1)


def fitted(a, b, wins, losses, games):
    size = max(a.max(), b.max()) + 1
    ties = games - wins - losses
    scored = wins + ties / 2
    # With strengths in these units, the curvature is near 1 in every direction, and L-BFGS needs few steps.
    unit = 2 / np.sqrt(np.bincount(a, games, size) + np.bincount(b, games, size))

    def cost(scaled):
        strengths = scaled * unit
        lead = strengths[a] - strengths[b]
        chance = special.expit(lead)
        excess = games * chance - scored
        slope = np.bincount(a, excess, size) - np.bincount(b, excess, size)
        return (games - scored) @ lead - games @ np.log(chance), slope * unit

    def laplacian(weights):
        matrix = np.bincount(a * size + b, weights, size * size).reshape(size, size)
        matrix = matrix + matrix.T
        return np.diag(matrix.sum(axis=1)) - matrix

    found = optimize.minimize(cost, np.zeros(size), jac=True, method="L-BFGS-B", options={"ftol": 0, "gtol": 1e-4})
    strengths = found.x * unit
    chance = special.expit(strengths[a] - strengths[b])
    bread = linalg.inv(laplacian(games * chance * (1 - chance)) + 1 / size) - 1 / size
    meat = laplacian(wins * (1 - chance) ** 2 + losses * chance**2 + ties * (0.5 - chance) ** 2)
    return 1000 + POINTS * (strengths - strengths.mean()), POINTS * np.sqrt(((bread @ meat) * bread).sum(axis=1))


def main(board, output, voted):
    cursor = psycopg2.connect("").cursor()
    start = time.perf_counter()
    ratings, errors = fitted(*(damped if voted == "true" else grouped)(cursor, board))
    print(1000 * (time.perf_counter() - start))
    np.savetxt(output, np.c_[1 + np.arange(len(ratings)), ratings, errors], ["%d", "%.9f", "%.9f"], ",")


main(*sys.argv[1:])
