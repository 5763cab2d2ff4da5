"""For Python programs, what native/runner.cpp is for C++.

It runs in an interpreter of its own, which can import only this package and the standard library.
"""
