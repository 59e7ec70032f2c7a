"""The Jupyter server's line from a kernel to the browser."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    A frame follows a short "busy" message. By default TCP holds it back until that one has been
    acknowledged, which takes about 40 ms: several times as long as drawing it.
    """

    def connect(self) -> Any:
        """Called as the browser's websocket opens."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()
