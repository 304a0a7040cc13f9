"""The functions inside a layer: transfer, weight and net input functions."""

from nntoolbox.engine import connections, transfers
from nntoolbox.toolbox.catalog.function_table import OpenTable, Table
from nntoolbox.toolbox.catalog.own_functions import own_transfer

TRANSFERS: Table[transfers.Transfer] = OpenTable(
    "transfer function",
    own_transfer,
    tansig=transfers.TANH,
    logsig=transfers.LOGISTIC,
    purelin=transfers.LINEAR,
    poslin=transfers.RECTIFIER,
    satlin=transfers.SATURATING,
    satlins=transfers.SIGNED_SATURATING,
    hardlim=transfers.STEP,
    hardlims=transfers.SIGNED_STEP,
    compet=transfers.WINNER,
    softmax=transfers.SOFTMAX,
    netinv=transfers.RECIPROCAL,
    radbas=transfers.GAUSSIAN,
    radbasn=transfers.NORMALISED_GAUSSIAN,
    tribas=transfers.TRIANGLE,
    elliotsig=transfers.ELLIOT,
    elliot2sig=transfers.SQUARED_ELLIOT,
)
WEIGHT_FUNCTIONS: Table[connections.WeightFunction] = Table(
    "weight function",
    dotprod=connections.DOT_PRODUCT,
    normprod=connections.NORMALISED_PRODUCT,
    dist=connections.DISTANCE,
    negdist=connections.NEGATIVE_DISTANCE,
    mandist=connections.MANHATTAN_DISTANCE,
    boxdist=connections.BOX_DISTANCE,
    convwf=connections.CONVOLUTION,
    scalprod=connections.SCALAR_PRODUCT,
)
NET_INPUTS: Table[connections.NetInput] = Table(
    "net input function", netsum=connections.SUM, netprod=connections.PRODUCT
)
