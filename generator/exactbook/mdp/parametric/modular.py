"""Polynomials modulo an odd prime, where factoring is easy (Cantor and Zassenhaus)."""

from collections.abc import Iterator
from random import Random

from .polynomials import Polynomial, add, multiply, trimmed


def reduced(p: Polynomial, modulus: int) -> Polynomial:
    return trimmed(a % modulus for a in p)


def monic(p: Polynomial, modulus: int) -> Polynomial:
    inverse = pow(p[-1], -1, modulus)
    return tuple(a * inverse % modulus for a in p)


def long_division(p: Polynomial, q: Polynomial, modulus: int) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder. The leading coefficient of q must be 1."""
    rest, quotient, lower = list(p), [], q[:-1]
    for shift in range(len(p) - len(q), -1, -1):
        factor = rest.pop() % modulus
        quotient.append(factor)
        for k, b in enumerate(lower, shift):
            rest[k] -= factor * b
    return trimmed(reversed(quotient)), reduced(tuple(rest), modulus)


def product(p: Polynomial, q: Polynomial, divisor: Polynomial, modulus: int) -> Polynomial:
    """The remainder of p × q."""
    return long_division(multiply(p, q), divisor, modulus)[1]


def power(p: Polynomial, exponent: int, divisor: Polynomial, prime: int) -> Polynomial:
    result: Polynomial = (1,)
    for bit in f"{exponent:b}":
        result = product(result, result, divisor, prime)
        if bit == "1":
            result = product(result, p, divisor, prime)
    return result


def shared_factor(p: Polynomial, q: Polynomial, prime: int) -> Polynomial:
    """Euclid's algorithm, for a monic p."""
    while q := reduced(q, prime):
        q = monic(q, prime)
        p, q = q, long_division(p, q, prime)[1]
    return p


def prime_factors(p: Polynomial, prime: int) -> Iterator[Polynomial]:
    """The irreducible factors of a monic p that has none twice."""
    # x^(prime^d) − x is the product of all the irreducibles whose degree divides d.
    degree, raised = 1, trimmed((0, 1))
    while 2 * degree < len(p):
        raised = power(raised, prime, p, prime)
        alike = shared_factor(p, add(raised, (0, 1), -1), prime)
        if len(alike) > 1:
            yield from _split(alike, degree, prime, Random(0))
            p = long_division(p, alike, prime)[0]
        degree += 1
    if len(p) > 1:
        yield p


def _split(p: Polynomial, degree: int, prime: int, chance: Random) -> Iterator[Polynomial]:
    """Separate factors of one degree. A random polynomial is a square modulo about half of them."""
    while len(p) > degree + 1:
        trial = trimmed(chance.randrange(prime) for _ in p[1:])
        half = shared_factor(p, add(power(trial, prime**degree // 2, p, prime), (-1,)), prime)
        if 1 < len(half) < len(p):
            yield from _split(half, degree, prime, chance)
            p = long_division(p, half, prime)[0]
    yield p
