from django.urls import path, re_path

from games.tournaments.views import downloads, entering, organising, setting_up, watching

TOURNAMENT = r"tournaments/(?P<tournament_id>[0-9A-Za-z]{1,32})/"
_ONE = f"^{TOURNAMENT}"

urlpatterns = [
    path("tournaments/", watching.listing, name="tournaments"),
    path("tournaments/new/", setting_up.new, name="new-tournament"),
    re_path(_ONE + "$", watching.page, name="tournament"),
    re_path(_ONE + "projector/$", watching.projector, name="projector"),
    re_path(_ONE + "crosstable/$", watching.crosstable, name="crosstable"),
    re_path(_ONE + r"standings\.(?P<extension>json|csv)$", downloads.results, name="standings"),
    re_path(_ONE + r"games\.pdn$", downloads.as_pdn, name="tournament-pdn"),
    re_path(_ONE + "join/$", entering.join, name="join-tournament"),
    re_path(_ONE + "sit-out/$", entering.sit_out, name="sit-out"),
    re_path(_ONE + "withdraw/$", entering.withdraw, name="withdraw"),
    re_path(_ONE + "recover/(?P<key>[-0-9A-Za-z_]{1,32})/$", entering.recover, name="recover-entry"),
    re_path(_ONE + "settings/$", setting_up.change, name="tournament-settings"),
    re_path(_ONE + "next-round/$", organising.next_round, name="next-round"),
    re_path(_ONE + "no-round/$", organising.no_round, name="no-round"),
    re_path(_ONE + "add-round/$", organising.add_round, name="add-round"),
    re_path(_ONE + "hold/$", organising.hold, name="hold-round"),
    re_path(_ONE + "close-entries/$", organising.close_entries, name="close-entries"),
    re_path(_ONE + "end/$", organising.end, name="end-tournament"),
    re_path(_ONE + "cancel/$", organising.cancel, name="cancel-tournament"),
    re_path(_ONE + "manage/$", organising.manage, name="manage-tournament"),
    re_path(_ONE + "players/(?P<entry_id>[0-9]{1,15})/$", organising.player, name="manage-entry"),
    re_path(_ONE + "results/(?P<pairing_id>[0-9]{1,15})/$", organising.result, name="set-result"),
]
