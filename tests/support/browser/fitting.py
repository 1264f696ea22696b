"""Finds text that does not fit where it is shown."""

_CUT_OFF = """() => {
    const found = [];
    const name = (one) => `${one.localName}.${one.className}: ${one.textContent.trim().slice(0, 90)}`;
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
        const parent = text.parentElement;
        // A long line of moves is meant to trail off.
        if (!/\\p{L}{2}/u.test(text.data) || !parent.checkVisibility({ visibilityProperty: true })) continue;
        if (parent.closest(".visually-hidden, .skip-link, .board, svg, option, textarea")) continue;
        const range = new Range();
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{4,}/gu)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            if (range.getClientRects().length > 1 && !/[/@]/.test(text.data)) found.push(`split: ${word}`);
        }
        range.selectNodeContents(text);
        const words = range.getBoundingClientRect();
        if (!words.width) continue;
        // A line's box is a little taller than its letters.
        const slack = parseFloat(getComputedStyle(parent).fontSize) / 3;
        for (let one = parent; one; one = one.parentElement) {
            const { overflowX, overflowY, display } = getComputedStyle(one);
            const box = one.getBoundingClientRect();
            if (display === "contents" || display === "inline") continue;
            const isMeantToScroll = /auto|scroll/.test(overflowX) && !one.closest(".status, .summary");
            if (box.width <= 1 || isMeantToScroll) break;
            const isFrame = one.matches("html, button, .button, .segments label");
            const isWide = words.right > box.right + 1.5 || words.left < box.left - 1.5;
            const isTall = words.bottom > box.bottom + slack && !one.matches("html, [popover], dialog");
            const confines = (overflow) => isFrame || overflow !== "visible";
            if ((isWide && confines(overflowX)) || (isTall && confines(overflowY))) {
                found.push(name(parent));
                break;
            }
            if (one.matches("[popover], dialog")) break;
        }
    }
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth > clientWidth) found.push("the page is too wide");
    return [...new Set(found)];
}"""
_BELOW = """(all) => {
    scrollTo({ top: 0, behavior: "instant" });
    const below = all.filter((one) => one.getBoundingClientRect().bottom > innerHeight + 1);
    return below.map((one) => `below the first screen: ${one.textContent.trim()}`);
}"""


def cut_off(page):
    """Text that is hidden or spills out of a button, a word in two halves, and a page that is too wide."""
    page.evaluate("() => new Promise(requestAnimationFrame)")
    return page.evaluate(_CUT_OFF)


def below_first_screen(controls):
    assert controls.count()
    return controls.evaluate_all(_BELOW)
