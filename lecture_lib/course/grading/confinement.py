"""Shutting a process in before it runs a student's code, where the system can.

On Linux, Landlock keeps it to its own folder and to reading Python's libraries. Landlock leaves
sockets, signals, child processes and file permissions partly open, so a seccomp filter allows only
the system calls that computing needs. Neither can be undone, even by root.
"""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

MOST_MEMORY = 1_000_000_000
_MOST_FILE_BYTES = 20_000_000
_CLONE_THREAD = 0x10000
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek close dup dup2 dup3 pipe pipe2 flock fsync
    open openat stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents64 getcwd chdir mkdir mkdirat rmdir unlink unlinkat umask
    rename renameat renameat2 ftruncate sendfile poll ppoll select pselect6
    epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    brk mmap munmap mremap mprotect madvise mbind futex set_robust_list rseq membarrier
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    getpid gettid getppid getuid geteuid getgid getegid uname sysinfo getrandom getrusage times
    getrlimit sched_getaffinity sched_yield getcpu nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time
"""


def why_unconfined() -> str:
    """What this system lacks, or "" if `confine` will work."""
    if sys.platform != "linux":
        return "only Linux has the means"
    import py_landlock

    try:
        py_landlock.get_abi_version()
    except py_landlock.LandlockError:
        return "its kernel has no Landlock, which needs Linux 5.13 or later"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "libseccomp is not installed"
    return ""


def limit_resources(seconds: float) -> None:
    """Have the system enforce what the grader watches for, even if the grader is killed."""
    if sys.platform == "linux":
        import resource

        limits = {
            resource.RLIMIT_AS: int(1.4 * MOST_MEMORY),  # libraries reserve more than they use
            resource.RLIMIT_CPU: int(seconds) + 5,
            resource.RLIMIT_FSIZE: _MOST_FILE_BYTES,
            resource.RLIMIT_CORE: 0,
        }
        for kind, most in limits.items():
            with suppress(ValueError):  # it is lower already
                resource.setrlimit(kind, (most, most))


def confine(readable: Sequence[str], hidden: Sequence[str]) -> None:
    """From now on, write only in the current folder, and read only that and ``readable``."""
    import pyseccomp as seccomp
    from py_landlock import AccessFs, Landlock

    rules = Landlock(strict=False).allow_read_write(".")
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    secrets = [Path(path).resolve() for path in hidden]
    for root in map(Path, readable):
        for path, whole in _around(root.resolve(), secrets):
            folder = AccessFs.READ_DIR | (AccessFs.READ_FILE if whole else AccessFs(0))
            rules.add_path_rule(path, access=folder if path.is_dir() else AccessFs.READ_FILE)
    rules.apply()

    calls = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        with suppress(OSError):  # not every processor has every call
            calls.add_rule(seccomp.ALLOW, name)
    is_thread = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)
    calls.add_rule(seccomp.ALLOW, "clone", is_thread)
    calls.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # so that threads fall back on clone
    calls.add_rule(seccomp.ERRNO(errno.ENOTTY), "ioctl")
    calls.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # only to read them
    for command in (*range(8), 1030):  # copying, flags and locks, but not sending signals
        calls.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    calls.load()


def _around(root: Path, hidden: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
    """Landlock can only allow. So to leave something out, allow all that lies beside it."""
    if root in hidden or not root.exists():
        return
    below = [path for path in hidden if path.is_relative_to(root)]
    yield root, not below
    for child in root.iterdir() if below else ():
        if not child.is_symlink():
            yield from _around(child, below)
