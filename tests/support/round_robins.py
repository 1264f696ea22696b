"""A round robin of any size, written straight to the database."""

import random

from django.db import transaction

from games.engine import Game, Side
from games.models import Kind, Match, Seat, Source, Status
from games.tournaments.models import Entry, Format, Pairing, Stage, Tournament
from games.tournaments.pairing import round_robin


@transaction.atomic
def played_round_robin(players: int, moves: str = "11-15 23-19") -> Tournament:
    """For an even number of guests, with every game played and its result drawn by lot.

    It is not marked as finished, so its standings have to be worked out.
    """
    rng, fen, rounds = random.Random(0), Game().fen, round_robin.round_count(players)
    rules = {"ruleset": "american", "draws": "tournament"}
    tournament = Tournament.objects.create(
        name="League", format=Format.ROUND_ROBIN, status=Stage.PLAYING, round=rounds, rounds=rounds, **rules
    )
    entries = Entry.objects.bulk_create(
        Entry(tournament=tournament, guest=f"guest{number}", name=f"Player {number}", number=number)
        for number in range(1, players + 1)
    )
    played = {"kind": Kind.LIVE, "source": Source.TOURNAMENT, "status": Status.OVER, "reason": "resigned"}
    for number in range(1, rounds + 1):
        matches, seats, pairings = [], [], []
        for board, pair in enumerate(round_robin.pair(range(players), number).boards, 1):
            red, black = (entries[index] for index in pair)
            winner, points = rng.choice([(Side.RED, 1.0), ("", 0.5), (Side.BLACK, 0.0)])
            match = Match(start_fen=fen, fen=fen, moves=moves, winner=winner, **played, **rules)
            matches.append(match)
            for side, entry in zip(Side, (red, black), strict=True):
                seats.append(Seat(match=match, side=side, guest=entry.guest, nickname=entry.name))
            pairing = Pairing(tournament=tournament, round=number, board=board, red=red, black=black)
            pairing.match, pairing.red_points, pairing.black_points = match, points, 1 - points
            pairings.append(pairing)
        Match.objects.bulk_create(matches)
        Seat.objects.bulk_create(seats)
        Pairing.objects.bulk_create(pairings)
    return tournament
