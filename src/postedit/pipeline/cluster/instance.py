"""Start a private Ray instance on loopback, or join the cluster that the user named."""

import logging
import os
import signal
import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from postedit.errors import PosteditError
from postedit.options.cluster import ADDRESS, LOCAL, RUNNING
from postedit.options.detection import DetectOptions

_UNREPORTED = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_DATA_USAGE_DISABLED": "1"}
# Ray Data's own actors make Ray's core print a false alarm about restarts on every run.
_CORE_SILENT = {"RAY_BACKEND_LOG_LEVEL": "fatal"}
# Despite its name, this is what keeps a node on loopback on any system. Ray would otherwise take
# the address of the route to a public name server.
_ON_LOOPBACK = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# Ray runs workers at a low priority, where any other busy program would starve them.
_USUAL_PRIORITY = {"RAY_worker_niceness": "0"}
_QUIET: dict[str, Any] = {"logging_level": logging.CRITICAL, "log_to_driver": False}
_OBJECT_STORE_BYTES = 2**30
_PATIENCE = 5.0


def _start(options: DetectOptions, stack: ExitStack) -> None:
    import ray
    from ray._private import ray_constants
    from ray._private.node import Node

    stack.enter_context(patch.dict(os.environ, _ON_LOOPBACK | _USUAL_PRIORITY))
    stack.enter_context(patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False))
    # Ray's logs and spilled objects may hold text. Its sockets, beside them, need a short path.
    parent = "/tmp" if os.name == "posix" else None
    folder = tempfile.TemporaryDirectory(prefix="postedit-", dir=parent, ignore_cleanup_errors=True)
    stack.enter_context(folder)
    stack.callback(ray.shutdown)
    # With the dashboard and the usage statistics both off, Ray still starts an API server, which
    # asks three clouds' metadata services where it is running. No setting prevents that, so the
    # server is left out, and the autoscaler with it. If a later Ray renames either, `patch` raises.
    with patch.object(Node, "start_api_server"), patch.object(Node, "start_monitor"):
        ray.init(
            LOCAL,
            num_cpus=options.threads,
            num_gpus=None if options.device == "cuda" else 0,
            resources={"TPU": 0},  # Finding one would query the metadata service too.
            object_store_memory=_OBJECT_STORE_BYTES,
            include_dashboard=False,
            _temp_dir=folder.name,
            **_QUIET,
        )


def _join(address: str, stack: ExitStack) -> None:
    import ray

    named = ADDRESS.fullmatch(address)
    if named and named["host"]:
        # Ray itself would keep trying for many minutes.
        socket.create_connection((named["host"].strip("[]"), int(named["port"])), _PATIENCE).close()
    stack.callback(ray.shutdown)
    ray.init(address, **_QUIET)


@contextmanager
def _unobtrusively() -> Iterator[None]:
    """As Ray starts, it takes over SIGTERM, and announces its log level on standard error."""
    handler, errors = signal.getsignal(signal.SIGTERM), os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(errors, 2)
        os.close(errors)
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)


@contextmanager
def connected(address: str, options: DetectOptions) -> Iterator[None]:
    """Ray is ready inside the block. What was started for it ends with it."""
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, _UNREPORTED | _CORE_SILENT))
        import ray
        from ray.exceptions import RayError

        if ray.is_initialized():
            if address != RUNNING:
                raise PosteditError(f"This program is already using Ray. Pass ray={RUNNING!r}.")
            yield
            return
        # Ray tells of a dead worker on standard output, where it would land among the records.
        stack.enter_context(patch("ray._private.worker._worker_logs_enabled", False))
        try:
            with _unobtrusively():
                _start(options, stack) if address == LOCAL else _join(address, stack)
        except (OSError, RayError, RuntimeError, ValueError) as error:
            cause = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
            raise PosteditError(
                f"Cannot start Ray: {cause}. Run without --ray."
                if address == LOCAL
                else f"Cannot join the Ray cluster at {address}: {cause}. Check `ray status`."
            ) from error
        yield
