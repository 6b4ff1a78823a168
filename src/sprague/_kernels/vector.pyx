"""The engine of sparse.py, with its two inner loops in C."""

from libc.stdint cimport int32_t, uint8_t, uint16_t

from sprague._kernels.sparse cimport Engine


cdef extern from "vector.h":
    Py_ssize_t find_split(const uint8_t *forwards, const uint8_t *backwards,
                          const uint16_t *values, Py_ssize_t total, Py_ssize_t start,
                          Py_ssize_t stop, unsigned value, int wide) noexcept
    void mark_lanes(uint8_t *rows, Py_ssize_t stride, const uint16_t *values, Py_ssize_t total,
                    const int32_t *heaps, const int32_t *worths, Py_ssize_t start,
                    Py_ssize_t stop) noexcept


cdef class VectorEngine(Engine):
    cdef void _mark_lanes(self, Py_ssize_t total) noexcept:
        mark_lanes(&self.seen[0], self.stride, &self.values[0], total, &self.heaps[0],
                   &self.worths[0], self.far_start, self.far_stop)

    cdef Py_ssize_t _find(self, Py_ssize_t total, Py_ssize_t start, Py_ssize_t stop,
                          Py_ssize_t value) noexcept:
        return find_split(&self.forwards[0], &self.backwards[len(self.backwards) - total],
                          &self.values[0], total, start, stop, value, self.top > 512)
