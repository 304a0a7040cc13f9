"""The functions of toolbox 2, which pass loose matrices. Each wraps them in a network and calls the newer one."""

from nntoolbox.toolbox.pre1998.designs import simuhop, simurb, solvehop, solvelin, solverb, solverbe
from nntoolbox.toolbox.pre1998.layers import initff, initlin, initp, nwlog, nwtan, simuff, simulin, simup
from nntoolbox.toolbox.pre1998.rules import deltalin, deltalog, deltatan, learnbp, learnbpm
from nntoolbox.toolbox.pre1998.trainers import trainbp, trainbpa, trainbpm, trainbpx, trainlm, trainp, trainwh

__all__ = [
    "deltalin",
    "deltalog",
    "deltatan",
    "initff",
    "initlin",
    "initp",
    "learnbp",
    "learnbpm",
    "nwlog",
    "nwtan",
    "simuff",
    "simuhop",
    "simulin",
    "simup",
    "simurb",
    "solvehop",
    "solvelin",
    "solverb",
    "solverbe",
    "trainbp",
    "trainbpa",
    "trainbpm",
    "trainbpx",
    "trainlm",
    "trainp",
    "trainwh",
]
