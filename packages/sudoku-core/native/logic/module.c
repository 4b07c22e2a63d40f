/* The module, and the way between Python's integers and sets of bits. */
#include "logic.h"

#include <stdarg.h>

bool read_mask(PyObject *number, Word *set, int bits)
{
    int words = (bits + 63) / 64;
    if (!PyLong_CheckExact(number)) {
        PyErr_SetString(PyExc_TypeError, "a mask is an int");
        return false;
    }
    PyObject *packed = PyObject_CallMethod(number, "to_bytes", "is", words * 8, "little");
    if (!packed)
        return false;
    const unsigned char *bytes = (const unsigned char *)PyBytes_AsString(packed);
    for (int at = 0; at < words; at++) {
        Word word = 0;
        for (int byte = 7; byte >= 0; byte--)
            word = (word << 8) | bytes[at * 8 + byte];
        set[at] = word;
    }
    Py_DECREF(packed);
    if (next_bit(set, words, bits) >= 0) {
        PyErr_SetString(PyExc_ValueError, "a mask has a bit beyond the board");
        return false;
    }
    return true;
}

PyObject *mask_value(const Word *set, int words)
{
    while (words > 1 && !set[words - 1])
        words--;
    if (words == 1)
        return PyLong_FromUnsignedLongLong(set[0]);
    /* The stable ABI has no faster way to a long integer than its hexadecimal text. */
    char text[MOST_WORDS * 16 + 1], *end = text;
    while (words--)
        for (int shift = 60; shift >= 0; shift -= 4)
            *end++ = "0123456789abcdef"[(set[words] >> shift) & 15];
    *end = '\0';
    return PyLong_FromString(text, NULL, 16);
}

PyObject *cells_value(Cells cells) { return mask_value(cells.word, CELL_WORDS); }

void report(PyObject **found, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    PyObject *entry = Py_VaBuildValue(format, values);
    va_end(values);
    if (*found && (!entry || PyList_Append(*found, entry) < 0))
        Py_CLEAR(*found);
    Py_XDECREF(entry);
}

/* Zeroed memory for `PyMem_Free`, or NULL with the error set. */
void *allocate(size_t count, size_t size)
{
    void *memory = PyMem_Calloc(count, size);
    if (!memory)
        PyErr_NoMemory();
    return memory;
}

/* A capsule's context is the object that its memory refers to. */
static void release(PyObject *capsule)
{
    Py_XDECREF((PyObject *)PyCapsule_GetContext(capsule));
    PyMem_Free(PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule)));
}

PyObject *capsule_of(void *memory, const char *name, PyObject *kept)
{
    PyObject *capsule = PyErr_Occurred() ? NULL : PyCapsule_New(memory, name, release);
    if (capsule)
        PyCapsule_SetContext(capsule, Py_NewRef(kept));
    else
        PyMem_Free(memory);
    return capsule;
}

#define METHOD(name) {#name, logic_##name, METH_VARARGS, NULL},
static PyMethodDef methods[] = {SEARCHES(METHOD){NULL, NULL, 0, NULL}};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "sudoku_core.logic._native",
    .m_doc = "The searches of sudoku_core.logic.",
    .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void) { return PyModuleDef_Init(&definition); }
