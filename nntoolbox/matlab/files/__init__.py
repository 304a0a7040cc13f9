"""Reading and writing files."""

from nntoolbox.matlab.files.matrices import csvread, csvwrite, dlmread, dlmwrite
from nntoolbox.matlab.files.streams import (
    fclose,
    feof,
    ferror,
    fgetl,
    fgets,
    fileread,
    fopen,
    fprintf,
    fread,
    frewind,
    fscanf,
    fseek,
    ftell,
    fwrite,
    readlines,
)
from nntoolbox.matlab.files.workspaces import load, save

__all__ = [
    "csvread",
    "csvwrite",
    "dlmread",
    "dlmwrite",
    "fclose",
    "feof",
    "ferror",
    "fgetl",
    "fgets",
    "fileread",
    "fopen",
    "fprintf",
    "fread",
    "frewind",
    "fscanf",
    "fseek",
    "ftell",
    "fwrite",
    "load",
    "readlines",
    "save",
]
