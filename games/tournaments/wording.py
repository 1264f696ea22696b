"""A tournament in words. They name no colour, since one text goes to every reader."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import pluralize

from games import wording
from games.tournaments.crosstable import Cell
from games.tournaments.models import Entry, Format, Pairing, Participation, Tournament
from games.tournaments.overview import Overview, Row

_FRACTIONS = {0.0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}
_OUT: dict[str, tuple[str, str]] = {
    Participation.WITHDRAWN: ("You have withdrawn.", "Your results stand, and you are not paired again."),
    Participation.DROPPED: (
        "You missed two games, so you are no longer paired.",
        "Ask the organiser to let you back in.",
    ),
    Participation.REMOVED: ("The organiser has removed you.", "Only the organiser can let you back in."),
}


@dataclass(frozen=True)
class Status:
    headline: str
    detail: str


def points(figure: float) -> str:
    whole, part = divmod(figure, 1)
    return f"{int(whole) or ''}{_FRACTIONS[part]}" or "0"


def score(pairing: Pairing) -> str:
    """Red's points first. Empty while the game lasts."""
    if pairing.red_points is None or pairing.black_points is None:
        return ""
    return f"{points(pairing.red_points)}–{points(pairing.black_points)}"


def remark(pairing: Pairing | Cell) -> str:
    remarks = {"forfeit": pairing.is_forfeit, "set by hand": pairing.set_by_hand}
    return ", ".join(words for words, applies in remarks.items() if applies)


def participation(row: Row) -> str:
    """Empty for an active player."""
    if row.entry.is_active:
        return ""
    return f"{row.entry.get_status_display()}{', games not counted' if row.is_annulled else ''}"


def late_player(pairing: Pairing) -> str:
    """Whose first move the game waits for, if anyone's."""
    match = pairing.match
    waits = match and not (pairing.is_decided or match.both_have_moved)
    return pairing.name_of(match.state.turn) if match and waits else ""


def terms(tournament: Tournament) -> str:
    words = (
        Format(tournament.format).label,
        tournament.ruleset.title(),
        wording.clock(tournament.time_control),
        "Ballots" if tournament.has_ballots else "",
        "Two games a pairing" if tournament.games == 2 else "",
        "Rated" if tournament.rated else "Casual",
    )
    return " · ".join(filter(None, words))


def tie_break(tournament: Tournament) -> str:
    return "Buchholz" if tournament.is_swiss else "Sonneborn-Berger"


def stage(tournament: Tournament) -> str:
    if tournament.is_finished:
        return f"Finished after {tournament.round} round{pluralize(tournament.round)}"
    return f"Round {tournament.round} of {tournament.rounds}" if tournament.has_started else "Not started"


def fewer_rounds(asked: int, count: int) -> str:
    return (
        f"You asked for {asked} rounds, but these players will all have met after {count}, so it ends "
        "there. You can add rounds in Settings."
    )


def status_of(entry: Entry, overview: Overview) -> Status:
    """Where the player stands, and what happens next."""
    tournament, own = overview.tournament, overview.pairings_of(entry)
    if own and not own[-1].is_decided:
        leg = f", game {own[-1].leg}" if tournament.games == 2 else ""
        opponent = own[-1].name_of(own[-1].side_of(entry).opponent)
        detail = "Your game is on." if entry.is_active else "You have withdrawn, so this game is your last."
        return Status(f"Round {tournament.round}{leg}: you play {opponent}.", detail)
    if entry.pk in overview.annulled:
        return Status(_OUT[entry.status][0], "You played under half of your games, so they count for nobody.")
    if tournament.is_finished and (row := overview.row_of(entry)) and not row.exclusion:
        place = f"You finished {_rank(row, overview)} of {len(overview.rows)}."
        won = "You share first place!" if overview.is_shared(row.rank) else "You won the tournament!"
        return Status(won if row.rank == 1 else place, f"You scored {count_points(row.points)}.")
    if not entry.is_active:
        headline, way_back = _OUT[entry.status]
        return Status(headline, "The tournament has finished." if tournament.is_finished else way_back)
    if entry.pk not in overview.ever_paired:
        return Status(f"You are in, as {entry.name}.", _next_step(entry, tournament))
    return Status(
        _this_round(entry, own, overview), f"{_place(entry, overview)} {_next_step(entry, tournament)}"
    )


def _this_round(entry: Entry, own: list[Pairing], overview: Overview) -> str:
    tournament = overview.tournament
    if not own:
        return f"You have no game in round {tournament.round}."
    if own[0].is_bye:
        worth = ", which counts as a win" if tournament.is_swiss else ""
        return f"You have the bye in round {tournament.round}{worth}."
    won = sum(one.points_of(one.side_of(entry)) or 0 for one in own)
    lost = sum(one.points_of(one.side_of(entry).opponent) or 0 for one in own)
    opponent = own[0].name_of(own[0].side_of(entry).opponent)
    if overview.is_annulled(own[0]):
        return f"Round {tournament.round}: {opponent} has left, so this round does not count for you."
    if all(one.is_forfeit and not one.set_by_hand for one in own) and not (won and lost):
        missed = (
            f"{opponent} did not play, so you win"
            if won
            else f"you did not play {opponent}, and score nothing"
        )
        return f"Round {tournament.round}: {missed}."
    verdict = (
        "beat" if won > lost else "lost to" if won < lost else "drew with" if won else "had no result with"
    )
    return f"Round {tournament.round}: you {verdict} {opponent}."


def _place(entry: Entry, overview: Overview) -> str:
    row = overview.row_of(entry)
    assert row
    if overview.in_play:
        return f"You have {count_points(row.points)}."  # A rank in mid-round would flatter the quick.
    return f"You are {_rank(row, overview)}, with {count_points(row.points)}."


def _rank(row: Row, overview: Overview) -> str:
    return f"{'joint ' if overview.is_shared(row.rank) else ''}{ordinal(row.rank)}"


def _next_step(entry: Entry, tournament: Tournament) -> str:
    following = tournament.round + 1
    if not tournament.has_next_round:
        return "The last games are being played."
    if entry.sits_out:
        cost = "and score nothing in it" if tournament.is_swiss else "and your opponent wins"
        return f"You sit out round {following}, {cost}."
    if entry.forfeits:
        return f"You missed a game. Be here for round {following}, or you are out."
    if tournament.is_slow:
        return f"Your game in round {following} will be here, and in My games."
    return f"This page will take you to your board for round {following}."


def count_points(figure: float) -> str:
    return f"{points(figure)} point{'' if 0 < figure <= 1 else 's'}"
