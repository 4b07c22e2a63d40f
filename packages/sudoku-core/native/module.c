/* The extension module: it checks arguments, picks a kernel, and works without the GIL.
 * engines/_native.pyi has the signatures. Only the stable ABI of Python 3.11 is used. */
#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <string.h>

#include "canonical.h"
#include "engine.h"

typedef struct {
    const char *name;
    Kernel *run;
} NamedKernel;

/* The kernels that this processor can run, fastest first. Return how many. */
static int list_kernels(NamedKernel kernels[3])
{
    int count = 0;
#if HAS_X86_KERNELS
    if (__builtin_cpu_supports("avx512f"))
        kernels[count++] = (NamedKernel){"avx512", kernel_avx512};
    if (__builtin_cpu_supports("avx2"))
        kernels[count++] = (NamedKernel){"avx2", kernel_avx2};
#endif
    kernels[count++] = (NamedKernel){"portable", kernel_portable};
    return count;
}

static PyObject *refuse(const char *why)
{
    PyErr_SetString(PyExc_ValueError, why);
    return NULL;
}

/* What a call leaves behind when it releases the GIL. */
typedef struct {
    Engine engine;
    PyThreadState *thread;
    PyObject *tick; /* None, or what to call with the count of the first task */
} Call;

/* Take the GIL for a moment, so that a signal's handler and the tick can run. Either may raise. */
static bool has_raised(Engine *engine)
{
    Call *call = (Call *)engine;
    PyEval_RestoreThread(call->thread);
    bool raised = PyErr_CheckSignals() < 0;
    if (!raised && call->tick != Py_None) {
        PyObject *result = PyObject_CallFunction(call->tick, "n", (Py_ssize_t)engine->tasks->count);
        raised = !result;
        Py_XDECREF(result);
    }
    PyEval_SaveThread();
    return raised;
}

/* Make an engine and release the GIL, or raise and return NULL. */
static Engine *start_engine(int kernel, PyObject *tick)
{
    NamedKernel kernels[3];
    if (kernel < 0 || kernel >= list_kernels(kernels)) {
        refuse("no such kernel");
        return NULL;
    }
    Call *call = PyMem_Malloc(sizeof *call);
    if (!call) {
        PyErr_NoMemory();
        return NULL;
    }
    Engine *engine = &call->engine;
    engine->kernel = kernels[kernel].run;
    engine->should_stop = has_raised;
    engine->steps = 0;
    engine->stopped = false;
    call->tick = tick;
    call->thread = PyEval_SaveThread();
    return engine;
}

/* Take the GIL back and free the engine. Return false if an exception stopped the work. */
static bool end_engine(Engine *engine)
{
    bool finished = !engine->stopped;
    PyEval_RestoreThread(((Call *)engine)->thread);
    PyMem_Free(engine);
    return finished;
}

static bool is_grid(const uint8_t *cells, Py_ssize_t size, uint8_t least)
{
    bool good = size == CELLS;
    for (int cell = 0; good && cell < CELLS; cell++)
        good = least <= cells[cell] && cells[cell] <= DIGITS;
    return good;
}

static PyObject *py_kernels(PyObject *module, PyObject *args)
{
    NamedKernel kernels[3] = {0};
    static const char *const tuple_of[] = {"()", "(s)", "(ss)", "(sss)"};
    int count = list_kernels(kernels);
    return Py_BuildValue(tuple_of[count], kernels[0].name, kernels[1].name, kernels[2].name);
}

static PyObject *py_search(PyObject *module, PyObject *args)
{
    int kernel;
    const uint8_t *cells;
    Py_ssize_t size, limit;
    PyObject *tick = Py_None;
    if (!PyArg_ParseTuple(args, "iy#n|O", &kernel, &cells, &size, &limit, &tick))
        return NULL;
    if (!is_grid(cells, size, 0) || limit < 1)
        return refuse("expected 81 digits and a limit from 1 up");

    Engine *engine = start_engine(kernel, tick);
    if (!engine)
        return NULL;
    read_position(cells, &engine->tasks->start);
    solve_tasks(engine, engine->tasks, 1, (uint64_t)limit);
    Task task = engine->tasks[0];
    if (!end_engine(engine))
        return NULL;

    if (!task.count)
        return Py_BuildValue("iO", 0, Py_None);
    uint8_t solution[CELLS];
    write_solution(&task.solution, 1, solution);
    return Py_BuildValue("ny#", (Py_ssize_t)task.count, solution, (Py_ssize_t)CELLS);
}

