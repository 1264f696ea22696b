"""For tests that go through many exercises, and would spend most of their time on the pauses for reading."""

_QUICK_TIMERS = """{
    const wait = setTimeout;
    window.setTimeout = (work, ms = 0, ...values) => wait(work, ms < 2500 ? ms / 50 : ms, ...values);
}"""
_SAYS = "(words) => document.querySelector('.status').textContent.includes(words)"


def shorten_pauses(player):
    player.page.emulate_media(reduced_motion="reduce")
    player.page.context.add_init_script(_QUICK_TIMERS)


def play_steps(player, steps):
    """The page is at the first of them. All its words must fit."""
    for step in steps:
        player.expect_status(str(step.say))
        for move, words in zip(step.solution[::2], [*step.then, step.praise], strict=True):
            player.move(move)
            # This looks on each frame, where `expect` would back off for up to a second.
            player.page.wait_for_function(_SAYS, arg=str(words))
            player.expect_status(str(words))
        if step is not steps[-1]:
            player.press("Continue")
