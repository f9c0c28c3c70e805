"""Tunes glibc's allocator, to keep the program's memory small on a Pi."""

import ctypes
import platform

LARGE_BYTES = 2 * 2**20
"""Between a small frame and a large one."""
SPARE_BYTES = 4 * 2**20
"""Free memory to keep, so that small frames do not each cost a system call."""
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def give_back_large_buffers() -> None:
    """Have freed pictures returned to the system. Left to itself, glibc keeps them in every thread that had one."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, SPARE_BYTES)
        libc.mallopt(_M_ARENA_MAX, 1)
