/* The extension module of the general engine. engines/_general.pyi has the signatures.
 *
 * A search works in short stretches without the GIL. Between two it is back in Python, which
 * answers Ctrl-C, shows progress and keeps the time. */
#include "reading.h"

#include <stdlib.h>

static const char MODEL[] = "sudoku model", SEARCH[] = "sudoku search";

static const Searcher *searcher_of(const Model *model, Style style)
{
#if HAS_X86_KERNELS
    /* Every processor with these two also has the others that the search is compiled for. */
    if (model->cell_count <= 128 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return style.any_steps && suits_lanes(model) ? &lane_searcher : &small_avx2_searcher;
#endif
    return model->cell_count <= 128 ? &small_searcher : &large_searcher;
}

static void drop_model(PyObject *capsule) { free_model(PyCapsule_GetPointer(capsule, MODEL)); }

/* A search's capsule holds a reference to its model's, as its context. */
static void drop_search(PyObject *capsule)
{
    free(PyCapsule_GetPointer(capsule, SEARCH));
    Py_DECREF((PyObject *)PyCapsule_GetContext(capsule));
}

static PyObject *py_load(PyObject *module, PyObject *args)
{
    Model *model = read_model(args);
    PyObject *capsule = model ? PyCapsule_New(model, MODEL, drop_model) : NULL;
    if (model && !capsule)
        free_model(model);
    return capsule;
}

static PyObject *py_start(PyObject *module, PyObject *args)
{
    PyObject *owner, *list;
    Style style;
    if (!PyArg_ParseTuple(args, "OO!(bpppI)", &owner, &PyList_Type, &list, &style.house_tenths,
                          &style.probes, &style.swaps, &style.any_steps, &style.seed))
        return NULL;
    const Model *model = PyCapsule_GetPointer(owner, MODEL);
    if (!model)
        return NULL;
    Digits masks[MAX_CELLS];
    for (int cell = 0; cell < model->cell_count; cell++) {
        PyObject *item = PyList_GetItem(list, cell);
        long mask = item ? PyLong_AsLong(item) : -1;
        if (mask < 0 || mask >> model->size) {
            PyErr_SetString(PyExc_ValueError, "expected a mask of digits for each cell");
            return NULL;
        }
        masks[cell] = (Digits)mask;
    }
    const Searcher *searcher = searcher_of(model, style);
    Tally *search = searcher->start(model, masks, style);
    if (search)
        search->searcher = searcher;
    PyObject *capsule = search ? PyCapsule_New(search, SEARCH, drop_search) : PyErr_NoMemory();
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(owner));
    else
        free(search);
    return capsule;
}

static PyObject *py_advance(PyObject *module, PyObject *args)
{
    PyObject *capsule;
    long long pops, count;
    if (!PyArg_ParseTuple(args, "OLL", &capsule, &pops, &count))
        return NULL;
    Tally *search = PyCapsule_GetPointer(capsule, SEARCH);
    if (!search)
        return NULL;
    const Model *model = PyCapsule_GetPointer(PyCapsule_GetContext(capsule), MODEL);
    Py_BEGIN_ALLOW_THREADS
    search->searcher->advance(search, pops, count);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("LiLy#O", (long long)search->pops, search->height,
                         (long long)search->count, search->count ? search->solution : NULL,
                         (Py_ssize_t)model->cell_count, search->is_over ? Py_True : Py_False);
}

static PyMethodDef methods[] = {
    {"load", py_load, METH_VARARGS, "Read a model."},
    {"start", py_start, METH_VARARGS, "Start a search of a model from each cell's candidates."},
    {"advance", py_advance, METH_VARARGS, "Search until there are so many pops or solutions."},
    {NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "sudoku_core.engines._general",
    .m_doc = "The C engine for every shape.",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__general(void) { return PyModuleDef_Init(&definition); }
