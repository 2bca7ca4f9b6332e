"""Marking the logs of games that students' programs printed. None of their code is run."""
