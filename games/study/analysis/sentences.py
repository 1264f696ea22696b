from games.study.wording import Sentence


class Say(Sentence):
    WINS_IN = "{side:side} wins in {turns:turns}"
    WINS = "{side:side} wins with best play"
    DRAWN = "A draw with best play"
    DRAWN_BY_COUNT = "A draw: {side:side} would win, but the automatic draw comes first"
    EVEN = "About even"
    AHEAD = "{side:side} is ahead by about {men:.1f} pieces"
    COUNT_NEARLY_UP = "{estimate}, with {turns:turns} until the automatic draw"
    MOVE_WINS = "Wins"
    MOVE_LOSES = "Loses"
    DRAWS = "Draws"
    IN_TURNS = "{result} in {turns}"
