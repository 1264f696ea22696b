"""A tournament in its reader's words."""

from math import ceil

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games import wording
from games.models import Kind
from games.tournaments.crosstable import Cell
from games.tournaments.models import Entry, Pairing, Participation, Tournament
from games.tournaments.overview import Overview, Row
from games.tournaments.refusals import TournamentRefusal

_FRACTIONS = {0.0: "", 0.25: "¼", 0.5: "½", 0.75: "¾"}


def points(figure: float) -> str:
    whole, part = divmod(figure, 1)
    return f"{int(whole) or ''}{_FRACTIONS[part]}" or "0"


def count_points(figure: float) -> str:
    return ngettext("{points} point", "{points} points", ceil(figure)).format(points=points(figure))


def score(pairing: Pairing) -> str:
    """The first mover's points first. Empty while the game lasts."""
    if pairing.red_points is None or pairing.black_points is None:
        return ""
    return f"{points(pairing.red_points)}–{points(pairing.black_points)}"


def remark(game: Pairing | Cell) -> str:
    if game.is_forfeit:
        return _("forfeit, set by hand") if game.set_by_hand else _("forfeit")
    return _("set by hand") if game.set_by_hand else ""


def participation(row: Row) -> str:
    """Empty for an active player."""
    status = "" if row.entry.is_active else row.entry.get_status_display()
    return ", ".join((status, _("games not counted"))) if row.is_annulled else status


def terms(tournament: Tournament) -> str:
    words = (
        tournament.get_format_display(),
        wording.ruleset_title(tournament.ruleset),
        wording.clock(tournament.time_control),
        _("Ballots") if tournament.has_ballots else "",
        _("Two games a pairing") if tournament.games == 2 else "",
        pgettext("tournament", "Rated") if tournament.rated else pgettext("tournament", "Casual"),
        _("Bots may join") if tournament.takes_bots else "",
    )
    return " · ".join(filter(None, words))


def _ordinal(rank: int) -> str:
    """As plain text. In French, Django writes it with a tag."""
    return strip_tags(str(ordinal(rank)))


def tie_break(tournament: Tournament) -> str:
    return _("Buchholz") if tournament.is_swiss else _("Sonneborn-Berger")


def stage(tournament: Tournament) -> str:
    if tournament.is_finished:
        words = ngettext("Finished after {round} round", "Finished after {round} rounds", tournament.round)
    else:
        words = _("Round {round} of {rounds}") if tournament.has_started else _("Not started")
    return words.format(round=tournament.round, rounds=tournament.rounds)


def status_of(entry: Entry, overview: Overview) -> tuple[str, str]:
    """A headline and a detail: where the player stands, and what happens next."""
    tournament, own, row = overview.tournament, overview.pairings_of(entry), overview.row_of(entry)
    if own and not (game := own[-1]).is_decided:
        words = _("Round {round}: you play {opponent}.")
        if tournament.games == 2:
            words = _("Round {round}, game {leg}: you play {opponent}.")
        return (
            words.format(round=game.round, leg=game.leg, opponent=game.name_of(game.side_of(entry).opponent)),
            _("Your game is on.") if entry.is_active else _("You have withdrawn, so this game is your last."),
        )
    if row and row.is_annulled:
        return _why_out(entry)[0], _("You played under half of your games, so they count for nobody.")
    if row and tournament.is_finished and not row.exclusion:
        scored = ngettext("You scored {points} point.", "You scored {points} points.", ceil(row.points))
        detail = scored.format(points=points(row.points))
        if own and own[0].is_forfeit and overview.forfeits_by_block(entry, own[0]):
            detail = f"{_this_round(entry, own, overview)} {detail}"
        return _final_place(row, overview), detail
    if not entry.is_active:
        headline, way_back = _why_out(entry)
        return headline, _("The tournament has finished.") if tournament.is_finished else way_back
    next_step = _next_step(entry, tournament).format(round=tournament.round + 1)
    if not (row and entry.pk in overview.ever_paired):
        return _("You are in, as {name}.").format(name=entry), next_step
    return _this_round(entry, own, overview), f"{_place(row, overview)} {next_step}"


def _why_out(entry: Entry) -> tuple[str, str]:
    if entry.status == Participation.WITHDRAWN:
        return _("You have withdrawn."), _("Your results stand, and you are not paired again.")
    if entry.status == Participation.REMOVED:
        return _("The organiser has removed you."), _("Only the organiser can let you back in.")
    return _("You missed two games, so you are no longer paired."), _("Ask the organiser to let you back in.")


def _this_round(entry: Entry, own: list[Pairing], overview: Overview) -> str:
    opponent = own[0].name_of(own[0].side_of(entry).opponent) if own else ""
    return _words_for_round(entry, own, overview).format(round=overview.tournament.round, opponent=opponent)


def _words_for_round(entry: Entry, own: list[Pairing], overview: Overview) -> str:
    if not own:
        return _("You have no game in round {round}.")
    if own[0].is_bye and overview.tournament.is_swiss:
        return _("You have the bye in round {round}, which counts as a win.")
    if own[0].is_bye:
        return _("You have the bye in round {round}.")
    if overview.is_annulled(own[0]):
        return _("Round {round}: {opponent} has left, so this round does not count for you.")
    side = own[0].side_of(entry)
    won, lost = overview.points_in_round(own[0], side), overview.points_in_round(own[0], side.opponent)
    if all(one.is_forfeit and not one.set_by_hand for one in own) and not (won and lost):
        if won:
            return _("Round {round}: {opponent} did not play, so you win.")
        if overview.forfeits_by_block(entry, own[0]):
            return _("Round {round}: you have blocked {opponent}, so you forfeit the game.")
        return _("Round {round}: you did not play {opponent}, and score nothing.")
    if won > lost:
        return _("Round {round}: you beat {opponent}.")
    if won < lost:
        return _("Round {round}: you lost to {opponent}.")
    if won:
        return _("Round {round}: you drew with {opponent}.")
    return _("Round {round}: you had no result with {opponent}.")


def _place(row: Row, overview: Overview) -> str:
    count = ceil(row.points)
    if overview.in_play:  # A rank in mid-round would flatter the quick.
        words = ngettext("You have {points} point.", "You have {points} points.", count)
    elif overview.is_shared(row.rank):
        words = ngettext(
            "You are joint {rank}, with {points} point.", "You are joint {rank}, with {points} points.", count
        )
    else:
        words = ngettext(
            "You are {rank}, with {points} point.", "You are {rank}, with {points} points.", count
        )
    return words.format(rank=_ordinal(row.rank), points=points(row.points))


def _final_place(row: Row, overview: Overview) -> str:
    is_shared = overview.is_shared(row.rank)
    if row.rank == 1:
        return _("You share first place!") if is_shared else _("You won the tournament!")
    words = _("You finished joint {rank} of {size}.") if is_shared else _("You finished {rank} of {size}.")
    return words.format(rank=_ordinal(row.rank), size=len(overview.rows))


def _next_step(entry: Entry, tournament: Tournament) -> str:
    if tournament.is_on_hold:
        return str(TournamentRefusal.ON_HOLD())
    if not tournament.has_next_round:
        return _("The last games are being played.")
    if entry.sits_out and tournament.is_swiss:
        return _("You sit out round {round}, and score nothing in it.")
    if entry.sits_out:
        return _("You sit out round {round}, and your opponent wins.")
    if entry.forfeits:
        return _("You missed a game. Be here for round {round}, or you are out.")
    if tournament.kind == Kind.SLOW:
        return _("Your game in round {round} will be here, and in My games.")
    return _("This page will take you to your board for round {round}.")
