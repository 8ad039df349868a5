"""Judges of an answer. They share no arithmetic with the algorithms, so no fault can hide."""
