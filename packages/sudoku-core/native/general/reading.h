/* Read a model from Python's objects, and check everything that the search will index with. */
#ifndef SUDOKU_READING_H
#define SUDOKU_READING_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "model.h"

/* Return the model that the arguments of `load` describe, or raise and return NULL. */
Model *read_model(PyObject *args);
void free_model(Model *model);

#endif
