"""Kernels that run in this very Python, whatever other kernels the user has installed."""

import os
import tempfile
import uuid
import warnings
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager


def own_kernel() -> AsyncKernelManager:
    """A kernel, not yet started, for nbclient to run."""
    settings: dict[str, Any] = {"kernel_spec_manager": KernelSpecManager(kernel_dirs=[])}
    if os.name == "posix":  # sockets that are files need no port, and the kernel warns about TCP
        sockets = Path(tempfile.gettempdir(), f"lecture-{uuid.uuid4().hex[:8]}")
        settings |= {"transport": "ipc", "ip": str(sockets)}
    # On Windows zmq says that it is working round the event loop, which is no one's concern.
    warnings.filterwarnings("ignore", "Proactor event loop", RuntimeWarning)
    return AsyncKernelManager(**settings)
