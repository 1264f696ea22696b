"""A picture of the set-up panel. It is the front page's own template, so it cannot go stale."""

import re

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from games.forms import first_visit_choices
from games.ladder import opponents


def draw(mode: str, steps: list[str], caption: str, alternative: str) -> str:
    """`steps` names the parts to number, by their `data-step`. A part that is gone raises."""
    # The article fills in the AI's name.
    context = {"picture": True, "chosen": first_visit_choices() | {"mode": mode}, "ai_name": "{ai}"}
    context["ladder"] = opponents.ladder([])
    panel: str = render_to_string("games/parts/setup.html", context)
    for number, step in enumerate(steps, start=1):
        mark = rf'\g<0><span class="step-mark">{number}</span>'
        panel, found = re.subn(rf'data-step="{step}"[^>]*>', mark, panel)
        if found != 1:
            raise LookupError(f"The set-up panel has no part named {step!r}.")
    shown = {"panel": mark_safe(panel), "caption": caption, "alternative": alternative}
    return render_to_string("pages/parts/panel.html", shown)
