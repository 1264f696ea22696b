"""The name filter. benchmarks/names.py measures how often it errs."""

import pytest

from accounts.moderation.names import Fault, Filter, Kind

FILTER = Filter()


def faults(texts, kind=Kind.NICKNAME, of=FILTER, **options):
    return {text: (found := of.examine(text, kind, **options)) and found.fault for text in texts.split("|")}


def expect(fault, texts, *args, **options):
    assert faults(texts, *args, **options) == dict.fromkeys(texts.split("|"), fault)


@pytest.mark.parametrize(
    "texts",
    [
        "shit|xXshitXx|mierda|merda|cazzo|klootzak|fils de pute|сука|🖕",
        "s h i t|s.h.i.t|a_s_s|sh it|BigAss|bigass|ass99|9ass|Ass!",
        "sh1t|5h17|a55|a$$|@ss|a55hole99|sh*t|shlt|shiiiit|assss",
        "ѕhіt|ＳＨＩＴ|ⓢⓗⓘⓣ|𝐬𝐡𝐢𝐭|ꜱʜɪᴛ|shït|s\u0336hit|sh\u200bit|sh\u3164it|ΑSS",
        "СУКА|cyka|suka|суka|с у к а|6ля|blya",
    ],
    ids=["languages", "spacing", "digits", "look-alikes", "russian"],
)
def test_a_rude_word_is_found_in_disguise(texts):
    expect(Fault.RUDE, texts)


@pytest.mark.parametrize(
    "texts",
    [
        "King|Double jump|Big shot|Stroke|King's hit|Put a crown on it|Tit for tat|Hardcore|Domination",
        "Blancas y negras|Negro|Damas com amigos|Dame blanche|En retard|Je kunt het|Шашки|Белые и чёрные",
        "Scunthorpe|Sussex|Hancock|Dickens|Matsushita|Harshit|Kshitij|Nigeria|Montenegro|Херсон|Глеб|кит|Команда|Сим",
        "Anita|Regina|Pinto|Concha|Peter|Semen|Hui|Ana L|Ana1|Al|Room 455|Class A|Ramses II|Stafford",
        "St. Louis|jan.de.vries|anna.king|Round 1.2|10.10.2027|Match point net play|Torneio. Com amigos",
    ],
    ids=["checkers", "languages", "rude inside", "people", "full stops"],
)
def test_innocent_names_pass(texts):
    expect(None, texts)


def test_a_web_address_is_found_in_disguise():
    plain = "https://a|www.example|example.com|example.it|t.me/example|сайт.рф|192.0.2.1"
    disguised = "example . com|example dot com|example(.)c0m|example_com|ｅｘａｍｐｌｅ．ｃｏｍ|сайт точка ру"
    expect(Fault.ADDRESS, f"{plain}|{disguised}", Kind.TITLE)


def test_what_counts_as_posing_depends_on_the_kind_of_name():
    expect(Fault.POSING, "4dm1n|a d m i n|Админ|Moderador|Sartaba|Crown head|A.I.|The Computer")
    expect(Fault.POSING, "Site_Owner|Сартаба")
    expect(None, "Guest 1|Joe Root")
    expect(Fault.POSING, "Guest1", Kind.USERNAME)
    expect(None, "Official club cup|Staff v pupils|My Crownhead games|Beating SartabaAI", Kind.TITLE)
    expect(Fault.OFFICIAL, "Crownhead Open|The Cr0wnhead Cup|Official Crownhead cup|Admin", Kind.TITLE)
    assert faults("Crownhead Open|Ass", Kind.TITLE, by_staff=True) == {
        "Crownhead Open": None,
        "Ass": Fault.RUDE,
    }


def test_an_allowed_word_excuses_only_itself():
    own = Filter(allowed=["dick", "staff", "example.org", "ai"])
    expect(None, "Dick|Dick Smith|Anna Staff|Cup of example.org|Ai", of=own)
    expect(Fault.RUDE, "bigdick|Dick Ass|Scunthorpe shit", of=own)
    expect(Fault.ADDRESS, "example.org example.com", of=own)


def test_the_owners_words_are_found_like_the_others():
    own = Filter(refused=["grob", "grobbler", "h8ers", "笨蛋"])
    expect(Fault.RUDE, "Gr0b|g r o b|megagrobblerx|Myh8ers|大笨蛋", of=own)
    expect(None, "Groban|hers", of=own)


def test_a_long_text_is_not_read(monkeypatch):
    monkeypatch.setattr("accounts.moderation.names.readings", None)
    expect(Fault.LONG, "a" * 101)
