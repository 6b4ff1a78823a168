cimport cython
from libc.stdint cimport int64_t

@cython.locals(count=Py_ssize_t, at=Py_ssize_t, end=Py_ssize_t, start=Py_ssize_t, first=Py_ssize_t,
               byte=int, negative=int, padded=int, value=int64_t)
cpdef tuple scan(const unsigned char[::1] data, int64_t line, int64_t[::1] values,
                 int64_t[::1] lines, list others)
