"""The Gauss-Newton matrix JᵀJ of a network without delays, built without ever holding all of J.

A layer's row of J, for one output of one sample, is x ⊗ s: its feed times its sensitivity. Every
module here works on those two factors, which are far smaller than their product.
"""
