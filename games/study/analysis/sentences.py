from games.study.wording import Sentence


class Say(Sentence):
    WINS_IN = "{side:side} wins in {turns:turns}"
    WINS = "{side:side} wins with best play"
    DRAWN = "A draw with best play"
    EVEN = "About even"
    AHEAD = "{side:side} is ahead by {men:.1f}"
