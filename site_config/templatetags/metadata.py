from dataclasses import dataclass

from django import template
from django.template.base import Parser, Token
from django.utils.safestring import mark_safe

register = template.Library()


@dataclass(eq=False)
class CaptureNode(template.Node):
    name: str
    nodelist: template.NodeList

    def render(self, context: template.Context) -> str:
        context[self.name] = mark_safe(self.nodelist.render(context).strip())
        return ""


@register.tag
def capture(parser: Parser, token: Token) -> CaptureNode:
    """Keep a block's text in a variable. A block may stand only once, and a title is needed twice."""
    _, name = token.split_contents()
    nodelist = parser.parse(("endcapture",))
    parser.delete_first_token()
    return CaptureNode(name, nodelist)
