"""Elimination in integers that touches only the entries that are not 0."""

from fractions import Fraction
from heapq import heapify, heappop, heappush
from math import gcd


def solve_sparse(rows: list[dict[int, int]], right: list[int]) -> list[Fraction]:
    users: list[set[int]] = [set() for _ in rows]
    for i, row in enumerate(rows):
        for j in row:
            users[j].add(i)

    def cost(k: int) -> int:
        return (len(rows[k]) - 1) * (len(users[k]) - 1)

    heap = [(cost(k), k) for k in range(len(rows))]
    heapify(heap)
    order = []
    while heap:
        c, k = heappop(heap)
        if cost(k) > c:
            heappush(heap, (cost(k), k))
            continue
        order.append(k)
        top = rows[k]
        for j in top:
            users[j].discard(k)
        for i in users[k]:
            row = rows[i]
            shared = gcd(top[k], row[k])
            a, b = top[k] // shared, row[k] // shared
            new = {j: a * x for j, x in row.items()}
            for j, y in top.items():
                new[j] = new.get(j, 0) - b * y
                users[j].add(i)
            del new[k]
            r = a * right[i] - b * right[k]
            g = gcd(*new.values(), r)
            rows[i], right[i] = {j: x // g for j, x in new.items()}, r // g
    x = [Fraction(0)] * len(rows)
    for k in reversed(order):
        x[k] = Fraction(right[k] - sum(a * x[j] for j, a in rows[k].items() if j != k), rows[k][k])
    return x
