"""All that the players are told. `watch`, their web page and the recap are drawn from here, and from nothing else.

Each event says whether they may know of it, and `secrets` takes what they may not know out of a fight's state.
"""
