"""The engine of sparse.py, with its search for one value done by vector instructions."""

from libc.stdint cimport uint8_t, uint16_t

from sprague._kernels.sparse cimport Engine


cdef extern from "vector.h":
    Py_ssize_t find_split(const uint8_t *forwards, const uint8_t *backwards,
                          const uint16_t *values, Py_ssize_t total, Py_ssize_t start,
                          Py_ssize_t stop, unsigned value, int wide) noexcept


cdef class VectorEngine(Engine):
    cdef Py_ssize_t _find(self, Py_ssize_t total, Py_ssize_t start, Py_ssize_t stop,
                          Py_ssize_t value) noexcept:
        return find_split(&self.forwards[0], &self.backwards[len(self.backwards) - total],
                          &self.values[0], total, start, stop, value, self.top > 512)
