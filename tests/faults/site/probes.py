import sys
from pathlib import Path


def log_network(path):
    """Write down each host that Python looks up or sends to."""

    def note(event, arguments):
        if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
            host, port, *_ = arguments[1]
        elif event == "socket.getaddrinfo":
            host, port, *_ = arguments
        else:
            return
        with Path(path).open("a") as log:
            print(f"{host}:{port}", file=log)

    sys.addaudithook(note)


def fail_to_embed(title):
    """No known text makes a real model fail."""
    from recommender.encoders.encoder import Encoder

    text_of = Encoder.text_of

    def failing(encoder, course):
        if course.title == title:
            raise ValueError("The tokenizer gave up.")
        return text_of(encoder, course)

    Encoder.text_of = failing