static PyObject *py_solve_block(PyObject *module, PyObject *args)
{
    int kernel;
    const uint8_t *block;
    Py_ssize_t size;
    uint8_t limit;
    if (!PyArg_ParseTuple(args, "iy#b", &kernel, &block, &size, &limit))
        return NULL;
    if (limit < 1)
        return refuse("expected a limit from 1 up");
    if (!is_whole_lines(block, (size_t)size))
        Py_RETURN_NONE;

    PyObject *result = NULL;
    PyObject *counts = PyBytes_FromStringAndSize(NULL, size / LINE);
    PyObject *solutions = counts ? PyBytes_FromStringAndSize(NULL, size) : NULL;
    if (solutions) {
        uint8_t *count_bytes = (uint8_t *)PyBytes_AsString(counts);
        uint8_t *solution_bytes = (uint8_t *)PyBytes_AsString(solutions);
        Engine *engine = start_engine(kernel, Py_None);
        if (engine) {
            solve_lines(engine, block, (size_t)size / LINE, limit, count_bytes, solution_bytes);
            if (end_engine(engine))
                result = PyTuple_Pack(2, counts, solutions);
        }
    }
    Py_XDECREF(counts);
    Py_XDECREF(solutions);
    return result;
}

static PyObject *py_fill(PyObject *module, PyObject *list)
{
    double draws[CELLS];
    if (!PyList_Check(list) || PyList_Size(list) != CELLS)
        return refuse("expected a list of 81 draws");
    for (int cell = 0; cell < CELLS; cell++) {
        PyObject *draw = PyList_GetItem(list, cell);
        draws[cell] = PyFloat_Check(draw) ? PyFloat_AsDouble(draw) : -1;
        if (!(0 <= draws[cell] && draws[cell] < 1))
            return refuse("expected floats from 0 up to, but not including, 1");
    }
    uint8_t cells[CELLS];
    fill_grid(draws, cells);
    return PyBytes_FromStringAndSize((const char *)cells, CELLS);
}

/* Return the number of groups, or -1 unless they are `bytes` of cells, none named twice. */
static int read_groups(PyObject *list, Group groups[CELLS])
{
    bool named[CELLS] = {0};
    Py_ssize_t count = PyList_Size(list);
    if (count > CELLS)
        return -1;
    for (Py_ssize_t number = 0; number < count; number++) {
        PyObject *item = PyList_GetItem(list, number);
        if (!PyBytes_Check(item))
            return -1;
        const uint8_t *cells = (const uint8_t *)PyBytes_AsString(item);
        Group *group = &groups[number];
        for (group->size = 0; group->size < PyBytes_Size(item); group->size++) {
            uint8_t cell = cells[group->size];
            if (cell >= CELLS || named[cell])
                return -1;
            named[cell] = true;
            group->cells[group->size] = cell;
        }
    }
    return (int)count;
}

static PyObject *py_thin(PyObject *module, PyObject *args)
{
    int kernel;
    const uint8_t *solution;
    Py_ssize_t size;
    PyObject *list;
    if (!PyArg_ParseTuple(args, "iy#O!", &kernel, &solution, &size, &PyList_Type, &list))
        return NULL;
    Group groups[CELLS];
    int group_count = read_groups(list, groups);
    if (!is_grid(solution, size, 1) || group_count < 0)
        return refuse("expected a full grid, and groups of cells that share none");

    uint8_t cells[CELLS];
    memcpy(cells, solution, CELLS);
    Engine *engine = start_engine(kernel, Py_None);
    if (!engine)
        return NULL;
    thin_grid(engine, cells, groups, group_count);
    return end_engine(engine) ? PyBytes_FromStringAndSize((const char *)cells, CELLS) : NULL;
}

static PyObject *py_canonical(PyObject *module, PyObject *args)
{
    uint8_t rows, columns;
    const uint8_t *grids;
    Py_ssize_t length;
    if (!PyArg_ParseTuple(args, "bby#", &rows, &columns, &grids, &length))
        return NULL;
    int size = rows * columns;
    bool good = 0 < size && size <= 16 && length % (size * size) == 0;
    for (Py_ssize_t at = 0; at < length; at++)
        good &= grids[at] <= size;
    if (!good)
        return refuse("expected whole grids of up to 16x16");

    PyObject *result = PyBytes_FromStringAndSize(NULL, length);
    for (Py_ssize_t at = 0; result && at < length;) {
        uint8_t *forms = (uint8_t *)PyBytes_AsString(result);
        Py_BEGIN_ALLOW_THREADS
        for (int done = 0; done < 256 && at < length; done++, at += size * size)
            canonical_form(grids + at, rows, columns, forms + at);
        Py_END_ALLOW_THREADS
        if (PyErr_CheckSignals() < 0)
            Py_CLEAR(result);
    }
    return result;
}

static PyMethodDef methods[] = {
    {"kernels", py_kernels, METH_NOARGS, "Name the kernels that can run here, fastest first."},
    {"search", py_search, METH_VARARGS, "Count solutions up to a limit, and give one."},
    {"solve_block", py_solve_block, METH_VARARGS, "Solve lines; None if any is malformed."},
    {"fill", py_fill, METH_O, "Fill a grid as the draws direct."},
    {"thin", py_thin, METH_VARARGS, "Blank the groups of cells that are not needed."},
    {"canonical", py_canonical, METH_VARARGS, "Give the canonical forms of some grids."},
    {NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "sudoku_core.engines._native",
    .m_doc = "The C engine for classic grids.",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
