"""Kernels that draw what Survival and the Tavern have hundreds of. They compile with the crowd's.

Each appends records to arrays that its caller has made large enough, and returns their counts.
"""
