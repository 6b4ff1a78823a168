cimport cython
from libc.stdint cimport int32_t, int64_t

@cython.locals(index=Py_ssize_t, node=int32_t)
cpdef fold(int32_t[::1] parent, int32_t[::1] order, int64_t[::1] inside)

@cython.locals(index=Py_ssize_t, ground=Py_ssize_t, node=int32_t, above=int32_t, wanted=int64_t)
cpdef hand_down(int32_t[::1] parent, int32_t[::1] order, int64_t[::1] inside, int64_t[::1] need)
