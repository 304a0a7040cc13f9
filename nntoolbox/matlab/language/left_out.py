"""The parts of MATLAB that nntoolbox leaves out, and what to use instead."""

from pathlib import Path

APPS = "is App Designer's, which nntoolbox leaves out; call the computing code from a script, or use Streamlit or Qt"
GUIDE = "is GUIDE's, which nntoolbox leaves out; call the computing code from a script, or use Tkinter or Qt"
DEEP = "is for deep networks, which nntoolbox leaves out; use PyTorch or Keras"
SIMULINK = "is Simulink's, which nntoolbox leaves out; use python-control, or ode45 for the equations"
FUZZY = "is the Fuzzy Logic Toolbox's, which nntoolbox leaves out; use scikit-fuzzy"
SYMBOLIC = "is the Symbolic Math Toolbox's, which nntoolbox leaves out; use SymPy"
CLASSES = "is a classdef, which nntoolbox leaves out; use a struct and functions, or a Python class"

_NAMES = {
    APPS: "appdesigner uifigure uiaxes uibutton uigridlayout uilabel uieditfield uidropdown uislider uialert",
    GUIDE: "gui_mainfcn guide guidata guihandles",
    DEEP: """trainNetwork trainnet trainingOptions dlnetwork dlarray dlfeval dlgradient layerGraph analyzeNetwork
        deepNetworkDesigner imageDatastore augmentedImageDatastore imageDataAugmenter imageInputLayer
        sequenceInputLayer featureInputLayer convolution1dLayer convolution2dLayer convolution3dLayer lstmLayer
        bilstmLayer gruLayer fullyConnectedLayer reluLayer leakyReluLayer tanhLayer sigmoidLayer softmaxLayer
        dropoutLayer batchNormalizationLayer maxPooling2dLayer averagePooling2dLayer flattenLayer
        sequenceFoldingLayer selfAttentionLayer classificationLayer regressionLayer predictAndUpdateState
        minibatchpredict imagePretrainedNetwork alexnet googlenet squeezenet vgg16 vgg19 resnet18 resnet50 resnet101
        inceptionv3 mobilenetv2 densenet201 importKerasNetwork importONNXNetwork digitTrain4DArrayData""",
    SIMULINK: """simulink gensim open_system load_system new_system close_system save_system find_system add_block
        add_line set_param get_param simset simget simsizes linmod""",
    FUZZY: """fuzzy newfis mamfis sugfis readfis writefis evalfis addvar addmf addrule addInput addOutput addMF addRule
        anfis anfisOptions anfisedit genfis genfis1 genfis2 genfis3 genfisOptions tunefis plotfis plotmf gensurf
        showrule showfis setfis getfis ruleview fuzzyLogicDesigner evalmf defuzz trimf trapmf gaussmf gbellmf""",
    SYMBOLIC: """syms sym str2sym subs solve dsolve vpa vpasolve simplify symsum matlabFunction laplace ilaplace ztrans
        taylor poly2sym sym2poly""",
}
_REASONS = {name: reason for reason, names in _NAMES.items() for name in names.split()}
_FILES = {".mlapp": APPS, ".fig": GUIDE, ".slx": SIMULINK, ".mdl": SIMULINK, ".fis": FUZZY}
# A file or `eval` may well make a variable of such a name.
PLAIN_WORDS = frozenset({"fuzzy", "guide", "solve", "subs", "sym"})


def left_out(name: str) -> str:
    """Why there is no function of that name, or ''."""
    return f"{name} {_REASONS[name]}" if name in _REASONS else ""


def left_out_file(path: Path) -> str:
    return _FILES.get(path.suffix.lower(), "")
