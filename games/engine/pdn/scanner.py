"""Splits text into games, each with its tags and its moves as written."""

import re
from collections.abc import Iterator

from games.engine.errors import quote
from games.engine.pdn import tags, tokens
from games.engine.pdn.draft import Draft
from games.engine.pdn.record import PdnError
from games.engine.pdn.sentences import FileFault, GameFault, PdnWarning
from games.engine.tree import MAX_COMMENT_LENGTH

# For one game, with any text before it. The largest game that is kept whole has fewer.
MAX_TOKENS = 100_000


class Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at, self._line_end, self._tokens = 0, -1, 0
        # Where words in brackets would start. They take in any number or quotation mark before them.
        self._prose_start = 0
        self._draft = Draft()
        # Where the last game's result ends, for as long as only comments have followed it.
        self._after_result: int | None = None
        self._fault_at: int | None = None
        self._games: list[Draft] = []

    def games(self) -> Iterator[Draft]:
        while token := self._next():
            self._take(token)
            if token.lastgroup != "number":
                self._prose_start = self._at
            if self._draft.fault and self._fault_at is None:
                self._fault_at = token.start()
            # The latest is held back, since a comment may follow its result.
            while len(self._games) > 1:
                yield self._games.pop(0)
        if self._draft:
            self._end_game(len(self._text))
        elif self._games:
            self._games[-1].add_comment(self._draft.main.comment)
            for warning in self._draft.warnings:
                self._games[-1].warn(warning)
        yield from self._games

    def _next(self) -> re.Match[str] | None:
        while token := tokens.TOKEN.match(self._text, self._at):
            self._at, self._tokens = token.end(), self._tokens + 1
            if self._tokens > MAX_TOKENS:
                line = self._text[self._draft.start : self._draft.start + 200].strip().partition("\n")[0]
                raise PdnError(FileFault.TOO_MANY_WORDS(line=quote(line), most=MAX_TOKENS))
            if token.lastgroup != "skip":
                return token
        return None

    def _end_game(self, at: int) -> None:
        if (began := self._fault_at) is not None:
            self._draft.unread, self._fault_at = self._text[began : min(at, began + MAX_COMMENT_LENGTH)], None
        if self._draft.depth:
            self._draft.fail(GameFault.OPEN_VARIATION())
        self._draft.end, self._tokens = at, 0
        self._games.append(self._draft)
        self._draft = Draft(start=at)

    def _extend_last_game(self) -> None:
        """To here, from its result."""
        self._games[-1].end = self._draft.start = self._after_result = self._at

    def _take(self, token: re.Match[str]) -> None:
        draft, kind = self._draft, token.lastgroup
        after_result, self._after_result = self._after_result, None
        match kind:
            case "run":
                draft.numbered = draft.numbered or ("." in token["run"] and not draft.depth)
                draft.add_moves([word for word in token["run"].split() if word[-1] != "."])
            case "move" | "star":
                draft.add_moves([token["move"]])
                if token["star"]:
                    draft.add_marks("*")
            case "tag":
                self._take_tags(token)
            case "marks":
                draft.add_marks(token["marks"])
            case "comment" if not token["closed"]:
                draft.fail(GameFault.OPEN_COMMENT())
            case "comment":
                self._take_comment(token, token["comment"][1:-1], after_result)
            case "semicolon" if draft.is_in_prose:
                self._take_prose()
            case "semicolon" if self._parts_moves(token):
                draft.semicolons_part_moves = True
            case "semicolon":
                began, self._at = self._at, self._end_of_line()
                self._take_comment(token, self._text[began : self._at], after_result)
            case "open":
                draft.open_variation(token.start("open"))
            case "close" if draft.depth:  # Outside a variation it ends a move number, as in 1) 11-15.
                draft.close_variation(self._text, self._at)
            case "result" | "word" if draft.depth:
                self._take_prose()
            case "result":
                self._take_result(token)
            case "number":
                self._take_number(token)
            case "word" if draft.has_begun:
                self._take_word(token["word"])
            case "word":
                self._take_title(token, "word")

    def _take_tags(self, first: re.Match[str]) -> None:
        """Takes the whole run of tags, since only that shows where one game's header ends."""
        if self._draft.has_begun:
            if first["quoted"] is None and not first["loose"].lstrip().startswith(tuple("“„”\"'‘")):
                self._draft.add_comment(first["tag"])
                return
            self._end_game(first.start())
        run, token, end = [], first, first.start()
        while True:
            is_set_apart = self._text.count("\n", end, token.start("tag")) > 1
            name = tags.STANDARD_NAMES.get(token["name"].lower(), token["name"])
            run.append(tags.Tag(name, tokens.tag_value(token), is_set_apart, token.start()))
            end = token.end()
            if not (following := self._next()) or following.lastgroup != "tag":
                break
            token = following
        self._at = following.start() if following else self._at
        for header in tags.headers(run):
            if any(tag.name in self._draft.tags.kept for tag in header):
                self._end_game(header[0].start)
            for tag in header:
                self._draft.tags.add(tag.name, tag.value)

    def _take_comment(self, token: re.Match[str], text: str, after_result: int | None) -> None:
        """One that follows a result with no empty line between belongs to that game."""
        if after_result is not None and self._text.count("\n", after_result, token.start() + 1) < 2:
            self._games[-1].add_comment(text)
            self._extend_last_game()
        else:
            self._draft.add_comment(text)

    def _take_prose(self) -> None:
        """Words in brackets, as they are written, up to the next move."""
        end = tokens.PROSE_ENDS.search(self._text, self._at)
        assert end
        self._at = end.start()
        words = self._text[self._prose_start : self._at].lstrip(",.; ")
        if any(map(str.isalpha, words)):
            self._draft.add_run("w")
        self._draft.add_comment(words)

    def _parts_moves(self, token: re.Match[str]) -> bool:
        """In PDN a semicolon starts a comment, but people also type 11-15; 23-19; 8-11."""
        if not (self._draft.has_begun and (more := tokens.MORE_MOVES.match(self._text, self._at))):
            return False
        if self._draft.semicolons_part_moves or ";" in more["rest"]:
            return True
        follows_a_move = not self._text[token.start("semicolon") - 1].isspace()
        return follows_a_move and not more["word"]

    def _take_result(self, token: re.Match[str]) -> None:
        if self._draft:
            self._draft.result = token["result"]
            self._end_game(token.start())
            self._extend_last_game()
        else:  # A result with no game before it.
            self._draft.stray_word, self._draft.numbered = "", False

    def _take_number(self, token: re.Match[str]) -> None:
        draft = self._draft
        turns = len(draft.main.moves)
        if draft.depth:
            if len(token["digits"]) > 3:  # A year, most likely.
                self._take_prose()
                self._prose_start = self._at
        elif token["dots"]:
            if token["number"] == "1." and turns > 1:
                self._end_game(token.start("number"))
            self._draft.numbered = True
        # A number with no dot is the move's, or half of a move that lost its dash, or the start of a title.
        elif int(token["digits"]) not in (turns // 2 + 1, (turns + 3) // 2):
            if draft.has_begun or tokens.SQUARE_FOLLOWS.match(self._text, self._at):
                draft.fail(GameFault.ONE_SQUARE(word=quote(token["digits"])))
            else:
                self._take_title(token, "number")

    def _take_word(self, word: str) -> None:
        draft = self._draft
        if draft.fault:
            return
        if tokens.CHESS_MOVE.fullmatch(word):
            draft.fail(GameFault.CHESS_MOVE(word=quote(word)))
        elif any(map(str.isdigit, word)):
            draft.fail(GameFault.NOT_A_MOVE(word=quote(word)))
        elif any(map(str.isalpha, word)):
            draft.stray_word = draft.stray_word or word
            draft.add_comment(word)

    def _take_title(self, token: re.Match[str], kind: str) -> None:
        """Words before the moves. They take their whole line, unless the moves are on it."""
        if self._at > self._line_end:
            end = self._end_of_line()
            if not tokens.GAME_BEGINS.search(self._text, self._at, min(end, self._at + 300)):
                self._at = end
        words, draft = self._text[token.start(kind) : self._at], self._draft
        if token["word"] == "[":
            draft.fail(GameFault.OPEN_TAG())
        elif draft.tags.kept:
            draft.add_comment(words)
        elif not draft.warnings:
            draft.warn(PdnWarning.TEXT_OUTSIDE(words=quote(words)))

    def _end_of_line(self) -> int:
        if self._at > self._line_end:
            self._line_end = end if (end := self._text.find("\n", self._at)) >= 0 else len(self._text)
        return self._line_end
