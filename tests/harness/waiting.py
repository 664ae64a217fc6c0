import atexit
import socket
import sys
import time


def wait_for(condition, what="the condition", seconds=120, interval=0.05):
    """Return the first true value of `condition()`. The limit only keeps a test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(interval)
    return value


def free_port():
    """A port for a server that starts later, and that may stop and start again.

    Linux gives a bound port to nobody who asks for any port, yet lets a server listen on it if
    both set SO_REUSEADDR. So there the port stays bound, out of reach of tests in other processes.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port = holder.getsockname()[1]
    if sys.platform == "linux":
        atexit.register(holder.close)
    else:
        holder.close()
    return port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
