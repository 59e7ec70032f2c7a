"""Run by a test kernel as it starts: from then on, reaching any other machine is an error."""


def _cut_the_network():
    import sys

    def refuse(event, arguments):
        if event == "socket.getaddrinfo":
            host = arguments[0]
        elif event == "socket.connect" and isinstance(arguments[1], tuple):
            host = arguments[1][0]
        else:
            return
        if host not in (None, "localhost", "127.0.0.1", "::1"):
            raise RuntimeError(f"A lesson tried to reach {host}, but the network is off.")

    sys.addaudithook(refuse)


_cut_the_network()
