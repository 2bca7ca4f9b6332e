import pytest


@pytest.fixture
def fickle_class(hand_in):
    """Hand-ins whose play depends on all that could differ between two processes."""
    return hand_in(
        random="""
            import random
            LUCKY = random.randrange(100)
            def bot(view):
                moves = view.legal_moves
                return moves[(LUCKY + random.randrange(9)) % len(moves)]
        """,
        arrays="""
            import numpy
            LUCKY = numpy.random.randint(100)
            def bot(view):
                return view.legal_moves[(LUCKY + numpy.random.randint(9)) % len(view.legal_moves)]
        """,
        sets="def bot(view): return {str(move) for move in view.legal_moves}.pop()",
        memory="""
            calls = 0
            def bot(view):
                global calls
                calls += 1
                return view.legal_moves[calls % len(view.legal_moves)]
        """,
        shaky="def bot(view): return object() if len(view.hand) > 10 else view.legal_moves[0]",
    )
