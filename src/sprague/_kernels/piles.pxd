cimport cython
from libc.stdint cimport int64_t

cpdef int64_t merge_value(int64_t ones, int64_t rest) noexcept

@cython.locals(count=int64_t, ones=int64_t, weight=int64_t, signs=int64_t, size=int64_t,
               index=Py_ssize_t)
cpdef Py_ssize_t merge_cases(int64_t[::1] values, Py_ssize_t at, Py_ssize_t end, Py_ssize_t most,
                             list losses) except -1
