from games.study.wording import Sentence


class Say(Sentence):
    WINS = "{side:side} wins in {turns:turns}"
    DRAWN = "A draw with best play"
    EVEN = "About even"
    AHEAD = "{side:side} is ahead by {men:.1f}"
