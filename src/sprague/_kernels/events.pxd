cimport cython
from libc.stdint cimport int32_t, int64_t

@cython.locals(largest=cython.longlong, at=Py_ssize_t)
cpdef int64_t extent(long long[::1] circles) except -2

@cython.locals(count=Py_ssize_t, upward=int64_t[::1], entries=int64_t[::1], events=int32_t[::1],
               circle=Py_ssize_t, at=Py_ssize_t, middle=int64_t, radius=int64_t)
cpdef radix_order(int64_t[::1] circles, int64_t largest)

@cython.locals(ties=int, one=Py_ssize_t, two=Py_ssize_t)
cdef bint _many_ties(int64_t[::1] circles) noexcept

@cython.locals(total=Py_ssize_t, target=int64_t[::1], starts=int64_t[::1], at=Py_ssize_t,
               width=int, shift=int, mask=int64_t, digit=int64_t)
cdef int64_t[::1] _sorted(int64_t[::1] source, int64_t largest_key)
